"""Signing up a new name while signed in makes you its player."""

import pytest

from duellists.accounts.deletion import delete_account
from duellists.models.claims import Claim
from tests import support
from tests.tournaments.championships.programmes.conftest import CUP, HEATS
from tests.website.test_api import signed_in

PAGE = "/championships/cup/sign-up/"


@pytest.fixture
def cup(new_cup):
    return new_cup(["Old Hand"], HEATS, phase="open")


@pytest.fixture
def pat(client, db):
    client.force_login(account := support.account("pat"))
    return account


def claims():
    return [(one.duellist.name, one.username, one.approved) for one in Claim.listed()]


def approve(cup, **how):
    [waiting] = cup.get("applications")["results"]
    assert cup.post(f"applications/{waiting['id']}/decide", approve=True, **how).status_code == 204


def test_the_player_is_made_when_the_entry_is_approved(cup, pat, client):
    client.post(PAGE, {"name": "Nell"})
    assert (claims(), cup.get("applications")["results"][0]["player"]) == ([], "pat")
    approve(cup)
    assert claims() == [("Nell", "pat", True)]
    assert "/entrants/nell/cars/" in client.get("/championships/cup/entrants/").text
    support.command("verify")


def test_approving_all_gives_each_name_to_whoever_signed_it_up_first(cup, pat, client):
    sam = signed_in(support.account("sam"))
    client.post(PAGE, {"name": "Nell"})
    for body in ({"name": "nell"}, {"name": "Zed"}, {"name": "Walter", "own": False}):
        cup.ok(sam.post(f"{CUP}/entries/sign-up/", body))
    client.logout()
    client.post(PAGE, {"name": "Ursula", "own": "True"})
    assert [one["player"] for one in cup.get("applications")["results"]] == [
        "pat",
        "sam",
        None,
        None,
    ]
    cup.post("applications/decide", approve=True, through=10**9)
    assert len(cup.statuses()) == 5
    assert claims() == [("Nell", "pat", True), ("Zed", "sam", True)]


@pytest.mark.parametrize(("name", "how"), [("Old Hand", {}), ("Nell", {"duellist": "old-hand"})])
def test_a_duellist_who_exists_is_not_won(cup, pat, client, name, how):
    cup.change("old-hand", status="withdrawn")
    client.post(PAGE, {"name": name})
    approve(cup, **how)
    assert (cup.statuses(), claims()) == ({"Old Hand": "entered"}, [])


@pytest.mark.parametrize(("name", "plays"), [("Zed", True), ("Nell", False), ("Old Hand", False)])
def test_only_one_who_will_be_the_player_is_promised_it(cup, client, name, plays):
    cup.change("old-hand", status="withdrawn")
    client.post(PAGE, {"name": "Nell"})
    client.force_login(support.account("pat"))
    told = client.post(PAGE, {"name": name, "own": "True"}, follow=True).text
    assert ("Home will tell you" in told, "This is me" in told) == (plays, not plays)


def test_an_organizer_plays_only_a_name_that_they_call_their_own(cup, organizer, client):
    client.force_login(organizer)
    assert '<option value="False" selected>' in client.get(PAGE).text
    client.post(PAGE, {"name": "Walter"})
    client.post(PAGE, {"name": "Nell", "own": "True"})
    assert (len(cup.statuses()), claims()) == (3, [("Nell", "olive", True)])


def test_a_sign_up_outlives_its_account_with_no_player(cup, pat, client):
    client.post(PAGE, {"name": "Nell"})
    delete_account(support.caller(pat))
    approve(cup)
    assert ("Nell" in cup.statuses(), claims()) == (True, [])
