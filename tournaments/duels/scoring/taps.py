from typing import Annotated

import msgspec

from rules_engine.core.declaring import Longest, Slug, as_input
from rules_engine.duel.play import Play

ConsoleKey = Annotated[Slug, Longest(40)]


@as_input("back", "reverses")
class Clock(msgspec.Struct, frozen=True):
    turn: int | None = None
    phase: int | None = None
    back: Annotated[bool, "Without it, the clock only advances."] = False
    reverses: Annotated[ConsoleKey, "A tap's id. If that moved nothing, nor does this."] = ""


@as_input()
class Tap(msgspec.Struct, frozen=True):
    """One thing done on a console: a play, an undo or a move of the clock.

    `undo` is an entry's number or a tap's id. A tap that is held, or has yet to arrive, is
    withdrawn by it.
    """

    id: str
    device: ConsoleKey = ""
    seen: Annotated[int | None, "The last `version` that it knew."] = None
    play: Play | None = None
    undo: Annotated[ConsoleKey, "An entry or a tap's id."] = ""
    clock: Clock | None = None
