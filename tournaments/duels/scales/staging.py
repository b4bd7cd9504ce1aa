"""A duel keeps its scenario and arena when its scale changes."""

from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scales.library import shipped, staged
from tournaments.duels.scales.library import scale_of
from tournaments.results.models.duels import Duel


def for_duel(duel: Duel, scale: Scale, keep_staging: bool = True) -> Scale:
    return keeping_staging(scale_of(duel) if duel.scale_name and keep_staging else None, scale)


def keeping_staging(old: Scale | None, scale: Scale) -> Scale:
    """The old staging stays, unless the scale has another scenario or a set-up of its own."""
    if not (old and old.staging):
        return scale
    stagings = (one.staging for one in shipped().values())
    as_shipped = [one for one in stagings if one and one.scenario == old.staging.scenario]
    kept = scale.staging in (None, old.staging, *as_shipped)
    return staged(clean_scale(scale), old.staging) if kept else scale
