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


def in_order_played(fixtures: Iterable[Fixture]) -> list[str]:
    """By date, then by round within a championship, then as recorded."""
    groups: dict[str, list[Fixture]] = {}
    for fixture in sorted(fixtures, key=lambda fixture: fixture.opened):
        groups.setdefault(fixture.championship or fixture.id, []).append(fixture)
    return [key[-1] for key in sorted(key for group in groups.values() for key in _keys(group))]


def _keys(fixtures: Sequence[Fixture]) -> Iterator[tuple[date, int, int, str]]:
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
        yield from ((day, begun, turn, fixture.id) for turn, fixture in enumerate(played))
