import pytest

from duellists.roster.operations import register_duellist
from eventlog.operations import OPERATOR
from tests import support
from tests.website.test_api import V1, signed_in
from tournaments.careers.identity.operations import hide_name
from tournaments.championships.closing import close_championship
from tournaments.changes.change import changes_of
from tournaments.changes.operations import undo_change
from tournaments.imports.models import PastImport
from tournaments.imports.undoing.operations import undo_import
from tournaments.removals.operations import restore_thing
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

SPRING = f"{V1}/championships/spring/"
RENAMED = {"name": "Vernal", "readdress": True}


@pytest.fixture
def api(organizer, season):
    return signed_in(organizer)


def slug_at(api, path):
    return api.get(f"{V1}/{path}/").json().get("slug")


def record(api, name, round):
    duel = {"championship": "spring", "name": name, "round": round, "another": True}
    return api.post(f"{V1}/duels/", duel | {"sheet": [{"name": "Ada", "place": 1}]}).json()


def test_a_moved_duel_keeps_its_old_address_from_any_other_and_takes_it_back(api):
    moved = api.post(f"{V1}/duels/spring-1-opener/move/", {"round": "7"}).json()
    assert moved["slug"] == slug_at(api, "duels/spring-1-opener") == "spring-7-opener"
    assert record(api, "Opener", "1")["slug"] == "spring-1-opener-2"
    assert api.delete(f"{V1}/duels/spring-1-opener-2/").status_code == 204
    back = api.post(f"{V1}/duels/spring-1-opener/move-back/").json()
    assert back["slug"] == slug_at(api, "duels/spring-7-opener") == "spring-1-opener"
    support.command("verify")


def test_a_past_table_offers_the_public_no_download_that_would_be_refused(api, client):
    past = f"/championships/spring/?as_of={support.position()}"
    assert "results.csv" in client.get(past).text
    api.post(f"{V1}/duels/spring-1-opener/move/", {"round": "7"})
    page = client.get(past).text
    assert "results.csv" not in page
    assert "/duels/spring-7-opener/" in page


def test_an_address_that_was_given_away_during_a_removal_stays_with_its_new_duel(api):
    first = api.post(f"{V1}/duels/spring-1-opener/move/", {"round": "7"}).json()
    api.delete(f"{V1}/duels/spring-7-opener/")
    second = record(api, "Opener", "1")
    restore_thing(OPERATOR, id=first["id"])
    assert api.get(f"{V1}/duels/spring-1-opener/").json()["id"] == second["id"]
    assert slug_at(api, "duels/spring-7-opener") == "spring-7-opener"


def test_a_pass_still_scores_at_the_address_that_its_console_has(api):
    entrants = [{"name": "Ada"}, {"name": "Bo"}]
    api.post(
        f"{V1}/live/", {"club": "tin-town", "name": "Late", "scale": "kills", "entrants": entrants}
    )
    secret = api.post(f"{V1}/live/late/passes/", {}).json()["secret"]
    api.post(f"{V1}/duels/late/move/", {"championship": "spring"})
    api.credentials(HTTP_AUTHORIZATION=f"Pass {secret}")
    play = {"play": "kill", "duellist": "ada", "target": "bo"}
    assert api.post(f"{V1}/live/late/plays/", play).status_code == 201


def test_a_championships_address_changes_only_when_asked(api):
    assert api.patch(SPRING, {"name": "Vernal"}).json()["slug"] == "spring"
    assert api.patch(SPRING, {"readdress": True}).json()["slug"] == "vernal"
    assert slug_at(api, "duels/spring-1-opener") == "vernal-1-opener"
    assert api.get(f"{V1}/duels/?championship=spring").json()["count"] == 2


def test_undoing_a_closed_championships_renaming_brings_its_addresses_back(api, season):
    close_championship(OPERATOR, championship=season.id)
    before = sorted(Duel.objects.values_list("slug")), api.get(f"{SPRING}archive/").content
    assert api.patch(SPRING, RENAMED).json()["slug"] == "vernal"
    [change] = changes_of(season.club_id)[:1]
    assert change.sentence == "Olive renamed Spring to Vernal."
    undo_change(OPERATOR, club=season.club_id, change=change.id)
    assert slug_at(api, "championships/vernal") == "spring"
    assert (
        sorted(Duel.objects.values_list("slug")),
        api.get(f"{SPRING}archive/").content,
    ) == before
    support.command("verify")


def test_a_new_address_does_not_keep_an_import_from_being_undone(api):
    api.patch(SPRING, RENAMED)
    api.patch(SPRING, {"name": "Spring", "readdress": True})
    undo_import(OPERATOR, id=PastImport.objects.get().id)
    assert not Championship.objects.exists()


def test_an_old_address_that_spells_a_hidden_name_stops_working_only_in_its_clubs(api, season):
    api.patch(SPRING, {"name": "Jane Doe Trophy", "readdress": True})
    api.patch(SPRING, RENAMED)
    for club, found in (support.found_club(OPERATOR, name="Far"), "vernal"), (season.club_id, None):
        hide_name(OPERATOR, duellist=register_duellist(OPERATOR, club=club, name="Jane Doe"))
        assert slug_at(api, "championships/jane-doe-trophy") == found
    assert slug_at(api, "championships/spring") == "vernal"
