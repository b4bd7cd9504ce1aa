"""A play is a fact that counts. These are the ones that every scale knows."""

import re
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, NamedTuple

from rules_engine.core import limits
from rules_engine.core.declaring import Called, Longest, Name, as_input
from rules_engine.core.event import Value
from rules_engine.core.text import name_key, remembering

MOBILITY = "mobility_kill"
FIREPOWER = "firepower_kill"
KILL = "kill"
PHASES = 5


Party = Annotated[str, Longest(200)]


@as_input("kind", "duellist", "target", "amount", "method", "shared_with", "team", "note", "thing")
class Play(Value, frozen=True):
    """`amount` is how many times, except in an award, where it is the points.

    `thing` is the id of what it was done to, in a scenario. Only a ruling makes one `pardoned`.
    """

    kind: Annotated[Name, Called("play"), "One of the duel's `plays`."]
    duellist: Annotated[Party, "An entrant's slug or name. To `enter`, a name as on a sheet."]
    target: Party = ""
    amount: Annotated[Decimal, "How many times. In an award, the points."] = Decimal(1)
    turn: int | None = None
    phase: int | None = None
    method: Name = ""
    shared_with: Annotated[tuple[Party, ...], Longest(limits.DUEL_ENTRANTS)] = ()
    team: Name = ""
    note: Name = ""
    thing: Annotated[Party, "One of the play's `things`, or its name."] = ""
    pardoned: bool = False

    @property
    def parties(self) -> list[str]:
        return [who for who in (self.duellist, self.target, *self.shared_with) if who]


class Target(StrEnum):
    NONE = "none"
    OPTIONAL = "optional"
    REQUIRED = "required"


class PlayKind(NamedTuple):
    label: str
    target: Target = Target.NONE
    repeats: bool = False
    # The halves of a vehicle that it takes, if they are still there.
    halves: tuple[str, ...] = ()


COMMON = {
    "enter": PlayKind("Enters"),
    "shot": PlayKind("Miss", Target.OPTIONAL, repeats=True),
    "hit": PlayKind("Hit", Target.OPTIONAL, repeats=True),
    KILL: PlayKind("Kill", Target.REQUIRED, halves=(MOBILITY, FIREPOWER)),
    MOBILITY: PlayKind("Mobility kill", Target.REQUIRED, halves=(MOBILITY,)),
    FIREPOWER: PlayKind("Firepower kill", Target.REQUIRED, halves=(FIREPOWER,)),
    "ram": PlayKind("Ram", Target.OPTIONAL, repeats=True),
    "driver_kill": PlayKind("Driver killed", Target.REQUIRED),
    "crew_kill": PlayKind("Crew killed", Target.OPTIONAL, repeats=True),
    "pedestrian_kill": PlayKind("Pedestrian killed", Target.OPTIONAL, repeats=True),
    "wrecked": PlayKind("Wrecked, no killer", halves=(MOBILITY, FIREPOWER)),
    "mobility_lost": PlayKind("Stalled, no killer", halves=(MOBILITY,)),
    "firepower_lost": PlayKind("Disarmed, no killer", halves=(FIREPOWER,)),
    "died": PlayKind("Died, no killer"),
    "surrender": PlayKind("Surrenders", Target.OPTIONAL, halves=(MOBILITY, FIREPOWER)),
    "exit": PlayKind("Exits"),
    "award": PlayKind("Referee's award"),
}
# Nobody records these. An exit gives one for each half that the vehicle still has.
LEFT_ON_EXIT = {MOBILITY: "exit_with_mobility", FIREPOWER: "exit_with_firepower"}
# In these the duellist is the one who suffers.
MISHAPS = frozenset({"wrecked", "mobility_lost", "firepower_lost", "died", "surrender"})


def victim_of(play: Play) -> str:
    return play.duellist if play.kind in MISHAPS else play.target


@remembering
def code(words: str) -> str:
    """`Hand weapon` and `hand-weapon` are both `hand_weapon`."""
    return "_".join(re.findall(r"[^\W_]+", name_key(words).replace("'", "")))


def spelt_out(code: str) -> str:
    return code.replace("_", " ")


_OTHER_NAMES = {code(kind.label): name for name, kind in COMMON.items()} | {
    "missed": "shot",
    "entered": "enter",
    "wreck": "wrecked",
    "mobility": MOBILITY,
    "firepower": FIREPOWER,
}


def common_name(written: str) -> str:
    """A play's stored name, if it is written as one of the common plays is known."""
    return _OTHER_NAMES.get(code(written), code(written))


def tick_of(turn: int | None, phase: int | None) -> int:
    """The phases so far, counting this one. With no turn it is 0, and with no phase the first."""
    return (turn - 1) * PHASES + (phase or 1) if turn else 0
