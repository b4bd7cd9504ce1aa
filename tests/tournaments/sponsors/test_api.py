import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from tests import support
from tests.website.test_api import V1, errors, signed_in
from tournaments.sponsors.contracts.models import Contract

WIN = {"sponsor": "acme", "duel": "spring-1-opener", "duellist": "ada"}


@pytest.fixture
def api(organizer):
    return signed_in(organizer)


def listed(route):
    return APIClient().get(f"{V1}/{route}").json()["results"]


def test_from_a_backing_to_an_ended_contract(api, season):
    made = api.post(f"{V1}/sponsors/", {"club": "tin-town", "name": "Acme"}).json()
    assert made["terms"] == {"income": "0", "trips": 6, "price": 25, "months": None}
    assert api.patch(f"{V1}/sponsors/acme/", made).json() == made
    api.patch(f"{V1}/sponsors/acme/", {"terms": {"income": "10.50"}})
    api.post(f"{V1}/backings/", {"sponsor": "acme", "duel": "spring-1-opener", "option": True})
    [option] = listed("options/?duellist=ada")
    assert option.items() >= (WIN | {"championship": None, "won_on": "2036-03-01"}).items()
    assert listed("options/?duellist=bo") == []

    id = api.post(f"{V1}/options/take/", WIN | {"starts": "2036-03-01"}).json()["id"]
    route = f"{V1}/contracts/{id}/"
    api.post(f"{route}trips/", {"day": "2036-03-02", "where": "Gary"})
    for price in ("99", "10"):
        api.post(f"{route}purchases/", {"day": "2036-03-03", "item": "Tire", "list_price": price})
    read = api.post(f"{route}entries/2/strike/?on=2036-05-01").json()
    assert (read["status"], read["year"]["owed"]) == ("running", 5)
    assert [line["amount"] for line in read["postings"]] == ["-2.5", "10.5", "10.5"]
    api.post(f"{route}end/", {"day": "2036-04-30", "reason": "Bad press"})
    [ended] = listed("contracts/?duellist=ada&on=2040-01-01")
    assert (ended["status"], ended["earned"], ended["reason"]) == ("ended", "21", "Bad press")
    assert listed("options/") == []


def test_a_duellist_is_backed_and_dropped(api, acme):
    backing = {"sponsor": "acme", "duellist": "cy"}
    assert api.post(f"{V1}/backings/", backing).json()["backed"]["slug"] == "cy"
    assert [row["kind"] for row in listed("backings/?duellist=cy")] == ["duellist"]
    assert api.post(f"{V1}/backings/withdraw/", backing).status_code == 204
    assert listed("backings/?duellist=cy") == []


def test_each_side_of_an_offer_has_its_own_powers(api, acme):
    offer = {"sponsor": "acme", "duellist": "cy"}
    bo, cy = (signed_in(support.player(name)) for name in ("Bo", "Cy"))
    assert cy.post(f"{V1}/contracts/", offer).status_code == 403
    route = f"{V1}/contracts/{api.post(f'{V1}/contracts/', offer).json()['id']}/"
    for act in ("accept", "decline", "end", "trips", "entries/1/strike"):
        assert bo.post(f"{route}{act}/").status_code == 403
    assert cy.post(f"{route}end/").status_code == 403
    assert cy.post(f"{route}decline/").json()["status"] == "declined"


def test_a_refusal_names_its_field_and_stores_nothing(api, acme):
    for route, body, field in (
        ("sponsors/", {"club": "tin-town", "name": "ACME"}, "name"),
        (
            "contracts/",
            {"sponsor": "acme", "duellist": "cy", "terms": {"price": 125}},
            "terms.price",
        ),
        ("backings/", {"sponsor": "acme", "club": "tin-town", "option": True}, "option"),
        ("backings/", {"sponsor": "acme", "duel": "nothing"}, "duel"),
        ("backings/", WIN, "non_field_errors"),
        ("options/take/?on=soon", WIN, "on"),
    ):
        assert errors(api.post(f"{V1}/{route}", body)) == (400, [("refused", field)])
    assert not Contract.objects.exists()


def test_a_hidden_name_leaves_what_was_typed_on_a_contract(api, acme, client):
    id = api.post(f"{V1}/options/take/", WIN).json()["id"]
    route, day = f"{V1}/contracts/{id}/", {"day": "2036-03-02"}
    api.post(f"{route}trips/", day | {"where": "Meet Ada"})
    api.post(f"{route}purchases/", day | {"item": "Ada's laser", "list_price": "8"})
    api.post(f"{route}end/", day | {"reason": "Ada was rude"})
    slug = api.post(f"{V1}/duellists/ada/hide/").json()["slug"]
    client.force_login(support.account("boss", is_superuser=True))
    paths = (f"/contracts/{id}/", route, f"{V1}/contracts/", f"{V1}/careers/{slug}/")
    for path in [*(f"{path}?on=2037-01-01" for path in paths), "/admin/eventlog/storedevent/"]:
        assert "Ada" not in client.get(path).text, path
    assert client.get("/admin/eventlog/storedevent/?q=Meet").context["cl"].result_count == 0
    api.post(f"{V1}/duellists/{slug}/show/")
    assert api.get(route).json()["reason"] == "Ada was rude"


def test_offers_options_and_comparisons_find_a_merged_duellist(api, acme, client, organizer):
    for name, slug, into in (("Bo", "bo-2", "bo"), ("Countess", "ada", "countess")):
        api.post(f"{V1}/duellists/", {"club": "tin-town", "name": name, "namesake": True})
        assert api.post(f"{V1}/duellists/{slug}/merge/", {"into": into}).status_code == 200
    client.force_login(organizer)
    offer = {"duellist": "BO", "trips": 6, "price": 25, "starts": "2036-01-01"}
    assert client.post("/sponsors/acme/offer/", offer).status_code == 302
    option = reverse("option", args=["acme", "duel", "spring-1-opener", "ada"])
    assert "Countess has this option" in client.get(option).text
    assert "Countess" in client.get("/handbook/compare/?q=ada").text
