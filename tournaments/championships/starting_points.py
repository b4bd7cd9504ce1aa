"""What a new championship starts from: a preset, or a copy of an earlier one."""

from typing import Any

from msgspec.structs import replace

from eventlog import showing
from rules_engine.championship.programmes.presets import preset
from rules_engine.championship.programmes.programme import Phase
from tournaments.results.models.championships import Championship


def from_preset(name: str) -> dict[str, Any]:
    found = preset(name)
    programme = replace(found.programme, time_zone="")
    return {"rule": found.table, "programme": programme, "phase": Phase.DRAFT}


def from_copy(original: Championship, club: str) -> dict[str, Any]:
    """Everything but its dates, its entrants and its results."""
    if club == original.club_id:
        # A hidden name is blanked in the copy too. Another club's pages would show it.
        with showing.as_stored():
            original = Championship.with_id(original.id)
    programme = original.programme.undated()
    if programme.time_zone == "UTC" or club != original.club_id:
        # UTC is what a programme has when nobody chose, so the club's own clock is the better.
        programme = replace(programme, time_zone="")
    return {
        "about": original.about,
        "rule": original.rule,
        "programme": programme,
        "phase": Phase.DRAFT,
    }
