"""Everything known of one duellist, read in a fixed number of queries."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from msgspec.structs import replace

from duellists.careers.projection import characters_of
from duellists.careers.ratings import RATINGS
from duellists.careers.summary import CAREERS
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, as_results, is_disowned
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from eventlog.models import StaleMark
from eventlog.streams import History
from rules_engine.careers import handbook, merged
from rules_engine.careers.characters import Character, IncidentRecorded
from rules_engine.careers.chronology import Fixture, in_order_played
from rules_engine.careers.handbook import CareerRecord, Listing
from rules_engine.careers.ledgers import CareerFight, Ledgers, Payout
from rules_engine.careers.membership import DayAndPosition
from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.championship.programmes.programme import Phase
from rules_engine.core.declaring import as_answer
from rules_engine.core.figures import ratio
from rules_engine.core.slips import Slip
from rules_engine.duel.results import Result
from rules_engine.people.postings import GENERAL, Posting
from rules_engine.people.skills import GUNNER
from rules_engine.people.slips import about_ledger, about_skill
from tournaments.careers.profiles.clones import ClonePrices
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.models.standings import Standing
from tournaments.results.standings.queries import titles
from tournaments.results.standings.summary import STANDINGS
from tournaments.sponsors.contracts.career_days import career_day
from tournaments.sponsors.contracts.queries import Dealings, dealings


class Appearance(NamedTuple):
    """One duel of a career. `field` is everyone's result, under surviving ids."""

    line: ResultLine
    result: Result
    field: list[Result]
    duel: Duel
    championship: Championship | None
    club: Club


def listed(appearances: Iterable[Appearance]) -> Listing:
    return handbook.career(appearance.result for appearance in appearances).listing(
        settings.YEAR_OFFSET
    )


@as_answer()
class FormerClub(NamedTuple):
    club: Club
    left: date


class Profile:
    """Of the surviving profile, whichever it is given. Contracts are as they stand `on` a day."""

    def __init__(self, duellist: Duellist, on: date | None = None) -> None:
        self.aliases, self._day_asked = Aliases(), on
        rows = Duellist.objects.select_related("club")
        self.duellist = rows.get(id=self.aliases.survivor(duellist.id))
        self.ids = self.aliases.behind([self.duellist.id])
        self.own = ResultLine.in_careers().filter(duellist__in=self.ids)
        self.met = ResultLine.objects.filter(duel__in=self.own.values("duel"))

    @cached_property
    def on(self) -> date:
        return self._day_asked or career_day(self.duellist, self.aliases)

    @cached_property
    def appearances(self) -> list[Appearance]:
        """In the order played."""
        survivor = self.aliases.survivor
        results = as_results(self.met.order_by("opened", "order"))
        fields = {
            duel: [replace(result, duellist=survivor(result.duellist)) for result in field]
            for duel, field in groupby(results, lambda result: result.duel)
        }
        duels = {duel.id: duel for duel in Duel.objects.filter(id__in=self.own.values("duel"))}
        lines = {line.duel: line for line in self.own}
        order = in_order_played(
            Fixture(e.duel, e.opened, e.played_on, e.championship, e.round, e.stage)
            for e in lines.values()
        )
        return [
            Appearance(
                line,
                next(result for result in fields[line.duel] if result.duellist == self.duellist.id),
                fields[line.duel],
                duels[line.duel],
                self.championships.get(line.championship or ""),
                self.clubs[line.club],
            )
            for line in map(lines.__getitem__, order)
        ]

    @cached_property
    def championships(self) -> dict[str, Championship]:
        rows = Championship.objects.filter(id__in=self.own.values("championship"))
        return {row.id: row for row in rows}

    @cached_property
    def clubs(self) -> dict[str, Club]:
        named = [self.duellist.club_id, self.duellist.moving_to, *dict(self.duellist.former_clubs)]
        rows = Club.objects.filter(Q(id__in=self.own.values("club")) | Q(id__in=named))
        return {row.id: row for row in rows}

    @property
    def former_clubs(self) -> list[FormerClub]:
        """Without any that has been removed."""
        left = self.duellist.former_clubs
        return [FormerClub(self.clubs[id], day) for id, day in left if id in self.clubs]

    @property
    def moving_to(self) -> Club | None:
        return self.clubs.get(self.duellist.moving_to or "")

    @cached_property
    def _histories(self) -> list[History[Character]]:
        return characters_of(self.ids)

    @cached_property
    def characters(self) -> list[Character]:
        return [history.state for history in self._histories]

    @property
    def skilled(self) -> Character:
        """The character whose skills are the career's."""
        return self.characters[merged.with_skills(self.characters)]

    @property
    def character(self) -> Character:
        return self.characters[0]

    @property
    def biography(self) -> str:
        """It could say who a hidden duellist is."""
        return "" if self.duellist.hidden else self.character.biography

    @property
    def incidents(self) -> dict[int, IncidentRecorded]:
        return {
            merged.entry_number(nth, at): incident
            for nth, character in enumerate(self.characters)
            for at, incident in character.standing(IncidentRecorded).items()
        }

    @cached_property
    def carried(self) -> CareerRecord:
        """Opening totals and incidents, which have no duel behind them."""
        if self.duellist.club.suspended:
            return CareerRecord()
        return sum((character.carried for character in self.characters), CareerRecord())

    @property
    def has_carried(self) -> bool:
        return self.carried != CareerRecord()

    @cached_property
    def record(self) -> CareerRecord:
        return handbook.career(appearance.result for appearance in self.appearances) + self.carried

    @cached_property
    def listing(self) -> Listing | None:
        known = self.appearances or self.has_carried
        return self.record.listing(settings.YEAR_OFFSET) if known else None

    @property
    def tha_estimate(self) -> str:
        if self.record.tha_duels or not self.skilled.created:
            return ""
        return ratio(handbook.tha_estimate(self.skilled.skills.get(GUNNER)))

    @property
    def skills(self) -> list[tuple[str, int | None, Fraction]]:
        """Each that is held or has points: its level, and the points to spend. General is last."""
        held, points = self.skilled.skills, self.ledgers.skill_points
        names = sorted({*held, *points}, key=lambda name: (name == GENERAL, name))
        return [(name, held.get(name), points.get(name, Fraction(0))) for name in names]

    def slips_in_ledger(self, written: str) -> list[Slip]:
        return about_ledger(written, [name for name, _, _ in self.skills])

    def slips_in_skills(self, written: Iterable[str], field: str = "skill") -> list[Slip]:
        held = [name for name, _, _ in self.skills if name != GENERAL]
        return [slip for skill in written for slip in about_skill(skill, held, field)]

    @cached_property
    def disowned(self) -> dict[str, str | None]:
        """The ids of the duels that it leaves out, each with its championship's."""
        lines = ResultLine.objects.filter(is_disowned(), duellist__in=self.ids)
        return dict(lines.values_list("duel", "championship"))

    @property
    def disowned_championships(self) -> set[str]:
        """Those in which every result is disowned."""
        return {id for id in self.disowned.values() if id and id not in self.championships}

    @property
    def _vouching_clubs(self) -> list[str]:
        """Its own, and those where a result counts. Any other could have entered it unasked."""
        return [id for id, club in self.clubs.items() if not club.suspended]

    @cached_property
    def standings(self) -> list[Standing]:
        clubs = self._vouching_clubs
        rows = Standing.objects.filter(duellist__in=self.ids, championship__club__in=clubs)
        rows = rows.exclude(championship__phase=Phase.DRAFT)
        rows = rows.exclude(championship__in=self.disowned_championships)
        rows = rows.select_related("championship", "duellist").defer("lines_json")
        return list(rows.order_by("-championship__opened", "duellist__slug"))

    @cached_property
    def titles(self) -> list[Standing]:
        won = titles().filter(duellist__in=self.ids, championship__club__in=self._vouching_clubs)
        return list(won.exclude(championship__in=self.disowned_championships))

    @cached_property
    def rulings(self) -> list[Ruling]:
        rows = (
            Ruling.listed().filter(parties__in=self.ids, club__in=self._vouching_clubs).distinct()
        )
        rows = rows.exclude(championship__in=self.disowned_championships)
        return list(rows.exclude(duel__in=self.disowned))

    @cached_property
    def dealings(self) -> Dealings:
        return dealings(self.ids, self.on)

    @cached_property
    def ledgers(self) -> Ledgers:
        return self.ledgers_of(self.appearances, self.standings)

    def ledgers_of(
        self, appearances: Iterable[Appearance], standings: Iterable[Standing]
    ) -> Ledgers:
        """A ruling's preview gives its own."""
        appearances = list(appearances)
        fights = [
            CareerFight(
                appearance.result,
                appearance.line.deeds,
                appearance.line.championship or "",
                appearance.championship.programme.prizes if appearance.championship else Prizes(),
                Counter(result.place for result in appearance.field)[appearance.result.place],
            )
            for appearance in appearances
        ]
        # Two profiles in one closed table are paid once, for the better rank.
        paid = sorted((row for row in standings if row.purse), key=lambda r: Fraction(r.purse))
        payouts = [
            Payout(row.championship_id, row.rank, Fraction(row.purse), Fraction(row.fee))
            for row in paid
        ]
        recorded = {appearance.result.duel: appearance.line.opened for appearance in appearances}
        clone_cost = partial(self._clone_cost, recorded)
        return Ledgers(self.characters, fights, payouts, clone_cost, self.dealings.postings)

    @cached_property
    def _clone_prices(self) -> ClonePrices:
        return ClonePrices(self.duellist)

    def _clone_cost(self, duels_recorded: Mapping[str, int], clone: Posting) -> Decimal:
        if clone.entry is None:
            position = duels_recorded[clone.duel]
        else:
            nth, entry = merged.locate(clone.entry)
            position = self._histories[nth].entries[entry - 1].position
        return self._clone_prices.cost(DayAndPosition(clone.day, position))

    def is_behind(self, rating: bool) -> bool:
        """The figures are read from the results, but ranks, prizes and ratings await a worker."""
        tables = StaleMark.objects.filter(summary=STANDINGS.name)
        mine = tables.filter(key__in=self.own.values("championship")).exists()
        return mine or CAREERS.is_behind(self.duellist.id) or (rating and RATINGS.is_behind())
