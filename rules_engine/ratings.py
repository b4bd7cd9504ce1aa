"""Ratings for many-player Duels, by openskill's Plackett-Luce model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf
from statistics import fmean

import msgspec
from openskill.models import PlackettLuce, PlackettLuceRating

from rules_engine.results import Result
from rules_engine.rivalry import contestants
from rules_engine.sheets import Status
from rules_engine.text import name_key

START = 1500
SETTLED_AFTER = 5

_MODEL = PlackettLuce()
_POINTS_PER_MU = 25

Side = list[str]
Skills = Mapping[str, PlackettLuceRating]


class Step(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A rating after a Duel. Whole points, so that machines agree on it."""

    duel: str
    value: int
    year: int | None = None


def rate(duels: Iterable[Sequence[Result]]) -> dict[str, list[Step]]:
    """Each duellist's ratings, oldest first, from duels in the order played."""
    skills: dict[str, PlackettLuceRating] = {}
    histories: dict[str, list[Step]] = {}
    for results in duels:
        field = contestants(results)
        places = _places(list(field.values()))
        if sum(map(len, places)) < 2 or not any(result.place for result in field.values()):
            continue
        skills |= {who: _MODEL.rating() for who in field if who not in skills}
        for who, mu, sigma in list(_updates(places, skills)):
            skills[who].mu, skills[who].sigma = mu, sigma
            value = round(START + _POINTS_PER_MU * (mu - _MODEL.mu))
            day = field[who].played_on
            step = Step(field[who].duel, value, day.year if day else None)
            histories.setdefault(who, []).append(step)
    return histories


def is_provisional(duels: int) -> bool:
    return duels < SETTLED_AFTER


def _places(field: Sequence[Result]) -> list[list[Side]]:
    """The sides in each place, best first. All who have no place share the last."""
    sides = sorted(_sides(field), key=lambda side: side[0].place or inf)
    return [
        [[result.duellist for result in side] for side in level]
        for _, level in groupby(sides, lambda side: side[0].place)
    ]


def _sides(field: Sequence[Result]) -> list[list[Result]]:
    """Teams, if they were placed as teams. Otherwise a team is only a name on the sheet."""
    teams: dict[str | int, list[Result]] = {}
    for index, result in enumerate(field):
        alone = not result.team or result.status is Status.DQ
        teams.setdefault(index if alone else name_key(result.team), []).append(result)
    together = all(len({result.place for result in team}) == 1 for team in teams.values())
    if together and any(len(team) > 1 and team[0].place for team in teams.values()):
        return list(teams.values())
    return [[result] for result in field]


def _updates(places: Sequence[list[Side]], skills: Skills) -> Iterator[tuple[str, float, float]]:
    """Tied sides take turns in the places that they fill, and each gets its mean.

    The model's own ties would give two who share first less than whoever came third. They are
    sound for last place, where nobody is behind.
    """
    # By strength, so that the order of a sheet's lines makes no difference.
    *tiers, last = [
        sorted(sides, key=lambda side: sorted((skills[w].mu, skills[w].sigma) for w in side))
        for sides in places
    ]
    turns = []
    for turn in range(max(map(len, tiers), default=1)):
        ahead = [sides[(turn + at) % len(sides)] for sides in tiers for at in range(len(sides))]
        order = [*ahead, *last]
        ranks = [float(min(at, len(ahead))) for at in range(len(order))]
        rated = _MODEL.rate([[skills[who] for who in side] for side in order], ranks)
        everyone = (who for side in order for who in side)
        turns.append(dict(zip(everyone, (new for side in rated for new in side), strict=True)))
    for sides in (*tiers, last):
        own = turns if sides is last else turns[: len(sides)]
        for who in (who for side in sides for who in side):
            yield who, fmean([t[who].mu for t in own]), fmean([t[who].sigma for t in own])
