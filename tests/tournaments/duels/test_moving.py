import io

import pytest

from duellists.clubs.operations import grant_role
from eventlog.operations import OPERATOR
from rules_engine.core.errors import Refused
from rules_engine.people.clubs import Role
from rules_engine.people.sponsors import Backed
from rules_engine.vehicles.stock import stock_design
from tests import support
from tests.tournaments.championships.programmes.conftest import HEATS, Cup, refusal, sheet
from tests.tournaments.rulings.conftest import ruling
from tests.website.test_api import V1, signed_in
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.archives.writing import archive_of
from tournaments.championships.closing import close_championship
from tournaments.duels.arena.operations import field_vehicle
from tournaments.duels.moving import Place, move_duel
from tournaments.imports.models import PastImport
from tournaments.imports.undoing.operations import undo_import
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.sponsors.contracts.operations import answer_option
from tournaments.sponsors.models import Backing
from tournaments.sponsors.operations import back, register_sponsor

OPENER = f"{V1}/duels/spring-1-opener"
ONLY_OPENER = [(1, "Ada", "5"), (2, "Bo", "3"), (3, "Cy", "1")]
ONLY_CLOSER = [(1, "Bo", "5"), (2, "Cy", "3"), (3, "Ada", "1")]


@pytest.fixture
def api(organizer):
    return signed_in(organizer)


@pytest.fixture
def autumn(api, season):
    body = {"club": "tin-town", "name": "Autumn", "rule": {"places": [5, 3, 1]}}
    assert api.post(f"{V1}/championships/", body).status_code == 201
    return Championship.objects.get(name="Autumn")


def test_both_tables_follow_a_move_and_past_tables_do_not(api, season, autumn):
    before = support.position()
    assert api.post(f"{OPENER}/move/", {"championship": "autumn"}).json()["round"] == "1"
    moved = support.position()
    assert (support.table(season), support.table(autumn)) == (ONLY_CLOSER, ONLY_OPENER)
    support.command("verify")

    assert api.post(f"{OPENER}/move-back/").json()["championship"] == "spring"
    assert (support.table(season), support.table(autumn)) == (support.SEASON_TABLE, [])
    assert support.table(season, as_of=before) == support.SEASON_TABLE
    assert support.table(autumn, as_of=before) == []
    assert support.table(season, as_of=moved) == ONLY_CLOSER
    assert support.table(autumn, as_of=moved) == ONLY_OPENER
    support.command("verify")


def test_the_page_moves_a_duel_out_and_back(client, organizer, season):
    client.force_login(organizer)
    path = "/duels/spring-1-opener/move/"
    assert path in client.get("/duels/spring-1-opener/").text
    assert "Move it back" not in client.get(path).text
    typed = {"championship": "", "round": "", "duel": "Friendly", "version": 2}
    assert "Friendly is now in no championship." in client.post(path, typed, follow=True).text
    assert support.table(season) == ONLY_CLOSER
    assert client.post(path, typed | {"back": ""}).status_code == 409

    page = client.post(path, typed | {"back": "", "version": 5}, follow=True)
    assert "Opener is now in Spring, Round 1." in page.text
    assert "The duel is moved." in client.get("/duels/spring-1-opener/replay/?version=3").text


def test_a_live_duel_is_scored_on_after_its_move_and_takes_its_rulings(api, autumn):
    body = {"championship": "spring", "name": "Live", "scale": "kills"}
    api.post(f"{V1}/live/", body | {"entrants": [{"name": "Ada"}, {"name": "Bo"}]})
    ruling(api, "warned", duel="spring-live", duellist="bo")
    assert api.post(f"{V1}/duels/spring-live/move/", {"championship": "autumn"}).status_code == 200
    api.post(f"{V1}/live/spring-live/plays/", {"duellist": "ada", "play": "kill", "target": "bo"})
    api.post(f"{V1}/live/spring-live/close/", {})
    assert support.table(autumn) == ONLY_OPENER[:2]
    assert Ruling.objects.get().championship == autumn

    api.post(f"{V1}/championships/autumn/close/")
    archive = api.get(f"{V1}/championships/autumn/archive/").content
    assert [row.name for row in check_archive(io.BytesIO(archive)).standings] == ["Ada", "Bo"]
    assert "Autumn is closed" in refusal(api.post(f"{V1}/duels/spring-live/move-back/"))
    assert "Autumn is closed" in refusal(api.post(f"{OPENER}/move/", {"championship": "autumn"}))


def test_a_move_is_refused_with_its_reason(api, organizer, autumn):
    def refused(**body):
        return refusal(api.post(f"{OPENER}/move/", body))

    support.found_club(support.caller(organizer), name="Rivals")
    api.post(f"{V1}/championships/", {"club": "rivals", "name": "Theirs"})
    api.post(f"{V1}/championships/", {"club": "tin-town", "name": "Plan", "phase": "draft"})
    twin = {"championship": "autumn", "round": "1", "name": "Opener", "sheet": sheet("XY")}
    api.post(f"{V1}/duels/", twin)
    before = support.position()
    assert "another club's" in refused(championship="theirs")
    assert "a draft" in refused(championship="plan")
    assert "already has a duel called “Opener”" in refused(championship="autumn")
    assert "no move to take back" in refusal(api.post(f"{OPENER}/move-back/"))
    assert api.post(f"{OPENER}/move/", {}).status_code == 200
    assert support.position() == before


def test_a_strike_keeps_the_duels_that_it_was_made_on(api, autumn):
    api.post(f"{OPENER}/move/", {"championship": "autumn"})
    ruling(api, "disqualified", championship="autumn", duellist="bo", struck=True)
    assert "Ruling 1 strikes" in refusal(api.post(f"{OPENER}/move-back/"))
    closer = f"{V1}/duels/spring-2-closer"
    moved = api.post(f"{closer}/move/", {"championship": "autumn"}).json()
    assert moved["results"][0]["name"] == "Cy"
    assert api.post(f"{closer}/move-back/").json()["results"][0]["name"] == "Bo"


def test_a_duel_fills_only_the_heat_that_it_is_and_stays_once_the_next_is_drawn(api, club):
    cup = Cup(api, "ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "ABC")
    api.post(f"{V1}/duels/", {"club": "tin-town", "name": "Stray", "sheet": sheet("DEF")})
    move, into = f"{V1}/duels/stray/move/", {"championship": "cup", "round": "Heats"}
    assert "no unplayed heat called “Stray”" in refusal(api.post(move, into))
    cup.ok(api.post(move, into | {"name": "Heat B"}))
    assert cup.due(2) == "AD"

    cup.seat(2)
    assert "Final was drawn from" in refusal(api.post(move, {"championship": None}))


def test_a_moved_duel_takes_its_new_programmes_sponsor(api, season):
    Cup(api, "", [], setting={"sponsor": "Uncle Al"})
    api.post(f"{OPENER}/move/", {"championship": "cup"})
    assert [(one.sponsor.name, one.duel.name) for one in Backing.listed()] == [
        ("Uncle Al", "Opener")
    ]
    api.post(f"{OPENER}/move-back/")
    assert not Backing.objects.exists()


def test_a_signed_option_keeps_a_duel_from_where_options_wait(api, season):
    Cup(api, "", [], prizes={"options_wait": True})
    sponsor = register_sponsor(OPERATOR, club=season.club_id, name="Uncle Al")
    duel, ada = support.duel("Opener").id, support.duellist("Ada").id
    back(OPERATOR, sponsor=sponsor, kind=Backed.DUEL, target=duel, option=True)
    answer_option(OPERATOR, sponsor=sponsor, source=duel, duellist=ada, accept=True)
    assert "signed with Uncle Al" in refusal(api.post(f"{OPENER}/move/", {"championship": "cup"}))
    with pytest.raises(Refused, match="signed with Uncle Al"):
        undo_import(OPERATOR, id=PastImport.objects.get().id)


def test_a_rival_cannot_move_a_full_depth_duel_out_to_see_its_designs(api, club, season):
    body = {"championship": "spring", "name": "Live", "scale": "kills"}
    api.post(f"{V1}/live/", body | {"entrants": [{"name": "Ada"}, {"name": "Bo"}]})
    duel, bo = support.duel("Live").id, support.duellist("Bo").id
    field_vehicle(OPERATOR, duel=duel, duellist=bo, design=stock_design("killer-kart"))
    rival = support.player("Ada")
    grant_role(OPERATOR, club=club.id, username=rival.username, role=Role.ORGANIZER)
    move, out = f"{V1}/duels/spring-live/move/", {"championship": None}
    assert "are sealed" in signed_in(rival).post(move, out).text
    assert api.post(move, out).json()["championship"] is None


@pytest.mark.parametrize("to", [{"championship": "autumn"}, {"round": "3"}])
def test_importing_again_does_not_bring_a_moved_duel_back(client, api, autumn, to):
    download = client.get("/championships/spring/results.csv").content
    api.post(f"{OPENER}/move/", to)
    before = support.position()
    for file in (support.SEASON, download):
        notes = " ".join(support.run_import(file).preview.notes)
        assert ("moved out of this championship" in notes) == ("championship" in to)
    assert support.position() == before


def test_a_closed_championships_name_is_mended_and_its_archive_stays(
    client, organizer, api, season
):
    closed = api.post(f"{V1}/championships/spring/close/").json()
    archive = client.get("/championships/spring/archive.jsonl").content
    position = Championship.objects.get().closed
    client.force_login(organizer)
    assert "/championships/spring/edit/" in client.get("/championships/spring/").text
    typed = {"name": "Spring League", "about": "Mended", "version": closed["version"]}
    assert client.post("/championships/spring/edit/", typed).status_code == 302

    row = Championship.objects.get()
    assert (row.name, row.about, row.closed) == ("Spring League", "Mended", position)
    assert client.get("/championships/spring/archive.jsonl").content == archive
    assert check_archive(io.BytesIO(archive)).fingerprint == row.fingerprint
    assert row.fingerprint == closed["fingerprint"]
    assert "frozen" in api.patch(f"{V1}/championships/spring/", {"rule": {"best": 1}}).text
    support.command("verify")


@pytest.mark.postgresql
def test_a_move_and_a_close_never_cross(committing, organizer, autumn, season):
    who, duel = support.caller(organizer), support.duel("Opener").id
    support.together(
        lambda: move_duel(who, duel=duel, to=Place(autumn.id)),
        lambda: close_championship(who, championship=season.id),
    )
    archive = archive_of(Championship.objects.get(id=season.id))
    assert (duel.encode() in archive) == (Duel.objects.get(id=duel).championship == season)


def test_moving_back_keeps_what_has_been_corrected_since(api, autumn):
    moved = api.post(f"{OPENER}/move/", {"championship": "autumn", "round": "7"}).json()
    path = f"{V1}/duels/{moved['slug']}/"
    assert api.put(path, moved | {"name": "Right"}).status_code == 200
    duel = api.post(f"{path}move-back/").json()
    assert (duel["championship"], duel["round"], duel["name"]) == ("spring", "1", "Right")
