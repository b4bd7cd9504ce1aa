"""Ratings for many-player Duels, by openskill's Bradley-Terry model."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from openskill.models import BradleyTerryPart, BradleyTerryPartRating

from rules_engine.careers.chronology import Moment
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
# A skill is rounded to these after each Duel, so that it can be stored and taken up again exactly.
_BILLIONTHS = 10**9
_UNTIMED: Moment = (0, 0, 0)
# Ranks behind every place.
_UNPLACED, _DISQUALIFIED = 1e6, 2e6

Side = list[Result]


class Step(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A rating after a Duel. It is all whole numbers, so that machines agree on it."""

    duel: str
    value: int
    year: int | None = None
    # What the next Duel is rated from: when this one was, and the model's skill in billionths.
    moment: Moment = _UNTIMED
    mu: int = 0
    sigma: int = 0


def rate(
    duels: Iterable[Sequence[Result]],
    moments: Mapping[str, Moment] | None = None,
    earlier: Mapping[str, Sequence[Step]] | None = None,
) -> dict[str, list[Step]]:
    """Each duellist's ratings, oldest first, from duels in the order played.

    They go on from any `earlier` ones. Each step keeps its duel's moment, if that is given.
    """
    histories = {who: list(steps) for who, steps in (earlier or {}).items()}
    skills: dict[str, BradleyTerryPartRating] = {}
    for results in duels:
        field = contestants(results)
        sides = sorted(_sides(list(field.values())), key=_rank)
        if len(sides) < 2 or not any(result.place for result in field.values()):
            continue
        for who in field:
            if who not in skills:
                skills[who] = _MODEL.rating()
            if history := histories.setdefault(who, []):
                skills[who].mu = history[-1].mu / _BILLIONTHS
                skills[who].sigma = history[-1].sigma / _BILLIONTHS
        _update(skills, sides)
        moment = moments[results[0].duel] if moments else _UNTIMED
        for who, result in field.items():
            histories[who].append(_step(result, moment, skills[who]))
    return histories


def _step(result: Result, moment: Moment, skill: BradleyTerryPartRating) -> Step:
    value = round(START + _POINTS_PER_MU * (skill.mu - _MODEL.mu))
    year = result.played_on.year if result.played_on else None
    mu, sigma = round(skill.mu * _BILLIONTHS), round(skill.sigma * _BILLIONTHS)
    return Step(result.duel, value, year, moment, mu, sigma)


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
