"""The rulesets that a club can pick from: the presets, and those that it has used."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from eventlog.chain import sha256
from rules_engine.championship.programmes.programme import Programme, Setting
from rules_engine.duel.variants.ruleset import Ruleset, shipped
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

_LATEST = 50


class RulesetScope(NamedTuple):
    """The championship has no `number`, and a round no `heat`."""

    title: str
    setting: Setting
    number: int | None = None
    heat: str = ""


def parts_of(programme: Programme) -> Iterator[RulesetScope]:
    """Each with its own setting, and nothing inherited."""
    yield RulesetScope("", programme.setting)
    for number, stage in enumerate(programme.stages, 1):
        yield RulesetScope(stage.title, stage.setting, number)
        for one in stage.heats:
            yield RulesetScope(f"{stage.title}: {one.heat}", one.setting, number, one.heat)


def key_of(ruleset: Ruleset) -> str:
    """It follows from the choices, so a form that was left open cannot pick another by mistake."""
    presets = (key for key, one in shipped().items() if one == ruleset)
    return next(presets, sha256(msgspec.json.encode(ruleset))[:12])


def used_by(club: str) -> dict[str, Ruleset]:
    """Other than the presets."""
    championships = Championship.objects.filter(club=club, programme_json__contains='"ruleset"')
    planned = (
        part.setting.ruleset
        for championship in championships.only("club", "programme_json")[:_LATEST]
        for part in parts_of(championship.programme)
    )
    duels = Duel.objects.filter(club=club).exclude(ruleset_json="").order_by("ruleset_json")
    played = (
        Duel(club_id=club, ruleset_json=text).ruleset
        for text in duels.values_list("ruleset_json", flat=True).distinct()
    )
    used = {key_of(one): one for one in (*planned, *played) if one}
    return {key: one for key, one in used.items() if key not in shipped()}
