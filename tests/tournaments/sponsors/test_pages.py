from datetime import date

import pytest
from django.test import Client
from django.utils import timezone

from eventlog import summaries
from eventlog.errors import Forbidden
from eventlog.operations import OPERATOR
from rules_engine.championship.programmes.programme import Phase
from rules_engine.people.sponsors import Backed
from tests import support
from tests.website.test_api import V1
from tournaments.championships.operations import create_championship
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.operations import answer_offer, offer_contract
from tournaments.sponsors.operations import back, edit_sponsor

OPTION = "/sponsors/acme/options/duel/spring-1-opener/ada/"
TERMS = {"income": "250", "trips": 6, "price": 25}


@pytest.fixture
def office(organizer):
    client = Client()
    client.force_login(organizer)
    return client


def test_a_contract_is_run_from_the_pages(office, client, season):
    office.post("/clubs/tin-town/sponsors/new/", {"name": "Zoë's Guns", **TERMS})
    assert "/sponsors/zoes-guns/" in client.get("/search/?q=zoe").text
    listed = support.markup(client.get("/sponsors/").text)
    assert "$250 a month, 6 trips a year, equipment at 25% of list" in listed
    offer = {"duellist": "Nobody", "starts": "2036-01-31", **TERMS}
    assert "no duellist called" in office.post("/sponsors/zoes-guns/offer/", offer).text
    page = office.post("/sponsors/zoes-guns/offer/", offer | {"duellist": "cy"}).url
    assert (
        "yet to answer"
        in office.post("/sponsors/zoes-guns/offer/", offer | {"duellist": "Cy"}).text
    )

    client.force_login(support.player("Cy"))
    client.post(f"{page}accept/")
    for _ in range(2):
        client.post(f"{page}trip/", {"day": "2036-02-10"})
    assert f'action="{page}entries/2/strike/' in client.get(page).text
    client.post(f"{page}entries/2/strike/")
    client.post(f"{page}purchase/", {"day": "2036-04-01", "item": "Laser", "list_price": "8000"})
    shown = client.get(f"{page}?on=2036-04-01")
    assert "5 trips still owed" in shown.text
    assert (shown.context["deal"].earned, shown.context["deal"].spent) == (500, 2000)
    assert client.get(f"{page}end/").status_code == 403
    office.post(f"{page}end/", {"day": "2036-04-01"})
    assert "No reason was given" in client.get(page).text
    assert client.get("/sponsors/zoes-guns/?on=2050-01-01").context["deals"][0].earned == 500
    assert [client.get(f"{page}?on={on}").status_code for on in ("soon", "9999-12-31")] == [400] * 2


@pytest.mark.parametrize(("button", "accepted"), [({}, True), ({"decline": ""}, False)])
def test_a_double_click_answers_an_option_once(office, acme, button, accepted):
    assert "for winning Opener" in office.get(OPTION).text
    typed = {"starts": "2036-03-01", "version": acme.version, "command": "click", **button}
    assert office.post(OPTION, typed).url == office.post(OPTION, typed).url
    assert Contract.objects.get().accepted is accepted
    assert office.get(OPTION).status_code == 404


@pytest.mark.parametrize(
    ("kind", "slug"),
    [("club", "tin-town"), ("championship", "spring"), ("duel", "spring-2-closer")],
)
def test_a_backing_reaches_the_cached_page(office, client, acme, kind, slug):
    page, form = f"/{kind}s/{slug}/", f"/backings/{kind}/{slug}/"
    assert "Sponsored by" not in client.get(page).text
    assert form in office.get(page).text
    office.post(form, {"sponsor": acme.id})
    assert "Sponsored by" in client.get(page).text
    edit_sponsor(OPERATOR, sponsor=acme.id, name="Apex")
    assert "Apex" in client.get(page).text
    office.post(f"{form}acme/withdraw/")
    assert "Sponsored by" not in client.get(page).text


def test_a_draft_is_backed_in_private(office, client, acme):
    draft = create_championship(OPERATOR, club=acme.club_id, name="Secret", phase=Phase.DRAFT)
    back(OPERATOR, sponsor=acme.id, kind=Backed.CHAMPIONSHIP, target=draft, option=True)
    assert "Secret" in office.get("/sponsors/acme/").text
    client.force_login(support.account("stranger"))
    for page in ("/sponsors/acme/", f"{V1}/backings/", f"{V1}/options/"):
        assert "secret" not in client.get(page).text.lower()
    assert client.get("/backings/championship/secret/").status_code == 404


def test_backing_needs_an_organizer_of_both_clubs(acme, organizer, client):
    rival = support.account("rival")
    club = support.found_club(support.caller(rival), name="Iron City")
    backing = {"sponsor": acme.id, "kind": Backed.CLUB, "target": club}
    for account in (organizer, rival):
        with pytest.raises(Forbidden):
            back(support.caller(account), **backing)
    back(OPERATOR, **backing)
    client.force_login(rival)
    client.post("/backings/club/iron-city/acme/withdraw/")
    assert "Sponsored by" not in client.get("/clubs/iron-city/").text
    for page in (
        "/sponsors/acme/edit/",
        "/sponsors/acme/offer/",
        "/backings/duellist/ada/",
        OPTION,
    ):
        assert client.get(page).status_code == 403


def test_a_cached_page_pays_the_income_overnight(client, acme, monkeypatch):
    cy = support.duellist("Cy").id
    id = offer_contract(OPERATOR, sponsor=acme.id, duellist=cy, starts=date(2037, 1, 1))
    answer_offer(OPERATOR, contract=id, accept=True)
    summaries.catch_up()
    for today, paid in ((date(2037, 1, 31), False), (date(2037, 2, 1), True)):
        monkeypatch.setattr(timezone, "localdate", lambda today=today: today)
        page = client.get(f"/contracts/{id}/")
        assert ("ETag" in page, "Month 1 of" in page.text) == (True, paid)
