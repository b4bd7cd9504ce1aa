"""Every kind of action, in the order that the console offers them."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from rules_engine.duel.arena import (
    by_hand,
    clock,
    collisions,
    combat,
    driving,
    gamebook,
    pushing,
    rigs,
    scenario_moves,
    skills,
)
from rules_engine.duel.arena.actions import Action, tag_of
from rules_engine.duel.arena.declaring import ActionKind
from rules_engine.duel.arena.special_weapons import SPECIAL_WEAPONS
from rules_engine.duel.variants.rules import Rules

_ON_A_MAP: tuple[ActionKind[Any], ...] = (
    clock.NEXT_PHASE,
    by_hand.SET_CONDITIONS,
    combat.BLAST,
    driving.START,
    driving.CHANGE_SPEED,
    driving.MANEUVER,
    combat.FIRE,
    driving.HAZARD,
    collisions.COLLIDE,
    pushing.BREAK_OFF,
    collisions.HIT_OBJECT,
    collisions.RUN_DOWN,
    rigs.HITCH,
    combat.AUTOMATIC,
    combat.RELOAD,
    *(weapon.action for weapon in SPECIAL_WEAPONS),
    skills.SKILL_ROLL,
    collisions.BAIL_OUT,
    driving.TAKE_WHEEL,
    by_hand.BOARD,
    by_hand.LEAVE,
    by_hand.STATE,
    scenario_moves.SPECIAL,
)
_IN_A_GAMEBOOK: tuple[ActionKind[Any], ...] = (
    gamebook.NEXT_ROUND,
    gamebook.START,
    gamebook.ATTACK,
    gamebook.REPAIR,
    by_hand.LEAVE,
    by_hand.STATE,
)
# By the game that a dice system is played with, and then by tag.
GAMES = {
    "map": {kind.tag: kind for kind in _ON_A_MAP},
    "book": {kind.tag: kind for kind in _IN_A_GAMEBOOK},
}

# The union that events and requests are decoded with. A type checker cannot work it out.
if TYPE_CHECKING:
    AnyAction = Action
else:
    AnyAction = reduce(or_, (kind.inputs for kind in (*_ON_A_MAP, *_IN_A_GAMEBOOK)))


def kinds_in_play(rules: Rules) -> dict[str, ActionKind[Any]]:
    return GAMES[rules.dice.game]


def kind_of(action: Action, rules: Rules) -> ActionKind[Any]:
    """Of an action that those rules have."""
    return kinds_in_play(rules)[tag_of(action)]
