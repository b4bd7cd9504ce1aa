import re

import pytest

from eventlog.verifying import verify
from tests import support
from tests.tournaments.rulings.conftest import DESK, KILL, V1, desk, ruling
from tests.website.test_api import signed_in
from tournaments.results.models.rulings import Ruling
from tournaments.rulings.protests.models import Protest

PROTEST = {"duel": "spring-final", "duellist": "bo", "entry": KILL, "grounds": "I had left"}


@pytest.fixture
def bo(final):
    return signed_in(support.player("Bo"))


def test_a_claim_counts_once_an_organizer_approves_and_until_it_ends(client, api, final, organizer):
    fan, rival = support.account("fan"), support.account("rival")
    client.force_login(fan)
    client.post("/duellists/bo/claim/")
    assert "awaits an organizer" in client.get("/duellists/bo/").text
    assert client.get("/duels/spring-final/protest/").status_code == 403
    assert client.post(f"/duellists/bo/claims/{fan.pk}/approve/").status_code == 403

    client.force_login(organizer)
    assert "fan" in client.get("/clubs/tin-town/officials/").text
    client.post(f"/duellists/bo/claims/{fan.pk}/approve/")
    assert signed_in(rival).post(f"{V1}/claims/", {"duellist": "bo"}).status_code == 400
    assert signed_in(fan).post(f"{V1}/protests/", PROTEST).status_code == 201

    api.post(f"{V1}/claims/answer/", {"duellist": "bo", "account": fan.pk, "approved": False})
    assert signed_in(fan).post(f"{V1}/protests/", PROTEST | {"entry": None}).status_code == 403


def test_a_protest_is_upheld_with_its_ruling_once(client, api, bo, final, referee):
    id = bo.post(f"{V1}/protests/", PROTEST).json()["id"]
    assert bo.post(f"{V1}/protests/", PROTEST).status_code == 400
    assert [protest["id"] for protest in api.get(f"{V1}/desk/").json()["protests"]] == [id]
    assert "Ada destroys Bo" in client.get(f"{DESK}/protest/{id}/change/").text
    support.rule_at_desk(client, desk(final, "void-play", f"?entry={KILL}&protest={id}"))

    answer = bo.get(f"{V1}/protests/{id}/").json()
    assert (answer["status"], answer["ruling"]) == ("upheld", 1)
    second = ruling(api, "warned", duel="spring-final", duellist="ada", protest=id)
    assert (second.status_code, Ruling.objects.count()) == (400, 1)
    assert "I had left" not in client.get("/rulings/1/").text


def test_a_protest_is_dismissed_with_a_reason_by_a_referee_alone(client, bo, final, referee):
    id = bo.post(f"{V1}/protests/", PROTEST).json()["id"]
    assert bo.post(f"{V1}/protests/{id}/dismiss/", {"reason": "Mine"}).status_code == 403
    assert client.post(f"{DESK}/protest/{id}/dismiss/", {"reason": " "}).context["form"].errors
    client.post(f"{DESK}/protest/{id}/dismiss/", {"reason": "You had not"})
    client.force_login(support.Account.objects.get(username="plays-bo"))
    assert "You had not" in client.get("/protests/").text
    assert (Protest.objects.get().status, Ruling.objects.count()) == ("dismissed", 0)


def test_a_protest_needs_ones_own_duellist_a_real_play_and_a_ruling_on_that_duel(api, bo):
    assert bo.post(f"{V1}/protests/", PROTEST | {"duellist": "ada"}).status_code == 403
    assert bo.post(f"{V1}/protests/", PROTEST | {"entry": 99}).status_code == 400
    id = bo.post(f"{V1}/protests/", PROTEST).json()["id"]
    assert "another duel" in ruling(api, "duel_voided", duel="spring-1-opener", protest=id).text


def test_a_protest_outlives_a_removed_duel(client, api, bo, referee):
    on_sheet = PROTEST | {"duel": "spring-1-opener", "entry": None}
    id = bo.post(f"{V1}/protests/", on_sheet).json()["id"]
    api.delete(f"{V1}/duels/spring-1-opener/")
    assert "a removed duel" in client.get("/admin/").text
    assert "A removed duel" in client.get(f"{DESK}/protest/{id}/change/").text
    assert api.post(f"{V1}/protests/{id}/dismiss/", {"reason": "Gone"}).json()["duel"] is None


def link(page, words):
    return re.search(rf'href="([^"]+)">{words}<', support.markup(page.text))[1]


def test_scoring_again_upholds_the_protest_in_hand(client, bo, final, referee):
    id = bo.post(f"{V1}/protests/", PROTEST).json()["id"]
    at_desk = desk(final, query=f"?protest={id}")
    again = link(client.get(at_desk), "Score again")
    editor = client.get(again).url
    assert editor == f"/duels/spring-final/scale/?protest={id}"
    assert client.post(link(client.get(editor), "Use another"), {"scale": "tampa"}).url == again

    page = client.get(again)
    assert link(page, "Cancel") == at_desk
    support.rule_at_desk(client, again, scale=page.context["form"]["scale"].value())
    assert (Protest.objects.get().status, Ruling.objects.get().kind) == ("upheld", "rescored")
    assert client.get(again).url == editor


def test_the_protest_stays_in_hand_from_the_championship_back_to_its_duel(
    client, bo, final, referee
):
    query = f"?protest={bo.post(f'{V1}/protests/', PROTEST).json()['id']}"
    page = client.get(desk(final.championship, query=query))
    assert link(page, "Final") == desk(final, query=query)
    assert link(page, "Opener") == desk(support.duel("Opener"))


@pytest.mark.parametrize("scope", [{"duel": "spring-final"}, {"club": "tin-town"}])
def test_a_protest_follows_its_ruling_when_that_is_overturned(client, api, bo, referee, scope):
    def answer():
        protest = bo.get(f"{V1}/protests/{id}/").json()
        return protest["status"], protest["ruling"], protest["overturned_by"]

    id = bo.post(f"{V1}/protests/", PROTEST).json()["id"]
    ruling(api, "warned", duellist="ada", protest=id, **scope)
    ruling(api, "overturned", overturns=1)
    assert answer() == ("overturned", 1, 2)
    assert "/rulings/2/" in client.get(f"{DESK}/protest/{id}/change/").text
    client.force_login(support.Account.objects.get(username="plays-bo"))
    assert "Upheld" not in client.get("/protests/").text
    assert verify().faults == []
    ruling(api, "overturned", overturns=2)
    assert answer() == ("upheld", 1, None)
