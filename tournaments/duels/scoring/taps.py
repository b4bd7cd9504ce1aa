import msgspec

from rules_engine.duel.play import Play


class Clock(msgspec.Struct, frozen=True):
    turn: int | None = None
    phase: int | None = None
    back: bool = False


class Tap(msgspec.Struct, frozen=True):
    """One thing done on a console: a play, an undo or a move of the clock.

    `undo` is an entry's number or, for a play that was still waiting to be sent, its tap's id.
    """

    id: str
    device: str = ""
    seen: int | None = None
    play: Play | None = None
    undo: str = ""
    clock: Clock | None = None
