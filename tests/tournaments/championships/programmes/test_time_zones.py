from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.tournaments.championships.programmes.conftest import CUP, refusal
from tests.website.test_api import V1, signed_in

CLUB = f"{V1}/clubs/tin-town/"


@pytest.fixture
def api(organizer, club):
    api = signed_in(organizer)
    changed = api.patch(CLUB, {"time_zone": "america/los angeles"})
    assert changed.json()["time_zone"] == "America/Los_Angeles"
    return api


def zone_of(answer):
    return answer.json()["programme"]["time_zone"]


def create(api, name="Cup", **start):
    return api.post(f"{V1}/championships/", {"club": "tin-town", "name": name, **start})


@pytest.mark.parametrize("start", [{}, {"preset": "one-duel"}, {"programme": {"venue": "Hall"}}])
def test_a_new_championship_takes_its_clubs_zone(api, start):
    assert zone_of(create(api, **start)) == "America/Los_Angeles"


def test_a_zone_that_is_given_holds_even_if_it_is_utc(api):
    assert zone_of(create(api, programme={"time_zone": "UTC"})) == "UTC"


def test_a_copy_keeps_a_zone_that_was_chosen(api):
    create(api, programme={"time_zone": "Europe/London"})
    assert zone_of(create(api, "Again", copy_of="cup")) == "Europe/London"


def test_a_programme_keeps_its_zone_when_the_clubs_changes(api):
    create(api)
    api.patch(CLUB, {"time_zone": "Europe/London"})
    assert zone_of(api.patch(f"{CUP}/", {"programme": {"venue": "Hall"}})) == "America/Los_Angeles"


def test_an_unknown_zone_is_refused(api):
    assert "not a time zone" in refusal(api.patch(CLUB, {"time_zone": "Mars/Olympus"}))


def test_a_stand_alone_duel_is_dated_by_the_clubs_clock(api, client, organizer, monkeypatch):
    client.force_login(organizer)
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 1, 1, 7, 30, tzinfo=UTC))
    form = client.get(reverse("start_lone_duel", args=["tin-town"])).context["form"]
    assert form["date"].value() == date(2019, 12, 31)
