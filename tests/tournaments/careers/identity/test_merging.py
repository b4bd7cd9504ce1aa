import re

import pytest

from duellists.claims.operations import claim_duellist, end_claim
from duellists.roster.name_book import NameBook
from eventlog.operations import OPERATOR
from rules_engine.core.errors import Refused
from tests import support
from tests.tournaments.careers.identity.conftest import ok
from tests.tournaments.championships.programmes.conftest import HEATS, Cup, refusal, sheet
from tests.tournaments.rulings.conftest import ruling
from tests.website.test_api import V1, signed_in
from tournaments.championships.archives.checking import check_archive

# Adah is Ada, misspelt.
SHEET = support.SEASON.replace("Closer,Ada", "Closer,Adah")
APART = [(1, "Bo", "8"), (2, "Ada", "5"), (3, "Cy", "4"), (4, "Adah", "1")]
SPRING = f"{V1}/championships/spring"


@pytest.fixture
def split(club):
    return support.load(SHEET, rule=support.RULE)


def merge(api, slug="adah", into="ada"):
    return api.post(f"{V1}/duellists/{slug}/merge/", {"into": into})


def undo(api, slug="adah"):
    return ok(api.post(f"{V1}/duellists/{slug}/unmerge/"))


def record(api, *names):
    return api.post(f"{V1}/duels/", {"championship": "spring", "name": "X", "sheet": sheet(names)})


def slugs(api, path, key="results"):
    return [row["slug"] for row in ok(api.get(f"{V1}/{path}"))[key]]


def test_a_merge_combines_the_table_and_undoing_it_is_exact(client, split, organizer):
    client.force_login(organizer)
    before = support.position()
    page = client.post("/duellists/ada/identity/", {"duellist": "adah"}, follow=True)
    assert "/duellists/adah/identity/unmerge/" in page.text
    assert client.get("/duellists/adah/identity/").url == "/duellists/ada/identity/"
    assert support.table(split) == support.table(split, as_of=before) == support.SEASON_TABLE
    assert client.get("/championships/spring/duellists/ada/").status_code == 200
    assert not support.run_import(SHEET).preview.changes_anything
    support.command("verify")
    client.post("/duellists/adah/identity/unmerge/")
    assert support.table(split) == APART


def test_an_absorbed_profile_leads_to_the_survivor(client, api, split):
    ok(merge(api))
    assert api.get(f"{V1}/duellists/adah/")["Location"] == f"{V1}/duellists/ada/"
    assert slugs(api, "duellists/") == ["ada", "bo", "cy"]
    assert slugs(api, "duellists/?q=adah") == slugs(api, "search/?q=adah", "duellists") == ["ada"]
    assert slugs(api, "duellists/ada/merges/") == ["adah"]
    assert "adah" not in client.get(f"{V1}/duellists/ada/merges/").text.lower()
    assert ok(api.get(f"{V1}/results/?duellist=ada"))["count"] == 2
    assert sorted(NameBook(split.club_id, split.id).spellings()) == ["Ada", "Bo", "Cy"]
    support.table(split)
    for path in ("/clubs/tin-town/", "/handbook/"):
        assert "Adah" not in client.get(path).text


def test_merged_namesakes_are_not_ambiguous_and_old_duels_keep_their_ids(api, split):
    ok(api.patch(f"{V1}/duellists/adah/", {"name": "Ada", "namesake": True}))
    assert "More than one" in refusal(record(api, "Ada", "Bo"))
    ok(merge(api))
    assert not support.run_import(support.SEASON).preview.changes_anything
    ok(record(api, "Ada", "Bo"))
    support.command("disqualify", "Ada", "--championship=Spring", "--duel=Closer", "--reason=X")
    rulings = f"{V1}/rulings/?duellist="
    assert ok(api.get(rulings + "ada"))["results"][0]["duellist"] == "ada"
    undo(api)
    assert ok(api.get(rulings + "adah"))["results"][0]["duellist"] == "adah"


def test_two_who_met_are_refused_even_in_an_open_or_void_duel_or_through_a_chain(api, split):
    assert "Opener" in refusal(merge(api, "bo"))
    body = {"club": "tin-town", "name": "Live", "scale": "kills"}
    ok(api.post(f"{V1}/live/", body | {"entrants": [{"name": "Adah"}, {"name": "Di"}]}))
    ok(record(api, "Adah", "Ed"))
    ok(ruling(api, "duel_voided", duel="spring-x"))
    ok(merge(api))
    assert "Live" in refusal(merge(api, "di"))
    assert "met in a duel" in refusal(merge(api, "ada", "ed"))
    assert "already one" in refusal(merge(api, "ada", "adah"))
    assert "itself" in refusal(merge(api, "ada", "ada"))
    late = api.post(f"{V1}/live/live/plays/", {"play": "enter", "duellist": "Ada"})
    assert "already entered" in refusal(late)
    assert "merged profile" in refusal(
        api.post(f"{V1}/duels/", {"club": "tin-town", "name": "Y", "sheet": sheet(["Ada", "Adah"])})
    )


def test_a_sheet_that_listed_both_by_mistake_is_no_meeting_once_corrected(api, split):
    ok(record(api, "Ada", "Adah", "Bo"))
    mistaken = support.position()
    ok(api.put(f"{V1}/duels/spring-x/", {"name": "X", "sheet": sheet(["Ada", "Bo"])}))
    ok(merge(api))
    assert {name for _, name, _ in support.table(split, as_of=mistaken)} == {"Ada", "Bo", "Cy"}


def test_a_merge_needs_an_organizer_and_one_player(api, split):
    rival = support.account("rival")
    support.found_club(support.caller(rival), name="Iron City")
    assert merge(signed_in(rival)).status_code == 403
    support.player("Ada")
    other, adah = support.player("Adah"), support.duellist("Adah").id
    assert "different players" in refusal(merge(api))
    end_claim(OPERATOR, duellist=adah, account=other.pk)
    ok(merge(api))
    assert signed_in(other).post(f"{V1}/duellists/adah/unmerge/").status_code == 403
    with pytest.raises(Refused, match="Another player"):
        claim_duellist(support.caller(other), duellist=adah)


def test_a_sanction_follows_the_duellist(api, split):
    days = {"since": "2000-01-01", "until": "2099-01-01"}
    ok(ruling(api, "suspended", club="tin-town", duellist="adah", **days))
    ok(ruling(api, "disqualified", championship="spring", duellist="adah", struck=True))
    ok(merge(api))
    assert support.table(split)[-1][:2] == (None, "Ada")
    assert "suspended" in refusal(api.post(f"{SPRING}/entries/", {"names": ["Ada"]}))
    ok(api.post(f"{V1}/rulings/1/overturn/", {"reason": "Why"}))
    assert ok(record(api, "Ada", "Bo"))["results"][-1]["status"] == "dq"
    assert "disqualified" in refusal(api.post(f"{SPRING}/entries/", {"names": ["Ada"]}))


def test_seats_keep_their_ids_and_a_duplicate_entry_can_be_withdrawn(api, club):
    cup = Cup(api, "ABCDEFG", HEATS)
    ok(merge(api, "g", "a"))
    cup.change("G", status="withdrawn")
    assert "already entered" in refusal(cup.post("entries", names=["G"]))
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "ABC", "DEF")
    ok(api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "H"}))
    ok(merge(api, "d", "h"))
    assert cup.due(2) == "AH"
    assert cup.ranks()[:2] == [(1, "A"), (1, "H")]
    assert {row["status"] for row in cup.get("standings")["results"]} == {""}


def test_a_seat_is_filled_and_scored_under_the_name_that_it_is_shown_by(client, api, club):
    cup = Cup(api, "ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    for name, duplicate in (("G", "a"), ("H", "d")):
        ok(api.post(f"{V1}/duellists/", {"club": "tin-town", "name": name}))
        ok(merge(api, duplicate, name.lower()))
    cup.play("Heats", "GBC")
    heat = {"championship": "cup", "round": "Heats", "name": "Heat B", "scale": "kills"}
    live = ok(api.post(f"{V1}/live/", heat | {"entrants": [{"name": name} for name in "HEF"]}))
    for written in ("h", "H", "d"):
        play = {"play": "hit", "duellist": written, "target": "e", "turn": 1}
        ok(api.post(f"{V1}/live/{live['slug']}/plays/", play))
    undo(api, "a")
    assert ok(api.get(f"{V1}/results/?duellist=a"))["count"] == 1


def test_entrants_list_one_duellist_once_unless_two_entries_are_live(client, api, split):
    def listed():
        return [row["duellist"]["name"] for row in ok(api.get(f"{SPRING}/entries/"))["results"]]

    ok(merge(api))
    assert listed() == ["Ada", "Bo", "Cy"]
    undo(api)
    ok(api.post(f"{SPRING}/entries/", {"names": ["Ada", "Adah"]}))
    ok(merge(api))
    assert listed() == ["Ada", "Ada", "Bo", "Cy"]
    ok(api.patch(f"{SPRING}/entries/adah/", {"status": "withdrawn"}))
    assert listed() == ["Ada", "Bo", "Cy"]


def test_a_download_names_the_survivor_and_imports_again_unchanged(client, api, split):
    ok(merge(api))
    download = client.get("/championships/spring/results.csv").getvalue().decode("utf-8-sig")
    assert "Adah" not in download
    assert not support.run_import(download).preview.changes_anything


@pytest.mark.parametrize("merged_first", [True, False])
def test_a_closed_table_is_frozen_but_its_circuit_is_not(client, api, split, merged_first):
    ok(api.post(f"{V1}/circuits/", {"club": "tin-town", "name": "Tour"}))
    ok(api.post(f"{V1}/circuits/tour/legs/", {"championship": "spring"}))
    if merged_first:
        ok(merge(api))
    ok(api.post(f"{SPRING}/close/"))
    undo(api) if merged_first else ok(merge(api))
    support.command("rebuild")
    checked = check_archive(api.get(f"{SPRING}/archive/").content.splitlines())
    frozen = support.SEASON_TABLE if merged_first else APART
    assert [(r.rank, r.name, r.points) for r in checked.standings] == frozen
    assert support.table(split) == frozen
    # Each row leads to its own lines, and each duel to the row that holds it.
    for page in ("/championships/spring/", "/duels/spring-1-opener/", "/duels/spring-2-closer/"):
        text = client.get(page).text
        totals = set(re.findall(r"/championships/spring/duellists/[-\w]+/", text))
        assert {client.get(total).status_code for total in totals} == {200}
        assert len(totals) == len(frozen) or page.startswith("/duels/")
        assert merged_first or "adah" not in text.lower()
    tour = ok(api.get(f"{V1}/circuits/tour/standings/"))["results"]
    assert [row["name"] for row in tour] == ["Bo", "Ada", "Cy"]


def test_search_ignores_case_and_accents(client, api, club):
    support.load("duel,duellist\nA,Zoë Ångström\nA,Rene")
    for query, slug in (("ZOE angstrom", "zoe-angstrom"), ("RENÉ", "rene")):
        assert slugs(api, f"search/?q={query}", "duellists") == [slug]
        for page in ("search", "handbook"):
            assert f"/duellists/{slug}/" in client.get(f"/{page}/?q={query}").text
