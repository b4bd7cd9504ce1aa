import pytest

from duellists.roster.operations import rename_duellist
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from tests import support

PAGES = ["/", "/championships/spring/", "/duellists/ada/", "/handbook/", "/clubs/tin-town/"]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_answers_304_until_what_it_shows_changes(client, season, path):
    etag = client.get(path)["ETag"]
    assert client.get(path, headers={"If-None-Match": etag}).status_code == 304

    support.run_import("duel,duellist,place\nExtra,Ada,1")
    behind = client.get(path, headers={"If-None-Match": etag})
    assert "behind the latest results" in behind.text
    assert "ETag" not in behind

    summaries.catch_up()
    current = client.get(path, headers={"If-None-Match": etag})
    assert current.status_code == 200
    assert "behind the latest results" not in current.text


def test_another_championships_write_leaves_this_page_cached(client, season):
    etag = client.get("/championships/spring/")["ETag"]
    support.load("duel,duellist\nElsewhere,Di", "Autumn")
    assert client.get("/championships/spring/")["ETag"] == etag
    rebuild()
    assert client.get("/championships/spring/")["ETag"] != etag


@pytest.mark.parametrize("path", [*PAGES, "/duels/spring-1-opener/"])
def test_a_rename_reaches_every_cached_page(client, season, path):
    client.get(path)
    rename_duellist(OPERATOR, duellist=support.duellist("Ada").id, name="Adelaide")
    assert "Adelaide" in client.get(path).text


def test_a_cached_page_holds_nothing_private(client, season, organizer):
    client.force_login(organizer)
    personal = client.get("/championships/spring/")
    assert "Record a duel" in personal.text
    assert "private" in personal["Cache-Control"]
    client.logout()
    assert "Record a duel" not in client.get("/championships/spring/").text
