"""What is shown of a duel at full depth. Pages are given these, and the API answers with them."""

from typing import Annotated, NotRequired, TypedDict

from rules_engine.core.declaring import as_answer
from rules_engine.vehicles.vehicle import Vehicle

_Point = Annotated[tuple[float, float], "Squares east, north."]


@as_answer()
class FightArrow(TypedDict):
    label: str
    start: _Point
    end: _Point


@as_answer()
class FightReport(TypedDict):
    name: str
    kind: str
    state: str
    alert: Annotated[bool, "Whether it wants the table's attention."]
    arrows: list[FightArrow]


@as_answer()
class FightThing(TypedDict):
    id: Annotated[str, "What an action gives as its `thing`."]
    name: str
    kind: str


@as_answer()
class FightNumber(TypedDict):
    label: str
    key: Annotated[str, "In the action's `given`."]
    least: int
    most: int
    default: int
    names: Annotated[tuple[str, ...], "What each value means, from `least` up."]


@as_answer()
class FightMove(TypedDict):
    label: str
    move: Annotated[str, "For a `special` action."]
    by_duellist: Annotated[bool, "Whether it takes a `who`."]
    on: Annotated[str, "The kind of `thing` that it takes, if any."]
    things: Annotated[list[str], "Those of that kind."]
    asks: list[FightNumber]


@as_answer()
class FightScenario(TypedDict):
    key: str
    name: str
    arena: str
    own_characters: Annotated[bool, "Whether fielding takes `skills`."]
    due: Annotated[list[str], "In this phase."]
    reports: list[FightReport]
    things: list[FightThing]
    moves: list[FightMove]


@as_answer()
class Fighter(TypedDict):
    duellist: str
    name: str


@as_answer()
class FightCar(Fighter):
    kind: str
    extra: Annotated[str, "What it is, if it is the scenario's. Its `duellist` is then its own id."]
    rider: Annotated[Fighter | None, "The duellist at an extra's wheel."]
    entered: bool
    left: bool
    speed: int
    reverse: bool
    handling: int
    signs: list[str]
    condition: str
    crash: Annotated[str, "What will happen at its next move."]
    order: Annotated[int | None, "Among this phase's movers."]
    moves: str
    may: dict[str, bool] | None
    vehicle: Annotated[Vehicle | None, "Null, as are `may` and `figures`, while it is secret."]
    figures: dict[str, int] | None
    defense: Annotated[int | None, "A gamebook car's Defense Class now, unless it is secret."]
    timers: Annotated[list[str], "Its crew's limpet mines, unless they are secret."]


@as_answer()
class OwedRoll(Fighter):
    kind: str
    why: str
    dice: int
    sides: int
    needed: int | None
    at_most: int | None
    chance: float | None
    options: list[str]
    each: Annotated[bool, "Whether each die is wanted, and not just the total."]


@as_answer()
class Rolled(TypedDict):
    name: str
    why: str
    total: int
    dice: list[int]
    outcome: str
    source: Annotated[str, "typed, server or stated."]


@as_answer()
class Pending(TypedDict):
    text: str
    rolls: list[Rolled]
    owed: OwedRoll | None


@as_answer()
class Consequence(TypedDict):
    name: NotRequired[Annotated[str, "Whose vehicle a note is about."]]
    entry: NotRequired[Annotated[int, "A play's number, for a ruling."]]
    flag: NotRequired[Annotated[str, "Why a note wants the referee's attention, if it does."]]
    text: str
    void: bool


@as_answer()
class Logged(TypedDict):
    entry: int
    turn: int
    phase: int
    do: str
    name: Annotated[str, "Who acted, if anyone did."]
    text: str
    note: str
    stated: bool
    undone: bool
    undoable: bool
    doubt: str
    rolls: list[Rolled]
    notes: list[Consequence]
    plays: list[Consequence]


@as_answer()
class FightState(TypedDict):
    version: int
    under_way: bool
    dropped: bool
    turn: int
    phase: int
    ruleset: Annotated[str, "Its name."]
    dice_system: Annotated[str, "classic, advanced or gamebook."]
    rounds: Annotated[bool, "Whether a `turn` is a round, with no phases."]
    conditions: str
    scenario: FightScenario | None
    vehicles: list[FightCar]
    unfielded: list[Fighter]
    incoming: list[str]
    automatics: Annotated[list[str], "Weapons that will fire when this turn ends."]
    pending: Pending | None
    flagged: list[Logged]
    latest: Logged | None
