"""Feeds and shared pages of a duel at full depth, where some viewers see secrets."""

import pytest
from django.core.cache import cache
from django.test import Client

from eventlog import summaries
from tests import support
from tests.listening import browser_of, listening, soup
from tests.website.arena.conftest import LIVE, PAGE
from tests.website.arena.test_secrecy import ADAS, BOS

pytestmark = pytest.mark.usefixtures("told")
SHARED = [
    *(f"{PAGE}/{page}" for page in ("", "arena/", "plays/", "replay/", "projector/", "paper/")),
    "/championships/spring/",
]


@pytest.fixture
def viewers(organizer):
    """Cy fought in another duel of the championship, and so may protest this one."""
    support.load("duel,duellist,place\nEarlier,Cy,1")
    accounts = {"fan": support.account("fan"), "other fan": support.account("other")}
    accounts |= {name: support.player(name) for name in ("Ada", "Bo", "Cy")}
    summaries.catch_up()
    found = {name: browser_of(account) for name, account in accounts.items()}
    return found | {"organizer": browser_of(organizer), "visitor": Client()}


def test_no_feed_carries_a_secret_whoever_opens_it(viewers, room):
    for client in viewers.values():
        for path in ("events/", "arena/events/", "projector/events/", "notices/"):
            room.listen(client, f"{PAGE}/{path}")
        room.listen(client, f"{LIVE}/events/")
    sent = str(room.step())
    assert "Latest first" in sent
    assert [secret for secret in (*ADAS, *BOS, "Ram damage") if secret in sent] == []


def test_those_who_see_more_fetch_their_own_arena_and_the_rest_are_sent_it(viewers, room):
    addresses = {
        name: listening(one, f"{PAGE}/arena/")["data-address"] for name, one in viewers.items()
    }
    told_only = {name for name, address in addresses.items() if address.endswith("/notices/")}
    assert told_only == {"Ada", "Bo", "organizer"}
    room.listen(viewers["fan"], addresses["fan"])
    page = soup(viewers["fan"].get(f"{PAGE}/arena/").text)
    assert soup(room.step()[0]["parts"]).find(id="stands") == page.find(id="stands")


@pytest.mark.parametrize("path", SHARED)
def test_a_shared_page_is_what_each_would_have_been_drawn(viewers, path):
    alone = {}
    for name, client in viewers.items():
        cache.clear()
        alone[name] = client.get(path).text
    cache.clear()
    pages = {name: client.get(path) for name, client in viewers.items()}
    assert {name: page.text for name, page in pages.items()} == alone
    # The test client keeps a context only if a template was drawn.
    assert (pages["other fan"].context, "private" in pages["other fan"]["Cache-Control"]) == (
        None,
        True,
    )
    assert pages["organizer"].context is not None
    assert soup(alone["fan"]).main == soup(alone["visitor"]).main


def test_a_message_for_one_account_is_never_shared(viewers):
    viewers["other fan"].get(f"{PAGE}/")
    session = viewers["fan"].session
    session["_messages"] = '[["__json_message", 0, 25, "Only for you"]]'
    session.save()
    shown = ["Only for you" in viewers[name].get(f"{PAGE}/").text for name in ("fan", "other fan")]
    assert shown == [True, False]
