"""The Duellist Handbook's statistics."""

from collections.abc import Iterable
from fractions import Fraction

import msgspec
from msgspec.structs import astuple

from rules_engine.core.declaring import Figure, as_answer
from rules_engine.core.figures import plain, ratio
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import Status
from rules_engine.duel.stream import DuelKind

# A result is a Duel if it has one of each. Queries filter on these too.
DUEL_KINDS = (DuelKind.ARENA,)
DUEL_STATUSES = tuple(status for status in Status if status.fought)

KILLS_PER_ACE = 5
CKA_MARKS = {
    "Professional average": Fraction("1.213"),
    "A champion's": Fraction("1.5"),
    "Thought brutal": Fraction("2.5"),
    "Big League Unlimited": Fraction("3.125"),
}


@as_answer(about="A Handbook line as printed. Null is a dash: there was nothing to count.")
class Listing(msgspec.Struct, frozen=True):
    """A Handbook line as printed. An empty string is a dash."""

    yr: Figure
    duels: int
    wins: Figure
    wp: Figure
    clone: Figure
    sp: Figure
    tha: Figure
    cka: Figure
    ace: Figure


class CareerRecord(msgspec.Struct):
    """A career's tallies. Each ratio is taken over the Duels in which its facts were counted."""

    first_year: int | None = None
    duels: int = 0
    half_wins: int = 0
    deaths: int = 0
    vehicle_kills: int = 0
    duel_deaths: int = 0
    sp_duels: int = 0
    shots: int = 0
    hits: int = 0
    tha_duels: int = 0
    combatants_killed: int = 0
    cka_duels: int = 0

    def __add__(self, other: "CareerRecord") -> "CareerRecord":
        years, *tallies = zip(astuple(self), astuple(other), strict=True)
        return CareerRecord(min(filter(None, years), default=None), *map(sum, tallies))

    @property
    def wp(self) -> Fraction | None:
        return _over(self.half_wins, 2 * self.duels)

    @property
    def sp(self) -> Fraction | None:
        return _over(self.sp_duels - self.duel_deaths, self.sp_duels)

    @property
    def tha(self) -> Fraction | None:
        return _over(self.hits, self.shots)

    @property
    def cka(self) -> Fraction | None:
        return _over(self.combatants_killed, self.cka_duels)

    def listing(self, year_offset: int = 0) -> Listing:
        aces = self.vehicle_kills // KILLS_PER_ACE
        return Listing(
            yr="" if self.first_year is None else str(self.first_year + year_offset),
            duels=self.duels,
            wins=plain(Fraction(self.half_wins, 2)),
            wp=ratio(self.wp),
            clone=str(self.deaths or "O"),
            sp=ratio(self.sp),
            tha=ratio(self.tha),
            cka=ratio(self.cka),
            ace={0: "", 1: "A"}.get(aces, f"{aces}A"),
        )


def career(results: Iterable[Result]) -> CareerRecord:
    record = CareerRecord()
    for result in results:
        # Clones and aces come from any fight; everything else from Duels alone.
        if result.died:
            record.deaths += 1
        record.vehicle_kills += result.kills or 0
        if is_duel(result):
            _add_duel(record, result)
    return record


def is_duel(result: Result) -> bool:
    return result.kind in DUEL_KINDS and result.status in DUEL_STATUSES


def counts_in(figure: str, result: Result) -> bool:
    """Whether a result is one of those behind a column of the listing."""
    alone = career([result])
    behind = {"wins": alone.half_wins, "clone": alone.deaths, "ace": alone.vehicle_kills}
    behind |= {"sp": alone.sp_duels, "tha": alone.tha_duels, "cka": alone.cka_duels}
    return bool(behind.get(figure, alone.duels))


def tha_estimate(gunner: int | None) -> Fraction:
    """Base Gunner counts as one level. `None` is untrained."""
    return min(Fraction(1), Fraction(1, 4) + Fraction(0 if gunner is None else gunner + 1, 10))


def _add_duel(record: CareerRecord, result: Result) -> None:
    record.duels += 1
    record.half_wins += result.half_wins
    if result.played_on:
        year = result.played_on.year
        record.first_year = min(record.first_year or year, year)
    if result.died is not None:
        record.sp_duels += 1
        record.duel_deaths += result.died
    if result.shots is not None and result.hits is not None:
        record.tha_duels += 1
        record.shots += result.shots
        record.hits += result.hits
    if result.combatants_killed is not None:
        record.cka_duels += 1
        record.combatants_killed += result.combatants_killed


def _over(part: int, whole: int) -> Fraction | None:
    return Fraction(part, whole) if whole else None
