"""Ratings for many-player Duels, by openskill's Bradley-Terry model."""

from collections.abc import Iterable, Sequence

import msgspec
from openskill.models import BradleyTerryPart, BradleyTerryPartRating

from rules_engine.careers.rivalry import contestants
from rules_engine.core import limits
from rules_engine.core.text import name_key
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import Status

START = 1500
SETTLED_AFTER = 5

# Each side meets every other, and moves by the mean of those meetings. benchmarks/rating_models.py
# compares this with the library's other models and settings.
_MODEL = BradleyTerryPart(sigma=4, window_size=limits.DUEL_ENTRANTS)
_POINTS_PER_MU = 25
# Ranks behind every place.
_UNPLACED, _DISQUALIFIED = 1e6, 2e6

Side = list[Result]


class Step(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A rating after a Duel. Whole points, so that machines agree on it."""

    duel: str
    value: int
    year: int | None = None


def rate(duels: Iterable[Sequence[Result]]) -> dict[str, list[Step]]:
    """Each duellist's ratings, oldest first, from duels in the order played."""
    skills: dict[str, BradleyTerryPartRating] = {}
    histories: dict[str, list[Step]] = {}
    for results in duels:
        field = contestants(results)
        sides = sorted(_sides(list(field.values())), key=_rank)
        if len(sides) < 2 or not any(result.place for result in field.values()):
            continue
        skills |= {who: _MODEL.rating() for who in field if who not in skills}
        _update(skills, sides)
        for who, result in field.items():
            value = round(START + _POINTS_PER_MU * (skills[who].mu - _MODEL.mu))
            year = result.played_on.year if result.played_on else None
            histories.setdefault(who, []).append(Step(result.duel, value, year))
    return histories


def is_provisional(duels: int) -> bool:
    return duels < SETTLED_AFTER


def _rank(side: Side) -> float:
    if side[0].status is Status.DQ:
        return _DISQUALIFIED
    return side[0].place or _UNPLACED


def _sides(field: Sequence[Result]) -> list[Side]:
    """Teams, if they were placed as teams. Otherwise a team is only a name on the sheet."""
    teams: dict[str | int, Side] = {}
    for index, result in enumerate(field):
        alone = not result.team or result.status is Status.DQ
        teams.setdefault(index if alone else name_key(result.team), []).append(result)
    together = all(len({result.place for result in team}) == 1 for team in teams.values())
    if together and any(len(team) > 1 and team[0].place for team in teams.values()):
        return list(teams.values())
    return [[result] for result in field]


def _update(skills: dict[str, BradleyTerryPartRating], sides: Sequence[Side]) -> None:
    before = {result.duellist: skills[result.duellist].mu for side in sides for result in side}
    teams = [[skills[result.duellist] for result in side] for side in sides]
    rated = _MODEL.rate(teams, [float(_rank(side)) for side in sides])
    for side, team in zip(sides, rated, strict=True):
        for result, skill in zip(side, team, strict=True):
            # The disqualified are level with each other, and a draw would lift the weaker of them.
            if result.status is Status.DQ:
                skill.mu = min(skill.mu, before[result.duellist])
            skills[result.duellist] = skill
