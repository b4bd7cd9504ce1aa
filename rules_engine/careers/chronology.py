"""The order in which a whole site's duels were played."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from rules_engine.core.rounds import arrange, round_key


class Fixture(NamedTuple):
    """`opened` is the order of recording, and `stage` the round's number in its programme."""

    id: str
    opened: int
    played_on: date | None = None
    championship: str | None = None
    round: str = ""
    stage: int | None = None
    name: str = ""


# A duel's place in the order of play: its day's ordinal, the `opened` of its championship's first
# duel of that day, and its turn among those. It depends on no duel outside its championship.
Moment = tuple[int, int, int]


def in_order_played(fixtures: Iterable[Fixture]) -> list[str]:
    """By date, then by round within a championship, then as recorded."""
    moments = moments_of(fixtures)
    return sorted(moments, key=lambda id: (moments[id], id))


def moments_of(fixtures: Iterable[Fixture]) -> dict[str, Moment]:
    groups: dict[str, list[Fixture]] = {}
    for fixture in sorted(fixtures, key=lambda fixture: fixture.opened):
        groups.setdefault(fixture.championship or fixture.id, []).append(fixture)
    return dict(placed for group in groups.values() for placed in _moments(group))


def _moments(fixtures: Sequence[Fixture]) -> Iterator[tuple[str, Moment]]:
    """An undated duel takes the date of the one before it. With none, it precedes all dates."""
    by_id = {fixture.id: fixture for fixture in fixtures}
    stages = {round_key(one.round): one.stage for one in fixtures if one.stage}
    rounds = arrange(fixtures, sorted(stages, key=stages.__getitem__))
    days: dict[date, list[Fixture]] = {}
    day = date.min
    for fixture in (by_id[id] for played in rounds for id in played.duels):
        day = fixture.played_on or day
        days.setdefault(day, []).append(fixture)
    for day, played in days.items():
        # A championship's day stays in one piece, so that nothing can come between its rounds.
        begun = min(fixture.opened for fixture in played)
        for turn, fixture in enumerate(played):
            yield fixture.id, (day.toordinal(), begun, turn)
