from duellists.roster.hiding import NameBlanker
from eventlog import store
from tests import support
from tests.website.test_api import V1, signed_in
from tests.website.test_forms import NEW, as_shown, sheet
from tournaments.results.projections.duels import DUEL

PAGE, CORRECT = "/duels/spring-extra/", "/duels/spring-extra/correct/"
FACTS = {
    "vehicle": "Ada's old Hotshot",
    "gate": "3",
    "club": "Friends of Ada",
    "mobility_kills": 2,
    "firepower_kills": 1,
}


def record(client, organizer):
    client.force_login(organizer)
    typed = {f"{fact}_0": value for fact, value in FACTS.items()}
    client.post(NEW, sheet(duellist_0="Bo", place_0="1", duellist_1="Cy", place_1="Bye", **typed))


def stored():
    line = store.load(DUEL, support.duel("Extra").id).state.lines[0]
    return {fact: getattr(line, fact) for fact in FACTS}


def test_typed_facts_are_shown_and_outlast_a_correction(client, organizer, season):
    record(client, organizer)
    client.post(CORRECT, as_shown(client, CORRECT) | {"mobility_kills_0": "3"})
    assert stored() == FACTS | {"mobility_kills": 3}
    page = client.get(PAGE).text
    assert "old Hotshot · Gate 3 · Friends of Ada" in page
    assert "Bo: mobility kills from 2 to 3" in page
    assert "old Hotshot" in client.get("/duellists/bo/duels/").text
    answer = client.get(f"{V1}{PAGE}").json()
    for lines in (answer["sheet"], answer["results"]):
        assert {fact: lines[0][fact] for fact in FACTS} == stored()
        assert lines[1]["status"] == "bye"


def test_a_hidden_name_in_them_is_blanked_and_not_lost(client, organizer, season):
    record(client, organizer)
    client.post(CORRECT, as_shown(client, CORRECT) | {"gate_0": "Beside Ada"})
    assert signed_in(support.player("Ada")).post(f"{V1}/duellists/ada/hide/").status_code == 200
    for path in (PAGE, CORRECT, "/duellists/bo/duels/", f"{V1}{PAGE}", f"{V1}/results/"):
        shown = client.get(path).text
        assert "[hidden]" in shown, path
        assert "Ada" not in shown, path
    client.post(CORRECT, as_shown(client, CORRECT) | {"firepower_kills_0": "0"})
    assert stored() == FACTS | {"gate": "Beside Ada", "firepower_kills": 0}


def test_a_duel_read_from_the_api_and_sent_back_keeps_its_hidden_names(client, organizer, season):
    record(client, organizer)
    client.post(CORRECT, as_shown(client, CORRECT) | {"arena": "Ada Memorial"})
    signed_in(support.player("Ada")).post(f"{V1}/duellists/ada/hide/")
    for path in (f"{V1}{PAGE}", f"{V1}/duels/"):
        assert "[hidden] Memorial" in client.get(path).text
    duel = client.get(f"{V1}{PAGE}").json()
    duel["sheet"][0]["gate"] = "4"
    assert signed_in(organizer).put(f"{V1}{PAGE}", duel, format="json").status_code == 200
    assert stored() == FACTS | {"gate": "4"}
    assert support.duel("Extra").arena == "Ada Memorial"


def test_a_clubs_id_is_never_taken_for_a_hidden_name():
    payload = '{"club":"abc123abc123abc123ab","lines":[{"club":"%s fans"}]}'
    assert (
        NameBlanker(lambda: "abc123abc123abc123ab").json(payload % "abc123abc123abc123ab")
        == payload % "[hidden]"
    )
