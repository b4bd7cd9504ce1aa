"""The venue's clock."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone
from msgspec.structs import replace

from duellists.clubs.zones import checked_zone
from rules_engine.errors import Refused
from rules_engine.programmes.programme import Programme, clean_programme


def today(programme: Programme) -> date:
    return timezone.localdate(timezone=ZoneInfo(programme.time_zone))


def moment(programme: Programme, starts: datetime) -> datetime:
    """Of an hour that the clocks repeat, the first."""
    return starts.replace(tzinfo=ZoneInfo(programme.time_zone)).astimezone(UTC)


def checked_times(programme: Programme, usual_zone: str) -> Programme:
    """A programme whose zone is empty takes the usual one."""
    programme = clean_programme(programme)
    zone = checked_zone(programme.time_zone or usual_zone)
    programme = replace(programme, time_zone=zone)
    settings = [programme.setting, *(stage.setting for stage in programme.stages)]
    settings += [heat.setting for stage in programme.stages for heat in stage.heats]
    for starts in filter(None, (setting.starts for setting in settings)):
        back = moment(programme, starts).astimezone(ZoneInfo(zone)).replace(tzinfo=None)
        if back != starts:
            raise Refused(f"The clocks in {zone} skip {starts:%H:%M} on {starts:%d %b}.", "starts")
    return programme
