"""The scales that ship with Duelmaster, the scenarios' among them."""

from decimal import Decimal
from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from rules_engine.duel.play import LEFT_ON_EXIT
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale, from_toml
from rules_engine.duel.scenarios.registry import shipped_files
from rules_engine.duel.staging import Staging


@cache
def shipped() -> dict[str, Scale]:
    """By key, the two plain ones first."""
    found = [*(files("rules_engine.duel.scales") / "shipped").iterdir(), *shipped_files("scales")]
    by_key = {file.name.removesuffix(".toml"): file for file in found}
    ordered = dict.fromkeys(["kills", "last-car-standing", *sorted(by_key)])
    return {key: from_toml(by_key[key].read_text("utf-8")) for key in ordered}


def staged(scale: Scale, staging: Staging | None) -> Scale:
    """A scale in a scenario. Any of the scenario's plays that it lacks is added, worth nothing."""
    key, known = staging and staging.scenario, {*scale.plays(), *LEFT_ON_EXIT.values()}
    models = (one for one in shipped().values() if one.staging and one.staging.scenario == key)
    lacking = {e.play: e for one in models for e in one.lines if e.play not in known}
    added = (replace(line, points=Decimal(0), victim=Decimal(0)) for line in lacking.values())
    return clean_scale(replace(scale, staging=staging, lines=(*scale.lines, *added)))
