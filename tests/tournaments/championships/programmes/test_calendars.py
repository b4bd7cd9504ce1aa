"""Feeds are read here by RFC 5545's own grammar, and not by the library that writes them."""

import re
from collections import Counter

import pytest

FEEDS = ("/championships/cup/calendar.ics", "/clubs/tin-town/calendar.ics")
# Sections 3.6, 3.6.1 and 3.6.5. Each of these occurs exactly once.
REQUIRED = {
    "VCALENDAR": {"PRODID", "VERSION"},
    "VEVENT": {"UID", "DTSTAMP", "DTSTART"},
    "VTIMEZONE": {"TZID"},
    "STANDARD": {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"},
}
# Sections 3.3.5 and 3.3.11.
UTC_TIME = re.compile(r"\d{8}T\d{6}Z")
TEXT = re.compile(r"(?:[^\x00-\x08\x0a-\x1f\x7f;,\\]|\\[\\;,nN])+")


def content_lines(content):
    """Section 3.1: lines end in CRLF, hold at most 75 octets, and fold between characters."""
    assert content.endswith(b"\r\n")
    folded = content.removesuffix(b"\r\n").split(b"\r\n")
    assert max(map(len, folded)) <= 75
    unfolded = re.sub(r"\r\n[ \t]", "", "\r\n".join(line.decode() for line in folded))
    return [line.split(":", 1) for line in unfolded.split("\r\n")]


def component(kind, lines):
    properties, parts = [], []
    for name, value in lines:
        if name == "BEGIN":
            parts.append(component(value, lines))
        elif name == "END":
            assert value == kind
            break
        else:
            properties.append((name, value))
    counts = Counter(name for name, _ in properties)
    assert set(counts.values()) == {1}
    assert counts.keys() >= REQUIRED[kind]
    assert parts or kind not in ("VCALENDAR", "VTIMEZONE")
    return kind, dict(properties), parts


def events_in(response):
    lines = iter(content_lines(response.content))
    assert next(lines) == ["BEGIN", "VCALENDAR"]
    _, _, parts = component("VCALENDAR", lines)
    events = [event for kind, event, _ in parts if kind == "VEVENT"]
    for event in events:
        assert all(UTC_TIME.fullmatch(event[name]) for name in ("DTSTAMP", "DTSTART", "DTEND"))
        texts = (event[name] for name in event.keys() & {"SUMMARY", "DESCRIPTION", "LOCATION"})
        assert all(map(TEXT.fullmatch, texts))
    assert len({event["UID"] for event in events}) == len(events)
    return events


@pytest.mark.parametrize("path", FEEDS)
def test_a_feed_with_nothing_planned_is_still_a_calendar(new_cup, client, path):
    new_cup("", [])
    assert events_in(client.get(path)) == []


@pytest.mark.parametrize("path", FEEDS)
def test_an_event_lasts_until_the_next_or_for_three_hours(new_cup, client, path):
    rules = "Zoë's rules; no mines, no oil \\ or smoke.\n" * 5
    starts = {"Heats": "2036-07-26T10:00", "Semis": "2036-07-26T12:00", "Last": "2036-07-27T10:00"}
    stages = [{"name": name, "setting": {"starts": at}} for name, at in starts.items()]
    new_cup("", stages, time_zone="Europe/London", setting={"house_rules": rules})
    assert [(event["DTSTART"], event["DTEND"]) for event in events_in(client.get(path))] == [
        ("20360726T090000Z", "20360726T110000Z"),
        ("20360726T110000Z", "20360726T140000Z"),
        ("20360727T090000Z", "20360727T120000Z"),
    ]
