"""A duel's division and arena: its own, or else those of its programme."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules_engine.championship.programmes.cards import replayed
from rules_engine.championship.programmes.programme import Programme, Setting
from rules_engine.core.divisions import division_label
from rules_engine.core.rounds import round_key
from rules_engine.core.text import name_key
from rules_engine.duel.scale import Scale
from rules_engine.duel.stream import Heading
from rules_engine.duel.variants.ruleset import CLASSIC, Ruleset

_WORD = re.compile(r"[\w']+")
_SMALL_WORDS = {"and", "at", "in", "of", "on", "the"}


class DivisionAndArena(NamedTuple):
    """`stage` is the round's number in the programme, if it is there."""

    division: str
    arena: str
    stage: int | None


def planned(programme: Programme, heading: Heading) -> tuple[int, Setting] | None:
    for number, stage in enumerate(programme.stages, 1):
        if stage.key == round_key(heading.round):
            return number, programme.setting_of(stage, replayed(name_key(heading.name)))
    return None


def division_and_arena(programme: Programme, heading: Heading) -> DivisionAndArena:
    stage, setting = planned(programme, heading) or (None, programme.setting)
    division = heading.division or division_label(setting.division)
    return DivisionAndArena(division, heading.arena or setting.arena, stage)


def planned_setting(programme: Programme, heading: Heading) -> Setting:
    return (planned(programme, heading) or (None, programme.setting))[1]


def planned_ruleset(programme: Programme, heading: Heading) -> Ruleset:
    return planned_setting(programme, heading).ruleset or CLASSIC


def in_its_round(programme: Programme, heading: Heading, scale: Scale) -> Heading:
    """A duel with no round belongs to the one round that plays its scenario, if there is one."""
    if heading.round or not scale.staging:
        return heading
    stagings = ((stage, programme.setting_of(stage).staging) for stage in programme.stages)
    fits = [stage for stage, one in stagings if one and one.scenario == scale.staging.scenario]
    return replace(heading, round=fits[0].name) if len(fits) == 1 else heading


def filed_as(name: str) -> str:
    """One spelling for names that differ only in case, so that statistics can group by it."""

    def capital(word: re.Match[str]) -> str:
        return word[0] if word.start() and word[0] in _SMALL_WORDS else word[0].capitalize()

    return _WORD.sub(capital, name_key(name))
