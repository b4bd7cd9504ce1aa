"""The venue's clock."""

from datetime import UTC, date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone
from msgspec.structs import replace

from rules_engine.errors import Refused
from rules_engine.programmes.programme import Programme, clean_programme
from rules_engine.text import name_key


@cache
def zones() -> dict[str, str]:
    names = available_timezones() - {"Factory", "localtime"}
    return {_key(name): name for name in sorted(names)}


def today(programme: Programme) -> date:
    return timezone.localdate(timezone=ZoneInfo(programme.time_zone))


def moment(programme: Programme, starts: datetime) -> datetime:
    """Of an hour that the clocks repeat, the first."""
    return starts.replace(tzinfo=ZoneInfo(programme.time_zone)).astimezone(UTC)


def checked_times(programme: Programme) -> Programme:
    programme = clean_programme(programme)
    if (zone := zones().get(_key(programme.time_zone))) is None:
        raise Refused("That is not a time zone. Write one like America/Chicago.", "time_zone")
    programme = replace(programme, time_zone=zone)
    settings = [programme.setting, *(stage.setting for stage in programme.stages)]
    settings += [heat.setting for stage in programme.stages for heat in stage.heats]
    for starts in filter(None, (setting.starts for setting in settings)):
        back = moment(programme, starts).astimezone(ZoneInfo(zone)).replace(tzinfo=None)
        if back != starts:
            raise Refused(f"The clocks in {zone} skip {starts:%H:%M} on {starts:%d %b}.", "starts")
    return programme


def _key(zone: str) -> str:
    return name_key(zone).replace(" ", "_")
