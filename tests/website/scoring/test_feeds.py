"""What the feeds of a duel scored by plays, and of its standings, send and to whom."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from duellists.charters.operations import approve_club
from duellists.clubs import operations as clubs
from duellists.models.accounts import Token
from duellists.models.clubs import Club
from eventlog import summaries
from eventlog.operations import OPERATOR
from rules_engine.people.clubs import Role
from tests import support
from tests.listening import ENDED, browser_of, listening, soup
from tests.website.scoring.conftest import LIVE, play, tap
from tests.website.test_api import signed_in
from tournaments.careers.identity.operations import hide_name
from tournaments.duels.scoring.models import ScoringPass
from website.watching import feeds

PAGE = "/duels/spring-final"
pytestmark = pytest.mark.usefixtures("final")


def test_the_api_sends_what_its_route_answers_and_only_when_that_changes(api, room):
    listener = room.listen(APIClient(), f"{LIVE}/events/")
    assert room.step() == [api.get(f"{LIVE}/").json()]
    support.load("duel,duellist\nElsewhere,Di", "Autumn")
    assert room.step() == [None]
    tap(api, 1, "ada", "hit", "bo")
    assert (room.step(), listener.message.id) == ([api.get(f"{LIVE}/").json()], 6)


def test_a_play_is_drawn_once_for_visitors_and_accounts_alike(api, room, monkeypatch):
    for client in (Client(), Client(), browser_of(support.account("fan"))):
        room.listen(client, listening(client, f"{PAGE}/")["data-address"])
    room.step()
    drawn, render = [], feeds.render_to_string
    monkeypatch.setattr(feeds, "render_to_string", lambda *args: drawn.append(1) or render(*args))
    tap(api, 1, "ada", "hit", "bo")
    assert ["Ada hits Bo." in sent["parts"] for sent in room.step()] == [True] * 3
    assert drawn == [1]


@pytest.mark.parametrize("path", [f"{PAGE}/", f"{PAGE}/projector/"])
def test_a_page_that_takes_each_part_equals_one_that_is_fetched(api, client, room, path):
    page = soup(client.get(path).text)
    marker = page.find(id="listening")
    room.listen(client, marker["data-address"])
    for body in (
        play("ada", "shot", turn=1),
        play("Di", "enter", turn=1),
        play("ada", "mobility_kill", "bo", turn=2),
        play("cy", "kill", "bo", turn=5),
        play("cy", "driver_kill", "bo", turn=4),
    ):
        assert api.post(f"{LIVE}/plays/", body).status_code == 201
        [sent] = room.step()
        assert sent["basis"] == marker["data-basis"]
        for part in soup(sent["parts"]).find_all(recursive=False):
            page.find(id=part["id"]).replace_with(part)
        marker["data-version"] = str(api.get(f"{LIVE}/").json()["version"])
        assert page.prettify() == soup(client.get(path).text).prettify()


@pytest.mark.parametrize(
    "change",
    [
        lambda api: api.delete(f"{LIVE}/plays/6/"),
        lambda api: api.post(f"{LIVE}/close/", {}),
        lambda api: api.patch(f"{LIVE}/", {"arena": "The Pit"}),
        lambda api: api.patch("/api/v1/championships/spring/", {"about": "Bring a pencil"}),
        lambda api: support.official(Club.objects.get(), "scorer"),
    ],
    ids=["undo", "close", "heading", "championship", "club"],
)
def test_any_other_change_has_the_page_fetched_again(api, client, room, change):
    tap(api, 1, "ada", "hit", "bo")
    before = listening(client, f"{PAGE}/")
    room.listen(client, before["data-address"])
    room.step()
    change(api)
    summaries.catch_up()
    [sent] = room.step()
    assert before["data-basis"] != sent["basis"] == listening(client, f"{PAGE}/")["data-basis"]


def test_an_official_is_only_told_to_fetch_their_own_page(api, organizer, room):
    official = browser_of(organizer)
    listener = room.listen(official, listening(official, f"{PAGE}/")["data-address"])
    tap(api, 1, "ada", "hit", "bo")
    assert (room.step()[0]["parts"], listener.message.id) == ("", 6)


def test_a_name_that_is_hidden_leaves_every_open_feed(api, client, room):
    tap(api, 1, "ada", "hit", "bo", device="Ada's phone")
    for path in (f"{LIVE}/events/", f"{PAGE}/events/", f"{PAGE}/projector/events/"):
        room.listen(client, path)
    assert ["Ada" in str(sent) for sent in room.step()] == [True] * 3
    hide_name(OPERATOR, duellist=support.duellist("Ada").id)
    room.listen(client, f"{PAGE}/events/")
    assert [("Ada" in str(sent), "Bo" in str(sent)) for sent in room.step()] == [(False, True)] * 4


def test_standings_are_announced_once_they_are_current(api, client, room):
    before = listening(client, "/championships/spring/")
    listener = room.listen(client, before["data-address"])
    room.step()
    assert listener.message.id == int(before["data-version"])
    tap(api, 1, "ada", "kill", "bo")
    api.post(f"{LIVE}/close/", {})
    assert room.step() == [None]
    summaries.catch_up()
    assert room.step() == [{"basis": before["data-basis"], "parts": ""}]
    after = listening(client, "/championships/spring/")
    assert int(before["data-version"]) < listener.message.id == int(after["data-version"])


def test_a_duel_that_is_removed_or_cannot_be_drawn_ends_only_its_own_feeds(
    api, client, room, monkeypatch
):
    for name in ("Mistake", "Broken"):
        entrants = [{"name": f"{name} {seat}"} for seat in "AB"]
        api.post(
            "/api/v1/live/",
            {"club": "tin-town", "name": name, "scale": "kills", "entrants": entrants},
        )
    for slug in ("mistake", "broken", "spring-final"):
        room.listen(client, f"/duels/{slug}/events/")
    assert api.delete("/api/v1/duels/mistake/").status_code == 204
    around = feeds.streams_around
    monkeypatch.setattr(
        feeds, "streams_around", lambda duel: 1 / 0 if duel.name == "Broken" else around(duel)
    )
    assert [sent == ENDED for sent in room.step()] == [True, True, False]


def test_a_sheet_has_no_feed_and_a_full_server_says_so(client, settings):
    refused = client.get("/api/v1/live/spring-1-opener/events/")
    assert (refused.status_code, "recorded as a sheet" in refused.text) == (404, True)
    settings.MOST_LISTENERS = 0
    full = client.get(f"{LIVE}/events/", headers={"Accept": "text/event-stream"})
    assert (full.status_code, "Retry-After" in full) == (503, True)
    assert "Too many people" in full.json()["errors"][0]["detail"]


class TestRoles:
    """A scorer listens by session, by token and by a pass that they issued."""

    @pytest.fixture
    def scorer(self, organizer):
        club = Club.objects.get(id=clubs.found_club(support.caller(organizer), name="Unheard"))
        assert not club.approved
        entrants = [{"name": "Eli"}, {"name": "Flo"}]
        start = {"club": club.slug, "name": "Secret", "scale": "kills", "entrants": entrants}
        signed_in(organizer).post("/api/v1/live/", start)
        return support.official(club, "scorer")

    @pytest.fixture
    def session(self, scorer, room):
        session, api = browser_of(scorer), signed_in(scorer)
        secret = api.post("/api/v1/live/secret/passes/", {}).json()["secret"]
        room.listen(session, "/duels/secret/console/events/")
        room.listen(api, "/api/v1/live/secret/events/")
        room.listen(Client(), f"/score/{secret}/events/")
        assert [sent["version"] for sent in room.step()] == [4] * 3
        return session

    @staticmethod
    def after_a_play(api, room):
        assert api.post("/api/v1/live/secret/plays/", play("eli", "kill", "flo")).status_code == 201
        return [sent == ENDED for sent in room.step()]

    @staticmethod
    def revoke(scorer):
        club = Club.objects.get(name="Unheard").id
        clubs.revoke_role(OPERATOR, club=club, account=scorer.pk, role=Role.SCORER)

    def test_no_play_of_a_private_duel_follows_a_revoked_role(self, api, scorer, session, room):
        self.revoke(scorer)
        assert self.after_a_play(api, room) == [True] * 3

    def test_nor_a_sign_out(self, api, session, room):
        session.logout()
        assert self.after_a_play(api, room) == [True, False, False]

    def test_nor_a_revoked_token(self, api, scorer, session, room):
        Token.objects.filter(account=scorer).delete()
        assert self.after_a_play(api, room) == [False, True, False]

    def test_nor_a_lapsed_pass(self, api, session, room):
        ScoringPass.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
        assert self.after_a_play(api, room) == [False, False, True]

    def test_a_revoked_role_ends_even_a_quiet_public_feed(self, scorer, session, room, settings):
        approve_club(OPERATOR, club=Club.objects.get(name="Unheard").id)
        room.listen(Client(), "/duels/secret/events/")
        settings.ROLE_CHECK_SECONDS = 0
        assert ENDED not in room.step()
        self.revoke(scorer)
        assert [sent == ENDED for sent in room.step()] == [True, True, True, False]
