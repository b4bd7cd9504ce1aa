"""Notes on the places and dates in a file that a typed sheet would be asked about.

They are no questions, since old records are often partial, and a script must not stop for them.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from rules_engine.core.text import counted
from rules_engine.duel.slips import LONGEST_BREAK, about_date, about_places
from rules_engine.duel.stream import DuelState
from tournaments.duels.slips import season_of

_MOST_NOTED = 5


def slips_in_duels(
    championship: str, duels: Sequence[DuelState], names: Mapping[str, str]
) -> list[str]:
    """`duels` are those that the file adds or corrects."""
    notes = [*_of_places(duels, names), *_of_dates(championship, duels)]
    if more := len(notes[_MOST_NOTED:]):
        notes[_MOST_NOTED:] = [f"The file has {counted(more, 'more likely slip')} of this sort."]
    return notes


def _of_places(duels: Sequence[DuelState], names: Mapping[str, str]) -> Iterator[str]:
    for duel in duels:
        if about_places(duel.written):
            lines = [replace(one, duellist=names.get(one.duellist, "?")) for one in duel.written]
            yield from (f"In “{duel.heading.name}”: {one.message}" for one in about_places(lines))


def _of_dates(championship: str, duels: Sequence[DuelState]) -> Iterator[str]:
    dated = {duel.heading.played_on: duel for duel in duels if duel.heading.played_on}
    stored = season_of(championship)
    days = sorted({*stored, *dated})
    # Of two days that are far apart, either could be the slip.
    for at, day in enumerate(days) if stored or len(days) > 2 else ():
        if day not in stored and _is_alone(day, days[max(at - 1, 0) : at + 2]):
            for slip in about_date(day, days[:at] + days[at + 1 :]):
                yield f"In “{dated[day].heading.name}”: {slip.message}"


def _is_alone(day: date, neighbours: Sequence[date]) -> bool:
    return all(other == day or abs(other - day) > LONGEST_BREAK for other in neighbours)
