"""From an action and its dice to its outcome."""

from collections.abc import Callable, Container
from typing import Any

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import (
    actions,
    by_hand,
    clock,
    collisions,
    combat,
    control,
    driving,
    gamebook,
    limpets,
    pushing,
    rigs,
    scenario_moves,
    skills,
)
from rules_engine.duel.arena.events import ActionTaken
from rules_engine.duel.arena.outcomes import Loss
from rules_engine.duel.arena.scene import ArenaHooks, Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.dice import Dice

RULES: dict[type, Callable[[Scene, Any], None]] = {
    actions.Start: driving.start,
    actions.NextPhase: clock.next_phase,
    actions.SetConditions: by_hand.set_conditions,
    actions.ChangeSpeed: driving.change_speed,
    actions.Maneuver: driving.maneuver,
    actions.Hazard: driving.hazard,
    actions.Fire: combat.fire,
    actions.Automatic: combat.set_automatic,
    actions.Reload: combat.reload,
    actions.Blast: combat.blast,
    actions.Collide: collisions.collide,
    actions.HitObject: collisions.hit_object,
    actions.RunDown: collisions.run_down,
    actions.BailOut: collisions.bail_out,
    actions.TakeWheel: driving.take_wheel,
    actions.Board: by_hand.board,
    actions.Leave: by_hand.leave,
    actions.State: by_hand.state,
    actions.BreakOff: pushing.break_off,
    actions.SkillRoll: skills.roll,
    actions.Hitch: rigs.hitch,
    actions.PlaceLimpet: limpets.place,
    actions.Special: scenario_moves.make,
}
# By the game that a dice system is played with.
_GAMES: dict[str, dict[type, Callable[[Scene, Any], None]]] = {
    "map": RULES,
    "book": {
        actions.Start: gamebook.start,
        actions.NextPhase: gamebook.next_round,
        actions.Attack: gamebook.attack,
        actions.Repair: gamebook.repair,
        actions.Leave: by_hand.leave,
        actions.State: by_hand.state,
    },
}


def tags_in_play(arena: Arena) -> set[str]:
    return set(map(actions.tag_of, _GAMES[arena.rules.dice.game]))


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
    for field in ("by", "target"):
        if named := getattr(action, field, ""):
            scene.fielded(named, field)
    if not (rule := _GAMES[arena.rules.dice.game].get(type(action))):
        raise Refused(f"The {arena.rules.ruleset.dice} dice system has no such action.")
    scenario.before(scene, action)
    rule(scene, action)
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
        scored=tuple(scene.already),
    )
