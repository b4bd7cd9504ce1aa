"""Nothing that a visitor asks for may hold up a play, so every heavy route takes a lane."""

import re
from threading import Event

import pytest
from django.urls import resolve

from eventlog import lanes
from tests import support
from tests.security.rules import RULES
from tests.security.walking import prepare, send
from tournaments.results.standings import kept
from website.kit import chosen_table

# They are read from the disk a part at a time, with no thread held.
STORED_FILES = {"backups/<name>/", "api/v1/backups/<name>/"}
PAGES = (
    "text/html",
    "application/json",
    "text/event-stream",
    "text/plain",
    "text/javascript",
    "application/manifest+json",
)


def lane_of(request, *args):
    """The lane that the request asks for, or else its response."""
    try:
        with lanes.diverting():
            return request(*args)
    except lanes.LaneNeeded as needed:
        return needed.lane


def is_crawled(site, path):
    lines = site.client("visitor").get("/robots.txt").text.splitlines()
    barred = [line.removeprefix("Disallow: ") for line in lines if line.startswith("Disallow: ")]
    return not any(re.match(re.escape(one).replace(r"\*", ".*"), path) for one in barred)


def test_every_download_takes_the_lane_and_is_closed_to_crawlers(site):
    left_out, crawled = set(), set()
    for rule in (rule for rule in RULES if "GET" in rule.methods and rule.admits):
        answer = lane_of(send, site, rule, "GET", rule.highest)
        if answer is lanes.Lane.OFFICIALS:
            continue
        if answer is lanes.Lane.VISITORS:
            if is_crawled(site, rule.path(site)):
                crawled.add(rule.route)
        elif "Content-Disposition" in answer or not answer["Content-Type"].startswith(PAGES):
            left_out.add(rule.route)
    assert left_out - {"favicon.ico"} == STORED_FILES
    # A link's preview in a chat shows this picture, and those programs heed robots.txt.
    assert crawled == {"duellists/<slug>/card.png"}


def test_every_view_of_the_past_takes_the_lane_and_is_closed_to_crawlers(site):
    client, seen = site.client("visitor"), set()
    for rule in (rule for rule in RULES if "GET" in rule.methods):
        path = rule.path(site)
        name = resolve(path.partition("?")[0]).url_name
        if name in chosen_table._HEEDED:
            seen.add(name)
            kept.forget()
            past = f"{path}{'&' if '?' in path else '?'}as_of={support.position()}"
            assert (lane_of(client.get, past), is_crawled(site, past)) == (
                lanes.Lane.VISITORS,
                False,
            ), path
    assert seen == set(chosen_table._HEEDED)


def test_crawlers_are_welcome_to_the_pages_and_not_to_the_consoles(site):
    for path in ("/", "/championships/cup/", "/duels/heat/", "/handbook/?page=2", "/rulings/1/"):
        assert is_crawled(site, path)
    for path in ("/duels/heat/console/", "/duels/heat/referee/", "/score/x/", "/api/v1/live/"):
        assert not is_crawled(site, path)


@pytest.mark.parametrize(
    ("route", "method", "lane"),
    [
        ("championships/<slug>/ranks/", "GET", lanes.Lane.VISITORS),
        ("api/v1/championships/<slug>/ranks/", "GET", lanes.Lane.VISITORS),
        ("api/v1/calc/draw/", "POST", lanes.Lane.VISITORS),
        ("api/v1/championships/<slug>/stages/<number>/draw/", "POST", lanes.Lane.OFFICIALS),
        ("imports/<id>/undo/", "GET", lanes.Lane.OFFICIALS),
        ("imports/<id>/undo/", "POST", lanes.Lane.OFFICIALS),
        ("api/v1/rulings/preview/", "POST", lanes.Lane.OFFICIALS),
        ("admin/tournaments/duel/<pk>/<verb>/", "POST", lanes.Lane.OFFICIALS),
    ],
)
def test_charts_draws_and_previews_take_a_lane_before_they_write(site, route, method, lane):
    rule = next(rule for rule in RULES if rule.route == route and method in rule.methods)
    body = None if method == "GET" else prepare(site, rule)
    before = support.position()
    assert lane_of(send, site, rule, method, rule.highest, body) is lane
    assert support.position() == before


def test_a_request_that_moves_to_a_lane_counts_once_against_the_throttle(site, settings):
    settings.API_RATES = {"anonymous": "1/minute"}
    rule = next(rule for rule in RULES if rule.route == "api/v1/calc/draw/")
    assert lane_of(send, site, rule, "POST", "visitor") is lanes.Lane.VISITORS
    with lanes.inside(Event()):
        assert send(site, rule, "POST", "visitor").status_code == 200
    assert lane_of(send, site, rule, "POST", "visitor").status_code == 429
