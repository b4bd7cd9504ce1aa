from msgspec.structs import replace

from eventlog.operations import Writer, operation
from rules_engine.programmes.programme import Setting
from rules_engine.scales.scale import Scale
from tournaments.programmes.steward import Steward


@operation
def plan_scenario(writer: Writer, *, championship: str, number: int | None, scale: Scale) -> str:
    """For the championship, or its round of that `number`. Duels that have begun keep their own."""
    steward = Steward(writer, championship)
    programme = steward.proceedings.programme
    if number is None:
        return steward.set_programme(replace(programme, setting=_on(programme.setting, scale)))
    stage = steward.flow.card(number).stage
    return steward.change_stage(stage, setting=_on(stage.setting, scale))


def _on(setting: Setting, scale: Scale) -> Setting:
    """Results are filed under a described arena's name, and not under one that it replaced."""
    was, now = (one.arena if one else "" for one in (setting.staging, scale.staging))
    return replace(
        setting, scale=scale, arena=now or ("" if setting.arena == was else setting.arena)
    )
