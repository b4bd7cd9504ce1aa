"""The time zones that a club or a venue can be in."""

from functools import cache
from zoneinfo import available_timezones

from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key


def zone_names() -> list[str]:
    return list(_zones().values())


def checked_zone(written: str) -> str:
    """The zone's proper name, from one in any case, with spaces or underscores."""
    if (zone := _zones().get(_key(written))) is None:
        raise Refused("That is not a time zone. Write one like America/Chicago.", "time_zone")
    return zone


@cache
def _zones() -> dict[str, str]:
    names = available_timezones() - {"Factory", "localtime"}
    return {_key(name): name for name in sorted(names)}


def _key(zone: str) -> str:
    return name_key(zone).replace(" ", "_")
