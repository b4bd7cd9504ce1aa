"""Tin Town has Ada. Iron City knows her as Ida."""

from datetime import date
from functools import partial

import pytest

from duellists.charters.operations import suspend_club
from duellists.roster.merge_requests import merges_to_answer
from duellists.roster.operations import transfer_duellist
from eventlog.errors import NotFound
from eventlog.operations import OPERATOR
from tests import support
from tests.tournaments.careers.identity.conftest import ok
from tests.tournaments.championships.programmes.conftest import refusal, sheet
from tests.website.test_api import V1, signed_in
from tournaments.careers.identity.operations import accept_merge, undo_merge, withdraw_merge


@pytest.fixture
def rival(club):
    support.load(support.SEASON, rule=support.RULE)
    account = support.account("rival")
    support.found_club(support.caller(account), name="Iron City")
    ok(signed_in(account).post(f"{V1}/duellists/", {"club": "iron-city", "name": "Ida"}))
    return account


@pytest.fixture
def theirs(rival):
    return signed_in(rival)


def ask(api, slug="ida", into="ada"):
    return api.post(f"{V1}/duellists/{slug}/merge/", {"into": into})


def answer(api, asked, word):
    return api.post(f"{V1}/merge-requests/{asked['id']}/{word}/")


def listed(api):
    return ok(api.get(f"{V1}/merge-requests/"))["results"]


def is_merged():
    return bool(support.duellist("Ida").merged_into)


def test_one_club_asks_and_only_the_other_can_agree(api, theirs, organizer, rival):
    reply = ask(api)
    asked = reply.json()
    assert (reply.status_code, is_merged()) == (202, False)
    assert asked == {
        "id": asked["id"],
        "duellist": {"slug": "ida", "name": "Ida"},
        "into": {"slug": "ada", "name": "Ada"},
        "asked_by": "tin-town",
        "asked_of": "iron-city",
        "declined": False,
    }
    position = support.position()
    assert (ask(api).json(), support.position()) == (asked, position)
    assert listed(api) == listed(theirs) == [asked]
    assert listed(signed_in(support.account("stranger"))) == []
    assert [merges_to_answer(support.caller(who)).count() for who in (organizer, rival)] == [0, 1]
    assert answer(api, asked, "accept").status_code == 403
    assert answer(theirs, asked, "withdraw").status_code == 403
    assert ok(answer(theirs, asked, "accept"))["slug"] == "ada"
    assert (is_merged(), listed(api)) == (True, [])
    support.command("verify")


def test_either_club_can_undo_it_and_must_then_ask_again(api, theirs):
    for undoing in (api, theirs):
        assert ask(theirs).status_code == 202
        # Asking for what the other club has asked for is agreeing.
        assert ask(api).status_code == 200
        ok(undoing.post(f"{V1}/duellists/ida/unmerge/"))
        assert (is_merged(), listed(api)) == (False, [])


def test_the_club_that_asked_sees_that_it_was_declined(api, theirs):
    asked = ask(api).json()
    assert answer(theirs, asked, "decline").status_code == 204
    assert (listed(api), listed(theirs)) == ([asked | {"declined": True}], [])
    assert answer(theirs, asked, "accept").status_code == 404
    assert ask(api).json() == asked
    assert answer(api, asked, "withdraw").status_code == 204
    assert "withdrawn" in answer(theirs, asked, "accept").text
    assert (is_merged(), listed(api)) == (False, [])


def test_a_merge_is_checked_when_it_is_asked_for_and_again_when_it_is_agreed(api, theirs):
    asked = ask(api).json()
    ok(
        api.post(
            f"{V1}/duels/", {"club": "tin-town", "name": "X", "sheet": sheet(["Ada", "[ida]"])}
        )
    )
    assert "met in a duel" in refusal(answer(theirs, asked, "accept"))
    assert "met in a duel" in refusal(ask(theirs, "ada", "ida"))


def test_a_request_lapses_when_a_profile_leaves_the_club_that_asked(api, theirs, organizer):
    asked = ask(api).json()
    third = support.found_club(support.caller(organizer), name="Third")
    transfer_duellist(
        OPERATOR, duellist=support.duellist("Ada").id, club=third, day=date(2036, 1, 1)
    )
    assert (listed(theirs), answer(theirs, asked, "accept").status_code) == ([], 404)


def test_it_is_asked_answered_and_undone_in_the_pages(client, organizer, rival):
    client.force_login(rival)
    form = {"duellist": "Ada", "keep_other": "on"}
    page = client.post("/duellists/ida/identity/", form, follow=True)
    assert "Tin Town has been asked to agree" in page.text
    assert "/withdraw/" in page.text
    client.force_login(organizer)
    assert "Iron City asks to merge Ida into Ada" in client.get("/duellists/ada/identity/").text
    [asked] = merges_to_answer(support.caller(organizer))
    assert f"/merges/{asked.key}/accept/" in client.get("/merges/").text
    client.post(f"/merges/{asked.key}/accept/")
    assert is_merged()
    client.force_login(rival)
    assert "/duellists/ida/identity/unmerge/" in client.get("/merges/").text
    page = client.post("/duellists/ida/identity/unmerge/", follow=True)
    assert "Ida has a profile of its own again" in page.text
    assert not is_merged()


@pytest.mark.postgresql
@pytest.mark.usefixtures("committing")
def test_of_an_agreement_and_a_withdrawal_at_one_moment_only_one_counts(api, organizer, rival):
    for _ in range(5):
        key = ask(api).json()["id"]
        agreed, withdrawn = support.together(
            partial(accept_merge, support.caller(rival), request=key),
            partial(withdraw_merge, support.caller(organizer), request=key),
        )
        assert isinstance(withdrawn if is_merged() else agreed, NotFound)
        assert isinstance(agreed if is_merged() else withdrawn, str)
        undo_merge(OPERATOR, duellist=support.duellist("Ida").id)


def test_a_suspended_club_cannot_ask(theirs):
    suspend_club(OPERATOR, club=support.duellist("Ida").club_id)
    for pair in (("ida", "ada"), ("ada", "ida")):
        assert "This club is suspended" in refusal(ask(theirs, *pair))
