"""From an action and its dice to its outcome."""

from collections.abc import Container

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions, control
from rules_engine.duel.arena.events import ActionTaken
from rules_engine.duel.arena.outcomes import Loss
from rules_engine.duel.arena.registry import kinds_in_play
from rules_engine.duel.arena.scene import ArenaHooks, Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.dice import Dice


def resolve(
    arena: Arena,
    scenario: ArenaHooks,
    action: actions.Action,
    dice: Dice,
    entry: int,
    scored: Container[Loss] = (),
) -> ActionTaken:
    """It leaves the arena as it is, and raises `Owed` if the dice run out."""
    scene = Scene(arena, scenario, dice, entry, scored)
    # Checked here, since they are stored even when the rule has no use for them.
    control.surface_of(scene, getattr(action, "surface", ""))
    for field, who in actions.named_in(action, actions.Party.VEHICLE).items():
        if who and field != "who":
            scene.fielded(who, field)
    if not (kind := kinds_in_play(arena.rules).get(actions.tag_of(action))):
        raise Refused(f"The {arena.rules.ruleset.dice} dice system has no such action.")
    scenario.before(scene, action)
    kind.rule(scene, action)
    scene.credit()
    scenario.after(scene, action)
    if dice.unused:
        raise Refused("That is more rolls than are owed.", "rolls")
    now = scene.arena.turn, scene.arena.phase
    return ActionTaken(
        action,
        rolls=tuple(dice.rolls),
        changes=tuple(scene.changes),
        hits=tuple(scene.hits),
        plays=tuple(scene.plays),
        notes=tuple(scene.notes),
        clock=None if now == (arena.turn, arena.phase) else now,
        scored=tuple(scene.found_scored),
    )
