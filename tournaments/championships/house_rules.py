from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from duellists.models.clubs import Duty
from eventlog.operations import Writer, operation
from rules_engine.championship.programmes.programme import HeatSetting
from rules_engine.core.declaring import Called, Mark, Name, Omittable, as_input
from rules_engine.core.errors import Refused
from rules_engine.duel.deciding import actions
from rules_engine.duel.variants.ruleset import Ruleset
from tournaments.championships.programmes.locking import LockedChampionship
from tournaments.duels.operations import locked_duel


@as_input("ruleset")
@operation
def choose_ruleset(writer: Writer, *, duel: str, ruleset: Ruleset) -> str:
    history = locked_duel(writer, duel, Duty.SCORE, register=False)
    writer.save(history.add(actions.choose_ruleset(history.state, ruleset)))
    return duel


@as_input("ruleset", "number", "heat")
@operation
def plan_ruleset(
    writer: Writer,
    *,
    championship: str,
    ruleset: Annotated[Ruleset | None, "Null leaves it to the wider setting."],
    number: Annotated[Omittable[int], Called("round"), "Its number.", Meta(ge=1)] = None,
    heat: Annotated[Name, Mark.NOT_BLANK] = "",
) -> str:
    """For the championship, its round of that `number`, or a heat. Duels begun keep their own."""
    locked = LockedChampionship(writer, championship)
    programme = locked.proceedings.programme
    if number is None:
        if heat:
            raise Refused("Say which round the heat is in.", "round")
        setting = replace(programme.setting, ruleset=ruleset)
        return locked.set_programme(replace(programme, setting=setting))
    stage = locked.flow.card(number).stage
    if heat:
        own = HeatSetting(heat, replace(stage.heat_setting(heat), ruleset=ruleset))
        return locked.change_stage(stage, heats=(*stage.heats, own))
    return locked.change_stage(stage, setting=replace(stage.setting, ruleset=ruleset))
