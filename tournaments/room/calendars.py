"""Championships' schedules as an iCalendar feed."""

from collections.abc import Iterable, Iterator

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from icalendar import Calendar, Event

from duellists.accounts import links
from eventlog import store
from eventlog.chain import sha256
from rules_engine.programmes.programme import Setting
from rules_engine.text import name_key
from tournaments.championships.models import Championship
from tournaments.championships.projection import CHAMPIONSHIP
from tournaments.programmes.clock import moment


def feed(request: HttpRequest, name: str, championships: Iterable[Championship]) -> HttpResponse:
    calendar = Calendar()
    calendar.add("prodid", "-//Duelmaster//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    for championship in championships:
        for part, setting in _timed(championship):
            calendar.add_component(_event(request, championship, part, setting))
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")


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
    assert setting.starts
    facts = {"Division": setting.division, "Arena": setting.arena, "Rules": setting.house_rules}
    event = Event()
    event.add("uid", f"{championship.id}-{sha256(name_key(part).encode())[:12]}@duelmaster")
    event.add("dtstamp", store.time_at(store.last_position(CHAMPIONSHIP, championship.id)))
    event.add("dtstart", moment(championship.programme, setting.starts))
    event.add("sequence", championship.version)
    event.add("summary", f"{championship.name}: {part}" if part else championship.name)
    event.add("description", "\n".join(f"{what}: {text}" for what, text in facts.items() if text))
    event.add("location", championship.programme.venue)
    event.add("url", links.absolute(request, reverse("programme", args=[championship.slug])))
    return event
