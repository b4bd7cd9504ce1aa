"""The draw: a field, its past rounds and a seed go in, and heats in gate order come out."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules_engine.championship.draws.gates import Gates
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.draws.planning import plan
from rules_engine.championship.draws.seating import Seating, heat_sizes
from rules_engine.championship.draws.seating_history import SeatingHistory
from rules_engine.championship.draws.seeded_random import Chance
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.stopping import stoppable


def draw(
    entrants: Sequence[str],
    *,
    heat_size: int,
    seed: int,
    method: Method = Method.RANDOM,
    rounds: int = 1,
    past: Sequence[Seating] = (),
    clubs: Mapping[str, str] | None = None,
) -> list[Seating]:
    """The next rounds, with as few rematches, and then club-mates, as a bounded search finds.

    Unless the method is random, `entrants` is best first. The same arguments give the same draw.
    """
    _check(entrants, heat_size, rounds)
    sizes = heat_sizes(len(entrants), heat_size)
    # A stream for each round, or a seed used twice would deal the last round again.
    chance = Chance(seed, stream=len(past))
    planned = plan(
        sizes, rounds, method, partial(SeatingHistory, entrants, past, clubs or {}), chance
    )
    gates = Gates(entrants, past, sizes[0])
    choosing = chance.shuffled if method is Method.RANDOM else sorted
    gated = [[gates.assign(choosing(heat)) for heat in heats] for heats in stoppable(planned)]
    # The seeds have earned their first gates.
    gates.even_out(gated[1:] if method is Method.SEEDED else gated)
    return [tuple(tuple(entrants[n] for n in heat) for heat in heats) for heats in gated]


def _check(entrants: Sequence[str], heat_size: int, rounds: int) -> None:
    if not 2 <= heat_size <= limits.DUEL_ENTRANTS:
        raise Refused(f"A heat holds 2 to {limits.DUEL_ENTRANTS} duellists.", "heat_size")
    if not 2 <= len(entrants) <= limits.CHAMPIONSHIP_ENTRANTS:
        raise Refused(f"A draw needs 2 to {limits.CHAMPIONSHIP_ENTRANTS:,} entrants.", "entrants")
    if len(set(entrants)) < len(entrants):
        raise Refused("Someone is entered twice.", "entrants")
    if not 1 <= rounds <= limits.ROUNDS:
        raise Refused(f"A draw has 1 to {limits.ROUNDS} rounds.", "rounds")
