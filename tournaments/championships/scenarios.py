from typing import NamedTuple

from msgspec.structs import replace

from eventlog.operations import Writer, operation
from rules_engine.championship.programmes.programme import Setting
from rules_engine.core.errors import Refused
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import staged
from rules_engine.duel.staging import Staging
from tournaments.championships.programmes.locking import LockedChampionship
from tournaments.duels.scenarios.briefings import scales_for
from tournaments.duels.scoring.operations import for_setting_up, save_scale, scoring_of


class Restaging(NamedTuple):
    """A scenario's set-up, or None to drop it. With no `scale`, the one in force stays."""

    staging: Staging | None
    scale: Scale | None

    def applied_to(self, current: Scale | None) -> Scale:
        usual = scales_for(self.staging.scenario if self.staging else "").values()
        if not (scale := self.scale or current or next(iter(usual), None)):
            raise Refused("No scale is set here, so give one.", "scale")
        return staged(scale, self.staging)


@operation
def plan_scenario(writer: Writer, *, championship: str, number: int | None, scale: Scale) -> str:
    """For the championship, or its round of that `number`. Duels that have begun keep their own."""
    return _plan(LockedChampionship(writer, championship), number, scale)


@operation
def restage_championship(
    writer: Writer, *, championship: str, number: int | None, change: Restaging
) -> str:
    """The scale in force is read under the lock, so that nobody's edit to it is lost."""
    locked = LockedChampionship(writer, championship)
    programme = locked.proceedings.programme
    stage = None if number is None else locked.flow.card(number).stage
    setting = programme.setting_of(stage) if stage else programme.setting
    return _plan(locked, number, change.applied_to(setting.scale))


@operation
def restage_duel(writer: Writer, *, duel: str, change: Restaging) -> str:
    history = for_setting_up(writer, duel)
    return save_scale(writer, history, change.applied_to(scoring_of(history).scale))


def _plan(locked: LockedChampionship, number: int | None, scale: Scale) -> str:
    programme = locked.proceedings.programme
    if number is None:
        return locked.set_programme(replace(programme, setting=_on(programme.setting, scale)))
    stage = locked.flow.card(number).stage
    return locked.change_stage(stage, setting=_on(stage.setting, scale))


def _on(setting: Setting, scale: Scale) -> Setting:
    """Results are filed under a described arena's name, and not under one that it replaced."""
    was, now = (one.arena if one else "" for one in (setting.staging, scale.staging))
    return replace(
        setting, scale=scale, arena=now or ("" if setting.arena == was else setting.arena)
    )
