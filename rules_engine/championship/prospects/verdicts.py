"""Each duellist's best and worst finish, held against everyone else's.

The bounds may be wider than what can really happen, but never narrower. So `clinched` and `out`
are certain, and the other verdicts say only that the points do not rule the title out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from heapq import nlargest
from typing import NamedTuple

from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.prospects.rounds_left import RoundLeft, rounds_left
from rules_engine.championship.prospects.stakes import Stakes, stakes
from rules_engine.championship.tables import counting
from rules_engine.championship.tables.earnings import Earning, Occasion
from rules_engine.championship.tables.ranking import DISQUALIFIED, Contender, add_up
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.stopping import stoppable
from rules_engine.duel.docket.effects import AddPoints
from rules_engine.duel.results import Result


class Verdict(StrEnum):
    CLINCHED = "clinched"
    CAN_WIN = "can-win"
    CAN_TIE = "can-tie"
    OUT = "out"


class Prospect(NamedTuple):
    verdict: Verdict
    rounds_left: int
    best_total: Fraction
    # The best that anyone else can reach, if this duellist can still finish ahead of that.
    to_beat: Fraction | None = None


class _Total(NamedTuple):
    """Higher is better. `results` is 0 unless the lowest wins, where more results rank ahead."""

    results: int
    merit: Fraction


class _Reach(NamedTuple):
    """A total is None where the duellist would have no rank."""

    who: str
    rounds_left: int
    best: _Total | None
    worst: _Total | None


def prospects(played: PlayedChampionship, rows: Sequence[Contender]) -> dict[str, Prospect]:
    """By duellist, for the rows of the latest table. Empty where nothing can be told."""
    rule = played.championship.rule
    if not (_is_bounded(rule) and any(row.rank for row in rows) and (left := rounds_left(played))):
        return {}
    season = _Season(
        rule,
        [(one, stakes(rule, one.multipliers)) for one in left],
        counting.too_small(rule, (duel.results for duel in played.duels.values())),
        {id: Occasion(duel.round, duel.name) for id, duel in played.duels.items()}
        | {_to_come(one): Occasion(one.key) for one in left},
    )
    reaches = [season.reach(row) for row in stoppable(rows)]
    everyone = [*reaches, *map(season.reach, _newcomers(played, rows))]
    # Two of each, since one of them may be the duellist's own.
    threats = nlargest(2, ((one.best, one.who) for one in everyone if one.best))
    bars = nlargest(2, ((one.worst, one.who) for one in everyone if one.worst))
    return {
        reach.who: _prospect(rule, row, reach, _rivals(threats, row.who), _rivals(bars, row.who))
        for row, reach in zip(rows, reaches, strict=True)
    }


def _is_bounded(rule: TableRule) -> bool:
    """Under a monthly cap, whether a negative result counts depends on dates not yet known."""
    if rule.counts_scores:
        return False
    return rule.lowest_wins or not (rule.monthly_cap and stakes(rule).worst < 0)


def _newcomers(played: PlayedChampionship, rows: Sequence[Contender]) -> list[Contender]:
    """Anyone may turn up for the rounds that are left, and a ruling may have given them points."""
    listed, newcomers = {row.who for row in rows}, {"": Contender("")}
    for adjustment in played.championship.docket.effects(AddPoints):
        who = played.merges.get(adjustment.duellist, adjustment.duellist)
        if who not in listed:
            newcomers.setdefault(who, Contender(who)).adjustments.append(adjustment)
    return list(newcomers.values())


def _rivals(leading: Sequence[tuple[_Total, str]], duellist: str) -> _Total | None:
    return next((total for total, who in leading if who != duellist), None)


def _prospect(
    rule: TableRule, row: Contender, reach: _Reach, threat: _Total | None, bar: _Total | None
) -> Prospect:
    """`threat` is the best that any rival can reach, and `bar` what some rival is sure of."""
    if reach.best is None:
        return Prospect(Verdict.OUT, reach.rounds_left, row.points)
    to_beat = None
    if reach.worst and (threat is None or reach.worst > threat):
        verdict = Verdict.CLINCHED
    elif bar is None or reach.best > bar:
        verdict = Verdict.CAN_WIN
        if row.rank and threat and reach.best > threat and not rule.lowest_wins:
            to_beat = threat.merit
    else:
        verdict = Verdict.CAN_TIE if reach.best == bar else Verdict.OUT
    return Prospect(verdict, reach.rounds_left, rule.merit(reach.best.merit), to_beat)


def _to_come(round: RoundLeft) -> str:
    """The id of the duel that is imagined for a round."""
    return f"to come:{round.key}"


@dataclass
class _Season:
    rule: TableRule
    left: list[tuple[RoundLeft, Stakes]]
    small: set[str]
    occasions: dict[str, Occasion]

    def reach(self, row: Contender) -> _Reach:
        if row.status == DISQUALIFIED:
            return _Reach(row.who, 0, None, None)
        chances = [(one, at_stake) for one, at_stake in self.left if row.who not in one.finished]
        wins = [
            Earning(Result(row.who, _to_come(one)), at_stake.best, "") for one, at_stake in chances
        ]
        best = self._total(row, [*row.earnings, *wins]) if self._can_rank(row, chances) else None
        worst = self._worst(row, chances) if row.rank else None
        return _Reach(row.who, len(chances), best, worst)

    def _can_rank(self, row: Contender, chances: Sequence[object]) -> bool:
        if row.rank or not chances:
            return bool(row.rank)
        # Where only a round's best finish counts, each try in it still counts as attendance.
        attendance = counting.attendance(row.results, self.small) + len(chances)
        return self.rule.best_per_round or attendance >= (self.rule.min_duels or 0)

    def _worst(self, row: Contender, chances: Sequence[tuple[RoundLeft, Stakes]]) -> _Total:
        """Staying at home is the worst, unless a result can be worth less than nothing."""
        rule = self.rule
        if rule.best_per_round and rule.monthly_cap:
            # A better finish would replace the round's, and might then fall to its month's cap.
            retried = {one.key for one, _ in chances}
            safe = [e for e in row.earnings if counting.round_of(e, self.occasions) not in retried]
            return self._total(row, safe)
        if rule.lowest_wins:
            return _Total(row.counted, rule.merit(row.points))
        losses = sorted(at_stake.worst for _, at_stake in chances)
        if rule.best:
            kept = (one for index, one in enumerate(row.earnings) if index not in row.dropped)
            losses = losses[: rule.best - sum(counting.takes_a_slot(rule, one) for one in kept)]
        return _Total(0, row.points + sum(losses))

    def _total(self, row: Contender, earnings: list[Earning]) -> _Total:
        imagined = replace(row, earnings=earnings)
        add_up(imagined, counting.dropped(self.rule, earnings, self.small, self.occasions))
        results = imagined.counted if self.rule.lowest_wins else 0
        return _Total(results, self.rule.merit(imagined.points))
