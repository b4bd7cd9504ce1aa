"""Removing and restoring from the pages and the API."""

from datetime import date

import pytest
from django.test import Client

from duellists.clubs.operations import found_club
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from duellists.roster.operations import register_duellist, transfer_duellist
from eventlog import summaries
from eventlog.operations import OPERATOR
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests import support
from tournaments.careers.identity.operations import hide_name
from tournaments.championships.entries.models import Application
from tournaments.championships.operations import create_championship
from tournaments.duels.operations import correct_duel, record_duel, remove_duel
from tournaments.removals.operations import remove_thing, restore_thing
from tournaments.results.models.duels import Duel


@pytest.fixture
def own(client, organizer):
    client.force_login(organizer)
    return client


def removed(client):
    return client.get("/api/v1/removed/").json()["results"]


def test_a_test_club_goes_and_comes_back_in_one_step(own, club, cup):
    assert "/clubs/tin-town/remove/" in own.get("/clubs/tin-town/edit/").text
    assert "1 championship, 3 duellists" in own.get("/clubs/tin-town/remove/").text
    for _ in range(2):
        listing = own.post("/clubs/tin-town/remove/", {"version": club.version}, follow=True)
        assert f"/removed/{club.id}/restore/" in listing.text
    for path in ("/clubs/tin-town/", "/championships/cup/", "/duellists/di/"):
        assert Client().get(path).status_code == 404
    assert "Tin Town" not in Client().get("/clubs/").text
    assert [(row["name"], row["along"], row["removed_by"]) for row in removed(own)] == [
        ("Tin Town", {"championship": 1, "duellist": 3}, "olive")
    ]
    assert own.post(f"/removed/{club.id}/restore/").url == "/clubs/tin-town/"
    assert "BUY CHEAP PILLS" in Client().get("/championships/cup/entrants/").text


def test_the_page_and_the_api_say_what_stands_in_the_way(own, season):
    page = own.get("/championships/spring/remove/").text
    assert "Spring has duels" in page
    assert "Remove championship" not in page
    answer = own.delete("/api/v1/clubs/tin-town/")
    assert (answer.status_code, "Tin Town has duels" in answer.text) == (400, True)


def test_a_retried_delete_gets_its_first_answer(own, club):
    key = {"Idempotency-Key": "once"}
    assert [own.delete("/api/v1/clubs/tin-town/", headers=key).status_code for _ in "ab"] == [
        204
    ] * 2
    assert own.delete("/api/v1/clubs/tin-town/").status_code == 404
    assert own.post(f"/api/v1/removed/{club.id}/restore/").status_code == 204
    assert own.get("/api/v1/clubs/tin-town/").status_code == 200


def test_a_stranger_learns_nothing_of_an_unapproved_club(own):
    founder = support.caller(support.account("rex"))
    id = found_club(founder, name="Secret")
    assert own.delete("/api/v1/clubs/secret/").status_code == 404
    assert own.post("/clubs/new/", {"name": "Secret"}).status_code == 302
    remove_thing(founder, kind="club", slug="secret")
    assert removed(own) == []
    assert own.post(f"/removed/{id}/restore/").status_code == 404


def test_a_junk_entry_leaves_no_trace_and_cannot_sign_up_until_it_is_restored(own, cup):
    junk, visitor = support.duellist("BUY CHEAP PILLS"), Client()
    own.post("/championships/cup/entrants/act/", {"do": f"withdraw {junk.id}"})
    path = "/championships/cup/entrants/buy-cheap-pills/remove/"
    assert path in own.get("/championships/cup/entrants/").text
    assert [own.post(path).status_code for _ in range(2)] == [302, 302]
    summaries.catch_up()
    for page in ("championships/cup/entrants/", "championships/cup/", "clubs/tin-town/"):
        assert "PILLS" not in visitor.get(f"/{page}").text
    assert "PILLS" not in visitor.get("/search/?q=cheap").text
    for name in ("BUY CHEAP PILLS", "buy-cheap pills!"):
        answer = visitor.post("/championships/cup/sign-up/", {"name": name})
        assert "That name cannot be entered here" in answer.text
    assert not Application.objects.exists()
    [entry] = removed(own)
    assert (entry["kind"], entry["name"], entry["championship"]) == ("entry", junk.name, "Cup")
    assert "withdrawn" in own.post(f"/removed/{entry['id']}/restore/", follow=True).text
    visitor.post("/championships/cup/sign-up/", {"name": junk.name})
    assert Application.objects.get().name == junk.name


def test_a_member_can_be_kept_and_entered_again(own, cup):
    entries = "/api/v1/championships/cup/entries/"
    assert own.delete(f"{entries}di/?keep_duellist=true").status_code == 204
    assert Duellist.objects.filter(name="Di").exists()
    assert own.post(f"{entries}sign-up/", {"name": "Di"}, "application/json").status_code == 400
    assert own.post(entries, {"names": ["Di"]}, "application/json").status_code == 201
    assert removed(own) == []


def test_a_hidden_name_shows_in_no_tombstone_and_stays_blanked(own, club):
    zoe = register_duellist(OPERATOR, club=club.id, name="Zoe Quarrel")
    for name in ("Zoe Quarrel Memorial", "Zoe Quarrel Cup"):
        create_championship(OPERATOR, club=club.id, name=name)
    hide_name(OPERATOR, duellist=zoe)
    remove_thing(OPERATOR, kind="duellist", slug=Duellist.objects.get().slug)
    remove_thing(OPERATOR, kind="championship", slug="zoe-quarrel-cup")
    for path in ("/removed/", "/api/v1/removed/", "/clubs/tin-town/"):
        shown = own.get(path).text
        assert ("[hidden]" in shown, "quarrel" in shown.lower()) == (True, False), path
    for row in removed(own):
        back = own.post(f"/removed/{row['id']}/restore/", follow=True)
        assert (back.status_code, "quarrel" in back.text.lower()) == (200, False)


def test_a_refusal_gives_away_no_hidden_name(own, club):
    heading, lines = Heading("Zoe Quarrel's Farewell"), [SheetLine("Zoe Quarrel"), SheetLine("Ada")]
    cup = create_championship(OPERATOR, club=club.id, name="Zoe Quarrel Cup")
    record_duel(OPERATOR, club=club.id, championship=cup, heading=heading, lines=lines)
    hide_name(OPERATOR, duellist=support.duellist("Zoe Quarrel").id)
    for path in ("clubs/tin-town", f"championships/hidden-{cup}", "duellists/ada"):
        for shown in (own.get(f"/{path}/remove/").text, own.delete(f"/api/v1/{path}/").text):
            assert ("Farewell" in shown, "quarrel" in shown.lower()) == (True, False), path


def test_older_records_stand_without_the_name_of_whoever_was_removed(own, club, season):
    def nameless(*paths):
        for path in paths:
            shown = own.get(path).getvalue().decode()
            assert ("Removed duellist" in shown, "Typo" in shown) == (True, False), path

    heading, lines = Heading("Extra", "3"), [SheetLine("Typo", 1), SheetLine("Ada", 2)]
    id = record_duel(OPERATOR, club=club.id, championship=season.id, heading=heading, lines=lines)
    then, slug = support.position(), Duel.objects.get(id=id).slug
    remove_duel(OPERATOR, slug=slug)
    remove_thing(OPERATOR, kind="duellist", slug="typo")
    past = ("", "results.csv", "standings.csv", "lines.csv")
    nameless(
        f"/api/v1/championships/spring/standings/?as_of={then}",
        *(f"/championships/spring/{page}?as_of={then}" for page in past),
    )
    restore_thing(OPERATOR, id=id)
    correct_duel(OPERATOR, duel=id, heading=heading, lines=[SheetLine("Bo", 1), lines[1]])
    remove_thing(OPERATOR, kind="duellist", slug="typo")
    nameless(
        f"/duels/{slug}/",
        f"/duels/{slug}/sheet.csv?as_of={then}",
        f"/api/v1/duels/{slug}/replay/?version=2",
    )


def test_pages_stand_while_the_tables_are_behind(own, season):
    for duel in Duel.objects.all():
        remove_duel(OPERATOR, slug=duel.slug)
    remove_thing(OPERATOR, kind="duellist", slug="bo")
    for path in ("", "championships/", "championships/spring/", "clubs/tin-town/", "handbook/"):
        page = own.get(f"/{path}")
        assert (page.status_code, "/bo/" in page.text) == (200, False), path
    for path in ("leaders", "records", "annuals/2036"):
        assert own.get(f"/api/v1/handbook/{path}/").status_code == 200


def test_a_duellist_outlasts_the_club_that_it_left(own, club):
    other = support.found_club(OPERATOR, name="Rust")
    ada = register_duellist(OPERATOR, club=club.id, name="Ada")
    transfer_duellist(OPERATOR, duellist=ada, club=other, day=date(2036, 1, 1))
    own.delete("/api/v1/clubs/tin-town/")
    for path in ("/duellists/ada/", "/api/v1/careers/ada/"):
        page = Client().get(path)
        assert (page.status_code, "Tin Town" in page.text) == (200, False)


def test_a_second_club_of_one_name_is_asked_about(own, club):
    assert 'type="checkbox"' not in own.get("/clubs/new/").text
    asked = own.post("/clubs/new/", {"name": "tin  town"}).text
    assert "There is already a club called Tin Town" in asked
    assert ('type="checkbox"' in asked, Club.objects.count()) == (True, 1)
    assert own.post("/clubs/new/", {"name": "tin town", "namesake": "on"}).status_code == 302
    made = own.post("/api/v1/clubs/", {"name": "Rust"}, "application/json").json()
    assert made["namesakes"] == []
    renamed = own.post("/clubs/rust/edit/", {"name": "Tin Town", "version": made["version"]})
    assert "There is already a club called Tin Town" in renamed.text
    third = own.post("/api/v1/clubs/", {"name": "Tin Town"}, "application/json")
    assert [one["slug"] for one in third.json()["namesakes"]] == ["tin-town", "tin-town-2"]
