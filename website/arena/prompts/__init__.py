"""What the console asks for each action. A field is named as the action's own is."""

from collections.abc import Mapping
from typing import Any

from rules_engine.duel.arena import actions
from rules_engine.duel.arena.declaring import ActionKind
from rules_engine.duel.arena.situation import CombinedChoice, Situation
from website.arena.prompts import by_hand, combat, driving, skills
from website.arena.prompts.base import Groups, Prompt
from website.arena.prompts.declared import declared_groups

# Forms whose very fields depend on the arena, or on one another. Any other is as its action `asks`.
HAND_WRITTEN: dict[type[actions.Action], Prompt] = {
    # With no groups, it is only a button.
    actions.NextPhase: lambda situation: {},
    actions.SetConditions: driving.conditions,
    actions.Start: driving.start,
    actions.ChangeSpeed: driving.speed,
    actions.Maneuver: driving.maneuver,
    actions.Hazard: driving.hazard,
    actions.Collide: driving.collide,
    actions.HitObject: driving.hit_object,
    actions.Fire: combat.fire,
    actions.Automatic: combat.automatic,
    actions.Blast: combat.blast,
    actions.SkillRoll: skills.skill_roll,
    actions.State: by_hand.state,
}


def groups_for(kind: ActionKind[Any], situation: Situation) -> Groups:
    if prompt := HAND_WRITTEN.get(kind.inputs):
        return prompt(situation)
    return declared_groups(kind, situation)


def fields_of(cleaned: Mapping[str, Any]) -> dict[str, Any]:
    """An action's fields from a form's. One left blank keeps the action's default."""
    given: dict[str, Any] = {}
    for name, value in cleaned.items():
        table, _, key = name.partition(".")
        into = given.setdefault(table, {}) if key else given
        if value is not None:
            into |= value if isinstance(value, CombinedChoice) else {key or name: value}
    return given
