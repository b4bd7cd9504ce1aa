"""Who goes through, when one duellist can qualify from several heats."""

from collections.abc import Sequence

from rules_engine.core.errors import Refused


def pass_down(heats: Sequence[Sequence[str]], per_heat: int) -> list[list[str]]:
    """Each heat's qualifiers, in finishing order.

    Someone offered several places keeps the one from the best finish, or from the earlier heat on
    a tie, and the others pass down. A heat that runs out of finishers leaves its places empty.
    """
    _check(heats, per_heat)
    offers = [iter(enumerate(heat)) for heat in heats]
    vacant = [number for number, heat in enumerate(heats) for _ in heat[:per_heat]]
    held: dict[str, tuple[int, int]] = {}
    while vacant:
        number = vacant.pop()
        if (offer := next(offers[number], None)) is None:
            continue
        finish, name = offer
        place = (finish, number)
        if name in held:
            place, (_, passed) = sorted((place, held[name]))
            vacant.append(passed)
        held[name] = place
    return [
        [name for finish, name in enumerate(heat) if held.get(name) == (finish, number)]
        for number, heat in enumerate(heats)
    ]


def _check(heats: Sequence[Sequence[str]], per_heat: int) -> None:
    if per_heat < 1:
        raise Refused("At least one must go through from each heat.", "per_heat")
    for number, heat in enumerate(heats, 1):
        if len(set(heat)) < len(heat):
            raise Refused(f"Someone finishes twice in heat {number}.", "heats")
