"""Finds the scenarios, each of which is a folder beside this file."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable

from rules_engine.duel.scenarios.scenario import Scenario
from rules_engine.duel.staging import Staging


@cache
def scenarios() -> dict[str, type[Scenario]]:
    modules = (import_module(f"{__package__}.{folder.name}") for folder in _folders())
    return {one.key: one for module in modules for one in module.SCENARIOS}


def scenario_of(staging: Staging | None) -> Scenario:
    """With no staging, one that adds nothing to the rules."""
    if not staging:
        return Scenario(Staging())
    return scenarios().get(staging.scenario, Scenario)(staging)


def shipped_files(kind: str) -> Iterator[Traversable]:
    """Every scenario's `scales` or `presets`."""
    for folder in _folders():
        yield from (folder / kind).iterdir() if (folder / kind).is_dir() else ()


def _folders() -> list[Traversable]:
    found = (one for one in files(__package__).iterdir() if (one / "__init__.py").is_file())
    return sorted(found, key=lambda folder: folder.name)
