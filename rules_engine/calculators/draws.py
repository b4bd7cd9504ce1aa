"""What the `draw` and `advance` calculators are given, and what they answer."""

from collections import Counter
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from rules_engine.championship.draws.drawing import draw
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.draws.qualifying import pass_down
from rules_engine.championship.draws.seating import Seating
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.text import clean_name

_Number = Annotated[int, Meta(ge=1, le=limits.CHAMPIONSHIP_ENTRANTS)]
_Heat = Annotated[list[_Number], Meta(min_length=1, max_length=limits.DUEL_ENTRANTS)]
_Finishers = Annotated[list[str], Meta(max_length=limits.DUEL_ENTRANTS)]


class DrawGiven(Struct, forbid_unknown_fields=True):
    entrants: Annotated[int, Meta(ge=2, le=limits.CHAMPIONSHIP_ENTRANTS)]
    heat_size: Annotated[int, Meta(ge=2, le=limits.DUEL_ENTRANTS)]
    rounds: Annotated[int, Meta(ge=1, le=limits.ROUNDS)] = 1
    seed: int = 1
    method: Method = Method.RANDOM
    clubs: list[list[_Number]] = []
    past: Annotated[list[list[_Heat]], Meta(max_length=limits.ROUNDS)] = []


class Drawn(Struct):
    rounds: list[list[list[int]]]
    sizes: list[int]


class AdvanceGiven(Struct, forbid_unknown_fields=True):
    heats: Annotated[list[_Finishers], Meta(max_length=limits.CHAMPIONSHIP_ENTRANTS)]
    per_heat: Annotated[int, Meta(ge=1)]


class Qualifiers(Struct):
    qualifiers: list[list[str]]


def drawn(given: DrawGiven) -> Drawn:
    """Heats of entrant numbers in gate order, for each round. Entrant 1 is the best."""
    seatings = draw(
        [str(number) for number in range(1, given.entrants + 1)],
        heat_size=given.heat_size,
        seed=given.seed,
        method=given.method,
        rounds=given.rounds,
        past=[_seating(heats, number) for number, heats in enumerate(given.past, 1)],
        clubs=_clubs(given),
    )
    rounds = [[list(map(int, heat)) for heat in seating] for seating in seatings]
    return Drawn(rounds, sizes=[len(heat) for heat in rounds[0]])


def advanced(given: AdvanceGiven) -> Qualifiers:
    """Who goes through from each heat. A place passes down when its holder has a better one."""
    try:
        heats = [[clean_name(name) for name in heat] for heat in given.heats]
    except Refused as refusal:
        raise Refused(str(refusal), "heats") from refusal
    return Qualifiers(pass_down(heats, given.per_heat))


def _seating(heats: list[list[int]], round: int) -> Seating:
    if twice := _repeated(heats):
        raise Refused(f"Entrant {twice} sits twice in past round {round}.", "past")
    return tuple(tuple(map(str, heat)) for heat in heats)


def _clubs(given: DrawGiven) -> dict[str, str]:
    if twice := _repeated(given.clubs):
        raise Refused(f"Entrant {twice} is listed twice in the clubs.", "clubs")
    if (last := max(chain(*given.clubs), default=0)) > given.entrants:
        raise Refused(f"A club lists entrant {last}, but there are {given.entrants}.", "clubs")
    return {str(mate): str(club) for club, mates in enumerate(given.clubs) for mate in mates}


def _repeated(groups: list[list[int]]) -> int | None:
    return next((number for number, times in Counter(chain(*groups)).items() if times > 1), None)
