"""A career runs to its latest dated fact or today, whichever is later. Ada fights in 2036."""

import json
from datetime import date
from decimal import Decimal

import pytest
from django.utils import timezone

from duellists.clubs.operations import found_club
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.people.contracts import Terms
from tests import support
from tests.website.test_api import V1, signed_in
from tournaments.sponsors.contracts.operations import answer_offer, offer_contract

ADA = f"{V1}/careers/ada/"


@pytest.fixture
def api(organizer, season, monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda **zone: date(2026, 6, 1))
    api = signed_in(organizer)
    api.patch(f"{V1}/clubs/tin-town/", {"campaign": True})
    return api


def sign(sponsor, starts, name="Ada"):
    who, terms = support.duellist(name).id, Terms(income=Decimal(1000))
    id = offer_contract(OPERATOR, sponsor=sponsor.id, duellist=who, terms=terms, starts=starts)
    return answer_offer(OPERATOR, contract=id, accept=True)


@pytest.fixture
def contract(api, acme):
    return sign(acme, date(2036, 1, 1))


def earned_everywhere(api, client, id):
    """The one figure that every page, answer and command gives."""
    figures = {
        api.get(ADA).json()["cash"],
        api.get(f"{V1}/contracts/{id}/").json()["earned"],
        api.get(f"{V1}/contracts/").json()["results"][0]["earned"],
        json.loads(support.command("career", "Ada", "--format=json"))["cash"],
        client.get(f"/contracts/{id}/").context["deal"].earned,
        client.get("/sponsors/acme/").context["deals"][0].earned,
        client.get("/duellists/ada/").context["profile"].ledgers.balances["cash"],
    }
    [figure] = set(map(int, figures))
    return figure


def test_income_runs_to_the_latest_duel_or_entry(api, client, organizer, contract):
    client.force_login(organizer)
    duel = {"club": "tin-town", "name": "Late", "played_on": "2036-09-05"}
    made = api.post(f"{V1}/duels/", duel | {"sheet": [{"name": "Ada", "place": 1}]})
    assert made.status_code == 201
    assert earned_everywhere(api, client, contract) == 8000
    api.post(f"{V1}/contracts/{contract}/trips/", {"day": "2036-10-01"})
    assert earned_everywhere(api, client, contract) == 9000
    api.post(f"{ADA}incidents/", {"story": "Ambush", "kills": 1, "day": "2036-11-01"})
    assert earned_everywhere(api, client, contract) == 10_000
    assert api.get(f"{ADA}?on=2036-02-01").json()["cash"] == 1000


def test_income_runs_to_today_if_that_is_later(api, contract, monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda **zone: date(2038, 1, 1))
    assert api.get(ADA).json()["cash"] == 24_000


def test_a_date_that_is_left_out_is_the_careers(api, acme):
    day = api.get(ADA).json()["sponsorship"]["on"]
    made = api.post(f"{V1}/contracts/", {"sponsor": "acme", "duellist": "ada"}).json()
    api.post(route := f"{V1}/contracts/{made['id']}/accept/")
    trip = api.post(route.replace("accept", "trips")).json()["entries"][0]
    ended = api.post(route.replace("accept", "end")).json()
    assert (day[:4], made["starts"], trip["day"], ended["last_day"]) == ("2036", day, day, day)


def test_a_mistyped_end_is_corrected_and_taken_back_by_the_api(api, contract):
    route = f"{V1}/contracts/{contract}"
    api.post(f"{route}/end/", {"day": "2063-03-31", "reason": "Bad press"})
    put_right = api.post(f"{route}/end/", {"day": "2036-03-31"}).json()
    assert (int(put_right["earned"]), put_right["reason"]) == (3000, "Bad press")
    assert api.post(f"{route}/end/").json()["last_day"] == "2036-03-31"
    back = api.post(f"{route}/reinstate/").json()
    assert (back["status"], back["last_day"], verify().faults) == ("running", None, [])


def test_a_mistyped_end_is_corrected_and_taken_back_on_the_pages(api, client, organizer, contract):
    client.force_login(organizer)
    page = f"/contracts/{contract}/"
    client.post(f"{page}end/", {"day": "2036-01-31", "reason": "Bad press"})
    assert all(f"{page}{step}/" in client.get(page).text for step in ("end", "reinstate"))
    shown = client.get(f"{page}end/").context["form"].initial
    assert (shown["day"], shown["reason"]) == (date(2036, 1, 31), "Bad press")
    client.post(f"{page}end/", {"day": "2036-03-31", "reason": "Bad press"})
    assert earned_everywhere(api, client, contract) == 3000
    client.post(f"{page}reinstate/")
    assert client.get(page).context["deal"].status == "running"


def test_a_mistyped_transfer_can_be_redated_and_its_income_goes(api, client, contract):
    found_club(OPERATOR, name="Iron City")
    boss = support.account("boss", is_superuser=True)
    admin, redate = signed_in(boss), f"{ADA}transfer/correct/"
    assert "never transferred" in admin.post(redate, {"day": "2036-10-01"}).text
    admin.post(f"{ADA}transfer/", {"club": "iron-city", "day": "2063-10-01"})
    assert api.get(f"{V1}/contracts/{contract}/").json()["earned"] == "333000"

    assert api.post(redate, {"day": "2036-10-01"}).status_code == 403
    client.force_login(boss)
    assert "/duellists/ada/transfer/correct/" in client.get("/duellists/ada/").text
    client.post("/duellists/ada/transfer/correct/", {"day": "2036-10-01"})
    assert api.get(f"{V1}/contracts/{contract}/").json()["earned"] == "9000"

    admin.post(f"{ADA}transfer/", {"club": "tin-town", "day": "2036-12-01"})
    assert "before the previous transfer" in api.post(redate, {"day": "2036-09-30"}).text
    career = api.post(redate, {"day": "2036-11-01"}).json()
    assert [club["left"] for club in career["former_clubs"]] == ["2036-10-01", "2036-11-01"]
    assert verify().faults == []
