"""Takes back the rulings that a download brought, and files them again."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.docket.filed import FiledRuling, RulingUndone
from tournaments.imports.undoing.footprints import Footprint
from tournaments.results.models.rulings import Ruling


def take_out(footprints: Sequence[Footprint[Any]]) -> int:
    """They were never decided here, so they leave the register, where an overturn would stay."""
    taken = 0
    for footprint in footprints:
        docket = footprint.history.state.docket
        for ruling in footprint.of_type(FiledRuling):
            if by := next((n for n in docket.rulings if docket.target_of(n) == ruling.number), 0):
                raise Refused(
                    f"The import brought ruling {ruling.number}, and ruling {by} is about it. "
                    "Both stay in the public record."
                )
            footprint.history.add([RulingUndone(ruling.number)])
            taken += 1
    return taken


def put_back(footprints: Sequence[Footprint[Any]]) -> int:
    """They keep their numbers, unless one of those has been given to another since."""
    returning = sorted(
        (
            (undone.number, footprint)
            for footprint in footprints
            for undone in footprint.of_type(RulingUndone)
        ),
        key=lambda pair: pair[0],
    )
    if not returning:
        return 0
    taken = set(Ruling.objects.values_list("number", flat=True))
    old = [number for number, _ in returning]
    numbers = old if taken.isdisjoint(old) else count(max(taken) + 1)
    for (was, footprint), number in zip(returning, numbers, strict=False):
        footprint.history.add([replace(footprint.before.docket.rulings[was], number=number)])
    return len(returning)
