"""A clone costs what the duellist's club charged at the time."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from duellists.clubs.operations import describe_club, found_club
from eventlog.operations import OPERATOR
from tests import support
from tests.tournaments.championships.programmes.conftest import refusal
from tests.website.test_api import V1, signed_in

ADA, CLUB = f"{V1}/careers/ada/", f"{V1}/clubs/tin-town/"


@pytest.fixture
def api(organizer, season):
    api = signed_in(organizer)
    api.patch(CLUB, {"campaign": True, "clone_cost": 100})
    return api


def die(api, day, name="Wreck"):
    sheet = [{"name": "Ada", "place": 1, "died": True}]
    duel = {"club": "tin-town", "name": name, "played_on": day and str(day), "sheet": sheet}
    assert api.post(f"{V1}/duels/", duel).status_code == 201


def clones(api):
    ledger = api.get(ADA).json()["ledger"]
    return [-line["amount"] for line in ledger if line["rule"] == "A new clone"]


@pytest.mark.parametrize("day", [None, "2136-05-01", "today"])
def test_a_new_price_reprices_no_past_death(api, day):
    day = timezone.localdate() if day == "today" else day
    die(api, day)
    api.post(f"{ADA}incidents/", {"story": "Ambush", "death": "combat", "day": "2136-06-01"})
    api.patch(CLUB, {"clone_cost": 700})
    assert clones(api) == [100, 100]
    die(api, day, "Another")
    api.patch(CLUB, {"clone_cost": 0})
    assert sorted(clones(api)) == [100, 100, 700]


def test_a_death_that_is_reported_late_costs_the_price_of_its_day(api):
    api.patch(CLUB, {"clone_cost": 700})
    die(api, timezone.localdate() - timedelta(days=3))
    assert clones(api) == [100]


def test_turning_the_campaign_on_prices_the_deaths_so_far(organizer, season):
    api = signed_in(organizer)
    die(api, "2001-01-01")
    api.patch(CLUB, {"campaign": True, "clone_cost": 100})
    assert clones(api) == [100]


def test_a_price_with_a_first_day_puts_a_mistyped_one_right(api, client, organizer):
    die(api, "2136-01-01")
    api.patch(CLUB, {"clone_cost": 70_000})
    die(api, "2136-02-01", "Another")
    client.force_login(organizer)
    typed = {"campaign": "on", "clone_cost": "700", "clone_cost_from": "2136-02-01"}
    client.post("/clubs/tin-town/campaign/", typed)
    assert clones(api) == [100, 700]
    api.patch(CLUB, {"clone_cost_from": "2136-01-01"})
    assert clones(api) == [700, 700]
    assert "year" in refusal(api.patch(CLUB, {"clone_cost_from": "0036-01-01"}))


@pytest.mark.parametrize("day", [None, "2136-05-01"])
def test_a_transfer_reprices_no_past_death(api, day):
    iron_city = found_club(OPERATOR, name="Iron City")
    describe_club(OPERATOR, club=iron_city, campaign=True, clone_cost=Decimal(7))
    die(api, day)
    admin = signed_in(support.account("boss", is_superuser=True))
    assert admin.post(f"{ADA}transfer/", {"club": "iron-city"}).status_code == 200
    assert clones(api) == [100]
    admin.post(f"{ADA}incidents/", {"story": "Ambush", "death": "combat"})
    assert clones(api) == [100, 7]
