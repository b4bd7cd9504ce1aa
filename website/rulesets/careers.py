"""A career's luck, and its character's sheet in a dice system."""

from typing import Annotated, NamedTuple

import msgspec

from rules_engine.core.declaring import AsText, as_answer
from rules_engine.duel.arena.luck import Luck
from rules_engine.duel.variants.rules import rules_of
from rules_engine.duel.variants.ruleset import CLASSIC, Ruleset, System, options
from rules_engine.vehicles.vehicle import Scores
from tournaments.careers.profiles.profile import Profile
from tournaments.results.projections.full_depth import FullDepthFacts


@as_answer()
class CharacterSheet(NamedTuple):
    """A gamebook character has `scores` in place of skills."""

    system: AsText[System]
    skills: Annotated[dict[str, str], "Such as Gunner 12."]
    scores: Annotated[Scores | None, "In the gamebook system: as last fielded."]

    @property
    def systems(self) -> list[str]:
        return list(options()["dice"].choices)


def career_luck(profile: Profile) -> Luck | None:
    luck = sum((depth.luck for depth in _depths(profile, secret=False)), Luck())
    return luck if luck.rolled else None


def character_sheet(profile: Profile, system: System | None = None) -> CharacterSheet:
    """By default, in the system of the latest duel at full depth."""
    system = system or next((one.system for one in _depths(profile, secret=True)), CLASSIC.dice)
    dice = rules_of(Ruleset(dice=system)).dice
    if dice.game == "book":
        fielded = (one.scores for one in _depths(profile, secret=False) if one.scores)
        return CharacterSheet(system, {}, next(fielded, None))
    held = profile.skilled.skills
    return CharacterSheet(system, {name: dice.rated(name, n) for name, n in held.items()}, None)


def _depths(profile: Profile, secret: bool) -> list[FullDepthFacts]:
    """Latest first. Odds and scores are `secret`, like designs, until the championship closes."""
    return [
        msgspec.json.decode(one.line.depth_json, type=FullDepthFacts)
        for one in reversed(profile.appearances)
        if one.line.depth_json and (secret or not one.championship or one.championship.closed)
    ]
