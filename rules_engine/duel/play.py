"""A play is a fact that counts. These are the ones that every scale knows."""

import re
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec.structs import replace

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
    """Declares a play. See docs/architecture/adding-a-play.md."""

    # On its button. A sheet may write this for the play.
    label: str
    target: Target = Target.NONE
    # Whether one play can stand for several, by its amount.
    repeats: bool = False
    sentence: str = "{who}: {label}"
    # For a play that names a target, if `sentence` does not serve for both.
    sentence_with_target: str = ""
    # Other ways in which a sheet may write it.
    other_names: tuple[str, ...] = ()
    # The duellist's own figures that it adds its amount to.
    tallies: tuple[str, ...] = ()
    # The halves of a vehicle that it takes, if they are still there.
    halves: tuple[str, ...] = ()
    kills_driver: bool = False
    # It kills someone who is no entrant, so no play is left if it was nobody's kill.
    kills_bystander: bool = False
    # The duellist is the one who suffers.
    is_mishap: bool = False
    # The mishap that this kill becomes when a ruling makes it nobody's.
    with_no_killer: str = ""
    can_be_shared: bool = True
    # At full depth the arena makes it, so a scorer cannot tap it.
    made_by_arena: bool = False
    # It has a row on the paper sheet even if the scale gives it no value.
    always_on_paper: bool = False


_BOTH_HALVES = (MOBILITY, FIREPOWER)

COMMON = {
    "enter": PlayKind(
        "Enters", sentence="{who} enters", other_names=("entered",), can_be_shared=False
    ),
    "shot": PlayKind(
        "Miss",
        Target.OPTIONAL,
        repeats=True,
        sentence="{who} fires and misses",
        sentence_with_target="{who} fires at {target} and misses",
        other_names=("missed",),
        tallies=("shots",),
        can_be_shared=False,
        made_by_arena=True,
    ),
    "hit": PlayKind(
        "Hit",
        Target.OPTIONAL,
        repeats=True,
        sentence="{who} hits",
        sentence_with_target="{who} hits {target}",
        tallies=("shots", "hits"),
        can_be_shared=False,
        made_by_arena=True,
    ),
    KILL: PlayKind(
        "Kill",
        Target.REQUIRED,
        sentence="{who} destroys {target}'s vehicle",
        halves=_BOTH_HALVES,
        with_no_killer="wrecked",
        made_by_arena=True,
    ),
    MOBILITY: PlayKind(
        "Mobility kill",
        Target.REQUIRED,
        sentence="{who} stops {target}'s vehicle",
        other_names=("mobility",),
        halves=(MOBILITY,),
        with_no_killer="mobility_lost",
        made_by_arena=True,
        always_on_paper=True,
    ),
    FIREPOWER: PlayKind(
        "Firepower kill",
        Target.REQUIRED,
        sentence="{who} silences {target}'s guns",
        other_names=("firepower",),
        halves=(FIREPOWER,),
        with_no_killer="firepower_lost",
        made_by_arena=True,
        always_on_paper=True,
    ),
    "ram": PlayKind(
        "Ram",
        Target.OPTIONAL,
        repeats=True,
        sentence="{who} rams",
        sentence_with_target="{who} rams {target}",
        made_by_arena=True,
    ),
    "driver_kill": PlayKind(
        "Driver killed",
        Target.REQUIRED,
        sentence="{who} kills {target}",
        tallies=("combatants_killed",),
        kills_driver=True,
        with_no_killer="died",
        made_by_arena=True,
        always_on_paper=True,
    ),
    "crew_kill": PlayKind(
        "Crew killed",
        Target.OPTIONAL,
        repeats=True,
        sentence="{who} kills a crew member",
        sentence_with_target="{who} kills one of {target}'s crew",
        tallies=("combatants_killed",),
        kills_bystander=True,
        made_by_arena=True,
        always_on_paper=True,
    ),
    "pedestrian_kill": PlayKind(
        "Pedestrian killed",
        Target.OPTIONAL,
        repeats=True,
        sentence="{who} kills a pedestrian",
        sentence_with_target="{who} kills a pedestrian of {target}'s",
        tallies=("combatants_killed",),
        kills_bystander=True,
        made_by_arena=True,
    ),
    "wrecked": PlayKind(
        "Wrecked, no killer",
        sentence="{who} is wrecked",
        other_names=("wreck",),
        halves=_BOTH_HALVES,
        is_mishap=True,
        can_be_shared=False,
        made_by_arena=True,
        always_on_paper=True,
    ),
    "mobility_lost": PlayKind(
        "Stalled, no killer",
        sentence="{who} can no longer move",
        halves=(MOBILITY,),
        is_mishap=True,
        can_be_shared=False,
        made_by_arena=True,
    ),
    "firepower_lost": PlayKind(
        "Disarmed, no killer",
        sentence="{who} can no longer fire",
        halves=(FIREPOWER,),
        is_mishap=True,
        can_be_shared=False,
        made_by_arena=True,
    ),
    "died": PlayKind(
        "Died, no killer",
        sentence="{who} dies",
        kills_driver=True,
        is_mishap=True,
        can_be_shared=False,
        made_by_arena=True,
    ),
    "surrender": PlayKind(
        "Surrenders",
        Target.OPTIONAL,
        sentence="{who} surrenders",
        sentence_with_target="{who} surrenders to {target}",
        halves=_BOTH_HALVES,
        is_mishap=True,
        made_by_arena=True,
    ),
    "exit": PlayKind(
        "Exits",
        sentence="{who} leaves the arena",
        can_be_shared=False,
        made_by_arena=True,
        always_on_paper=True,
    ),
    "award": PlayKind(
        "Referee's award", sentence="The referee adjusts {who}'s score", always_on_paper=True
    ),
}
# Nobody records these. An exit gives one for each half that the vehicle still has.
LEFT_ON_EXIT = {MOBILITY: "exit_with_mobility", FIREPOWER: "exit_with_firepower"}

# What every play of a scale's own is, apart from its label and its target.
_OF_A_SCALE = PlayKind("", sentence_with_target="{who}: {label}, on {target}")
_WITH_A_KILLER = {kind.with_no_killer: name for name, kind in COMMON.items() if kind.with_no_killer}


def kind_of(play: Play) -> PlayKind:
    return COMMON.get(play.kind, _OF_A_SCALE)


def victim_of(play: Play) -> str:
    return play.duellist if kind_of(play).is_mishap else play.target


def killer_in(play: Play) -> str:
    return play.target if kind_of(play).is_mishap else play.duellist


def is_a_kill(play: Play) -> bool:
    """Whether it is a loss that someone has, or could have, the credit for."""
    kind = kind_of(play)
    return bool(kind.halves or kind.kills_driver or kind.kills_bystander)


def reassigned(play: Play, duellist: str, shared_with: tuple[str, ...]) -> Play:
    """The same loss, credited to someone else or to nobody."""
    if not is_a_kill(play):
        return play
    if kind_of(play).is_mishap:
        if play.kind not in _WITH_A_KILLER:
            return replace(play, target=duellist, shared_with=shared_with)
        if duellist:
            play = replace(play, kind=_WITH_A_KILLER[play.kind], target=play.duellist)
    if duellist:
        return replace(play, duellist=duellist, shared_with=shared_with)
    if mishap := kind_of(play).with_no_killer:
        return replace(
            play, kind=mishap, duellist=play.target, target="", shared_with=(), method=""
        )
    return play


@remembering
def code(words: str) -> str:
    """`Hand weapon` and `hand-weapon` are both `hand_weapon`."""
    return "_".join(re.findall(r"[^\W_]+", name_key(words).replace("'", "")))


def spelt_out(code: str) -> str:
    return code.replace("_", " ")


_OTHER_NAMES = {
    code(written): name
    for name, kind in COMMON.items()
    for written in (kind.label, *kind.other_names)
}


def common_name(written: str) -> str:
    """A play's stored name, if it is written as one of the common plays is known."""
    return _OTHER_NAMES.get(code(written), code(written))


def tick_of(turn: int | None, phase: int | None) -> int:
    """The phases so far, counting this one. With no turn it is 0, and with no phase the first."""
    return (turn - 1) * PHASES + (phase or 1) if turn else 0
