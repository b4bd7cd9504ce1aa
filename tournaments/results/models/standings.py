from fractions import Fraction
from functools import cached_property
from typing import Annotated, Self

import msgspec
from django.db import models

from duellists.models.privacy import VisibleManager
from duellists.models.roster import Duellist
from eventlog.fields import LINK
from rules_engine.championship.prospects.verdicts import Prospect, Verdict
from rules_engine.championship.tables.ranking import TIE, Contender
from rules_engine.core.declaring import as_answer
from rules_engine.core.figures import plain
from tournaments.results.models.championships import Championship


class StandingLine(msgspec.Struct, array_like=True):
    """A result behind a total or, with no duel, a ruling's adjustment. `points` is as printed."""

    duel: str
    duellist: str
    place: int | None
    status: str
    points: str
    basis: str
    counted: bool
    ruling: int | None = None
    dropped: str = ""


@as_answer("verdict", "rounds_left", "best_total", "to_beat", schema_name="Prospect")
class StandingProspect(msgspec.Struct, array_like=True):
    """A duellist's chance of the title. Totals are as printed."""

    verdict: Verdict
    rounds_left: Annotated[int, "Those in which this duellist can still score."]
    best_total: str
    to_beat: Annotated[str | None, "Finishing on more than this wins, whatever the others do."]

    @classmethod
    def of(cls, prospect: Prospect) -> "StandingProspect":
        to_beat = None if prospect.to_beat is None else plain(prospect.to_beat)
        return cls(prospect.verdict, prospect.rounds_left, plain(prospect.best_total), to_beat)


class Standing(models.Model):
    """A row of a table: a duellist's or, with no duellist, a team's. Figures are as printed."""

    championship = models.ForeignKey(Championship, related_name="standings", **LINK)
    duellist = models.ForeignKey(Duellist, null=True, related_name="standings", **LINK)
    team = models.TextField()
    rank = models.IntegerField(null=True)
    points = models.TextField()
    decided_by = models.TextField()
    status = models.TextField()
    duels = models.IntegerField()
    wins = models.TextField()
    kills = models.BigIntegerField(null=True)
    lines_json = models.TextField()
    # Exact fractions, once the championship is decided and if it pays or holds options back.
    purse = models.TextField(default="")
    fee = models.TextField(default="")
    # Empty unless it is a league with rounds left, whose rule bounds the points.
    prospect_json = models.TextField(default="")

    club_link = "championship"
    objects = VisibleManager[Self]()

    class Meta:
        indexes = (
            models.Index(
                fields=("duellist", "championship"), condition=models.Q(rank=1), name="firsts"
            ),
            models.Index(
                fields=("championship", "duellist"), condition=models.Q(rank=1), name="champions"
            ),
        )

    @classmethod
    def titles(cls) -> models.QuerySet["Standing"]:
        """Duellists' first places in closed championships. A suspended club's do not count."""
        # Put this way, SQLite starts from the newest championships and need not sort every title.
        closed = (1, models.BigIntegerField.MAX_BIGINT)
        firsts = cls.objects.filter(rank=1, championship__closed__range=closed)
        return firsts.filter(championship__club__suspended=False).exclude(duellist=None)

    @classmethod
    def of(
        cls,
        championship: str,
        contender: Contender,
        *,
        team: bool,
        prospect: Prospect | None = None,
    ) -> "Standing":
        results = contender.results
        kills = [result.kills for result in results if result.kills is not None]
        lines = [
            StandingLine(
                duel=earning.result.duel,
                duellist=earning.result.duellist,
                place=earning.result.place,
                status=earning.result.status,
                points=plain(earning.points),
                basis=earning.basis,
                counted=index not in contender.dropped,
                dropped=contender.dropped.get(index, ""),
            )
            for index, earning in enumerate(contender.earnings)
        ]
        lines += [
            StandingLine(
                "", r.duellist, None, "", plain(r.points), f"ruling {r.number}", True, r.number
            )
            for r in contender.adjustments
        ]
        shown = msgspec.json.encode(StandingProspect.of(prospect)).decode() if prospect else ""
        return cls(
            championship_id=championship,
            duellist_id=None if team else contender.who,
            team=contender.who if team else next((r.team for r in results[::-1] if r.team), ""),
            rank=contender.rank,
            points=plain(contender.points),
            decided_by=contender.decided_by,
            status=contender.status,
            duels=len({result.duel for result in results if result.fought}),
            wins=plain(Fraction(sum(result.half_wins for result in results), 2)),
            kills=sum(kills) if kills else None,
            lines_json=msgspec.json.encode(lines).decode(),
            prospect_json=shown,
        )

    @cached_property
    def lines(self) -> list[StandingLine]:
        return msgspec.json.decode(self.lines_json, type=list[StandingLine])

    @cached_property
    def prospect(self) -> StandingProspect | None:
        if not self.prospect_json:
            return None
        return msgspec.json.decode(self.prospect_json, type=StandingProspect)

    @property
    def name(self) -> str:
        return self.duellist.name if self.duellist else self.team

    @property
    def tied(self) -> bool:
        return self.decided_by == TIE
