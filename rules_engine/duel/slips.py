"""What on a sheet is possible, but is probably a slip."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from itertools import pairwise
from statistics import median_low

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.dates import months_after
from rules_engine.core.slips import Slip
from rules_engine.core.text import and_list, counted
from rules_engine.duel.sheets import SheetLine, Status, given_places

# Longer than a summer's break, and shorter than a mistyped year.
LONGEST_BREAK = timedelta(days=183)


def about_places(lines: Sequence[SheetLine]) -> list[Slip]:
    """At most one, since a place beyond the field is often why nobody is first.

    Each line's `duellist` is the name to call it by.
    """
    placed = {
        row: line.place
        for row, line in enumerate(lines, 1)
        if line.place is not None and _ranks(line)
    }
    # An impossible place is refused, which needs no question first.
    if not placed or not 1 <= min(placed.values()) <= max(placed.values()) <= limits.LAST_PLACE:
        return []
    key = f"places {sorted(placed.values())} of {len(lines)}"
    if beyond := [row for row, place in placed.items() if place > len(lines)]:
        return [_beyond_the_field(lines, beyond, key, has_first=1 in placed.values())]
    best = min(placed, key=placed.__getitem__)
    return [] if placed[best] == 1 else [_nobody_first(lines, best, key)]


def _ranks(line: SheetLine) -> bool:
    return line.status in (Status.FOUGHT, Status.DQ)


def _beyond_the_field(
    lines: Sequence[SheetLine], rows: list[int], key: str, *, has_first: bool
) -> Slip:
    who = and_list([f"{lines[row - 1].duellist} has place {lines[row - 1].place}" for row in rows])
    message = f"{who}, but the sheet has only {counted(len(lines), 'entrant')}."
    if not has_first:
        message += " Nobody is first, so nobody would win."
    slip = Slip(message, "place", rows[0], key=key)
    if len(rows) > 1:
        return slip
    line = lines[rows[0] - 1]
    return _offering(slip, line, _first_free([other for other in lines if other is not line]))


def _nobody_first(lines: Sequence[SheetLine], best: int, key: str) -> Slip:
    leader = lines[best - 1]
    message = (
        f"Nobody is first, so nobody would win. The best place is {leader.place}, "
        f"which {leader.duellist} has."
    )
    unplaced = [row for row, line in enumerate(lines, 1) if _ranks(line) and not line.place]
    if len(unplaced) != 1 or leader.place != 2:
        return Slip(message, "place", best, key=key)
    return _offering(Slip(message, "place", unplaced[0], key=key), lines[unplaced[0] - 1], 1)


def _first_free(lines: Sequence[SheetLine]) -> int:
    """Those who tie take up the places behind them too."""
    free = 1
    for place in sorted(given_places(lines).values()):
        if place > free:
            break
        free += 1
    return free


def _offering(slip: Slip, line: SheetLine, place: int) -> Slip:
    if line.status is Status.DQ:
        mend = f"{line.duellist} had place {place}, and the others move up"
        return replace(slip, likely=f"{place} DQ", mend=mend)
    return replace(slip, likely=str(place), mend=f"Give {line.duellist} place {place}")


def about_date(day: date | None, season: Collection[date]) -> list[Slip]:
    """`season` has the days of its championship's other duels, and those that are planned."""
    if not (day and day.year in limits.YEARS and (days := sorted(set(season)))):
        return []
    # A championship that meets once a year is not asked every year.
    gaps = [later - earlier for earlier, later in pairwise(days)]
    allowed = max(LONGEST_BREAK, median_low(gaps) * 1.5) if gaps else LONGEST_BREAK

    def distance(other: date) -> timedelta:
        return min(abs(other - known) for known in days)

    if distance(day) <= allowed:
        return []
    first, last = _in_words(days[0]), _in_words(days[-1])
    span = f"from {first} to {last}" if gaps else f"on {first}"
    message = f"{_in_words(day)} is far from the rest of this championship, which is played {span}."
    years = sorted({known.year + step for known in days for step in (-1, 0, 1)})
    likely = min((months_after(day, 12 * (year - day.year)) for year in years), key=distance)
    slip = Slip(message, "date", key=f"date {day}")
    if distance(likely) > LONGEST_BREAK / 2:
        return [slip]
    return [replace(slip, likely=str(likely), mend=f"Make it {_in_words(likely)}")]


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
