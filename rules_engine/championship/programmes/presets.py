"""Shipped starting points for a championship, and the rules file that can name one."""

from functools import cache
from importlib.resources import files
from typing import Any

from msgspec.structs import asdict, replace

from rules_engine.championship.programmes.programme import Programme, clean_programme
from rules_engine.championship.tables.rule import TableRule, clean_rule
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.core.toml import read_toml
from rules_engine.duel.play import code
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scenarios.registry import shipped_files


class Preset(Value, frozen=True):
    name: str
    summary: str
    order: int
    table: TableRule = TableRule()
    programme: Programme = Programme()
    # The keys of shipped scales, one for each round in turn.
    scales: tuple[str, ...] = ()


class RulesFile(TableRule, frozen=True):
    """A table rule as a file gives it, with the preset that it started from."""

    preset: str = ""


class _RulesFile(Value, frozen=True):
    preset: str = ""
    table: TableRule | None = None


@cache
def presets() -> dict[str, Preset]:
    found = {
        file.name.removesuffix(".toml"): read_toml(file.read_text("utf-8"), Preset, "preset")
        for file in (*files(__package__).joinpath("shipped").iterdir(), *shipped_files("presets"))
    }
    return {
        key: replace(found[key], programme=_programme(found[key]))
        for key in sorted(found, key=lambda key: found[key].order)
    }


def _programme(preset: Preset) -> Programme:
    stages = list(preset.programme.stages)
    for n, key in enumerate(preset.scales):
        stages[n] = replace(stages[n], setting=replace(stages[n].setting, scale=shipped()[key]))
    return clean_programme(replace(preset.programme, stages=tuple(stages)))


def preset(name: str) -> Preset:
    for key, found in presets().items():
        if code(name) in (code(key), code(found.name)):
            return found
    raise Refused(f"“{name[:100]}” is not a preset. Choose from {', '.join(presets())}.", "preset")


def rules_from_toml(text: str) -> TableRule:
    """The file's own keys replace the preset's."""
    file = read_toml(text, _RulesFile, "rules")
    if not file.preset:
        if file.table is None:
            raise Refused("The rules file needs a [table] section or a preset.", "rules")
        return clean_rule(file.table)
    given = read_toml(text, dict[str, Any], "rules").get("table", ())
    own = {key: getattr(file.table, key) for key in given}
    rule = clean_rule(replace(preset(file.preset).table, **own))
    return RulesFile(**asdict(rule), preset=file.preset)


def parts_of(rule: TableRule) -> tuple[TableRule, Programme | None]:
    facts = asdict(rule)
    name = facts.pop("preset", "")
    return TableRule(**facts), preset(name).programme if name else None
