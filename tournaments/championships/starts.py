"""What a new championship starts from: a preset, or a copy of an earlier one."""

from typing import Any

from rules_engine.programmes.presets import preset
from rules_engine.programmes.programme import Phase
from tournaments.championships.models import Championship


def from_preset(name: str) -> dict[str, Any]:
    found = preset(name)
    return {"rule": found.table, "programme": found.programme, "phase": Phase.DRAFT}


def from_copy(original: Championship) -> dict[str, Any]:
    """Everything but its dates, its entrants and its results."""
    return {
        "about": original.about,
        "rule": original.rule,
        "programme": original.programme.undated(),
        "phase": Phase.DRAFT,
    }
