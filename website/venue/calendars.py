"""Championships' schedules as an iCalendar feed."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from eventlog import store
from eventlog.chain import sha256
from rules_engine.championship.programmes.programme import Setting
from rules_engine.core.text import name_key
from tournaments.results.models.championships import Championship
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.venue_clock import moment
from website.kit.addresses import absolute

# A programme has no end times. A round ends when the next begins, or after this long.
_USUAL_LENGTH = timedelta(hours=3)


def calendar_of(
    request: HttpRequest, name: str, championships: Iterable[Championship]
) -> HttpResponse:
    calendar = Calendar()
    calendar.add("prodid", "-//Duelmaster//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    for championship in championships:
        timed = list(_timed(championship))
        starts = [moment(championship.programme, one.starts) for _, one in timed if one.starts]
        for (part, setting), start in zip(timed, starts, strict=True):
            event = _event(request, championship, part, setting)
            later = [one for one in starts if one > start]
            event.add("dtstart", start)
            event.add("dtend", min([start + _USUAL_LENGTH, *later]))
            calendar.add_component(event)
    if not calendar.subcomponents:
        calendar.add_component(_utc())
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")


def _utc() -> Timezone:
    """RFC 5545 wants at least one component, and this one shows nothing."""
    standard = TimezoneStandard()
    standard.add("dtstart", datetime.fromisoformat("1970-01-01T00:00"))
    standard.add("tzoffsetfrom", timedelta(0))
    standard.add("tzoffsetto", timedelta(0))
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(standard)
    return zone


def _timed(championship: Championship) -> Iterator[tuple[str, Setting]]:
    """Whatever has a start time of its own."""
    programme = championship.programme
    first = programme.stages[0].setting.starts if programme.stages else None
    if programme.setting.starts not in (None, first):
        yield "", programme.setting
    for stage in programme.stages:
        if stage.setting.starts:
            yield stage.title, programme.setting_of(stage)
        for one in (one for one in stage.heats if one.setting.starts):
            yield f"{stage.title}, {one.heat}", programme.setting_of(stage, one.heat)


def _event(request: HttpRequest, championship: Championship, part: str, setting: Setting) -> Event:
    facts = {"Division": setting.division, "Arena": setting.arena, "Rules": setting.house_rules}
    event = Event()
    event.add("uid", f"{championship.id}-{sha256(name_key(part).encode())[:12]}@duelmaster")
    event.add("dtstamp", store.time_at(store.last_position(CHAMPIONSHIP, championship.id)))
    event.add("sequence", championship.version)
    event.add("summary", f"{championship.name}: {part}" if part else championship.name)
    if about := "\n".join(f"{what}: {text}" for what, text in facts.items() if text):
        event.add("description", about)
    if venue := championship.programme.venue:
        event.add("location", venue)
    event.add("url", absolute(request, reverse("programme", args=[championship.slug])))
    return event
