"""A duel keeps its scenario and arena when its scale changes."""

from msgspec.structs import replace

from duellists.roster.veil import Veil
from rules_engine.scales.scale import Scale, clean_scale, shipped, staged
from tournaments.duels.models import Duel
from tournaments.scales.library import scale_of


def veiled_scale(scale: Scale, veil: Veil) -> Scale:
    if not (staging := scale.staging):
        return scale
    names = veiled_names([one.name for one in staging.features], veil)
    features = tuple(replace(one, name=names.get(one.name, one.name)) for one in staging.features)
    return replace(scale, staging=replace(staging, arena=veil(staging.arena), features=features))


def veiled_names(names: list[str], veil: Veil) -> dict[str, str]:
    """Only those that change. Each is numbered, since no two things may share a name."""
    changed = (name for name in dict.fromkeys(names) if veil(name) != name)
    return {name: f"{veil(name)} #{n}" for n, name in enumerate(changed, 1)}


def for_duel(duel: Duel, scale: Scale, keep_staging: bool = True) -> Scale:
    """The duel's staging stays, unless the scale has another scenario or a set-up of its own."""
    old = scale_of(duel) if duel.scale_name and keep_staging else None
    if not (old and old.staging):
        return scale
    stagings = (one.staging for one in shipped().values())
    as_shipped = [one for one in stagings if one and one.scenario == old.staging.scenario]
    as_read = veiled_scale(old, Veil.in_club(duel.club_id)).staging
    kept = scale.staging in (None, old.staging, as_read, *as_shipped)
    return staged(clean_scale(scale), old.staging) if kept else scale
