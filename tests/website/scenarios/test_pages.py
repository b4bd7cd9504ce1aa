import pytest
from django.utils.text import slugify

from eventlog.operations import OPERATOR
from rules_engine.championship.programmes.presets import preset
from rules_engine.duel.scenarios.registry import scenarios
from tests import support
from tournaments.careers.identity.operations import hide_name
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

pytestmark = pytest.mark.django_db
JSON = "application/json"


@pytest.fixture
def cup(client, club, organizer):
    def make(key):
        programme = preset(key).programme
        id = create_championship(OPERATOR, club=club.id, name="Cup", programme=programme)
        enter_duellists(OPERATOR, championship=id, names=["Ada", "Birch", "Cy"])
        client.force_login(organizer)
        return programme

    return make


def filled(client, address):
    """What a browser would send from the form as it is first shown."""
    values = {field.name: field.value() for field in client.get(address).context["form"]}
    return {
        name: "\n".join(map(str, value)) if isinstance(value, tuple) else value
        for name, value in values.items()
        if value is not None and value is not False
    }


def programme():
    return Championship.objects.get().programme


def test_every_scenario_has_a_briefing(client):
    for key, scenario in scenarios().items():
        page = client.get(f"/scenarios/{key}/").text
        assert all(f"/vehicles/stock/{car}/" in page for car in scenario.supplied)
        assert ("/calculators/rodeo-character/" in page) == scenario.own_characters
        told = client.get(f"/api/v1/scenarios/{key}/").json()
        assert told["sections"] == scenario.briefing().sections
    assert client.get("/scenarios/none/").status_code == 404


def test_the_rodeo_survives_its_forms_and_starts_in_order(client, cup):
    before, api = cup("autoduel-rodeo"), "/api/v1/championships/cup/"
    for page in ("programme/edit", "prizes", "rounds/1/edit"):
        address = f"/championships/cup/{page}/"
        assert client.post(address, filled(client, address)).status_code == 302
    sent = {"programme": client.get(api).json()["programme"]}
    assert client.patch(api, sent, JSON).status_code == 200
    assert programme() == before

    form = "/championships/cup/rounds/1/scenario/"
    client.post(form, filled(client, form) | {"option_long_game": 1})
    assert "Ball herding comes first" in client.post(f"{api}stages/2/start/").text
    for _ in range(2):
        (heat,) = client.post(f"{api}stages/1/start/").json()["heats"]
    assert (len(heat["seats"]), Duel.objects.count()) == (3, 1)
    options = client.get(f"/api/v1/duels/{heat['duel']}/scenario/").json()["options"]
    assert [one["words"] for one in options] == ["Yes", "Squares"]


def test_an_arena_is_described_in_rows_and_used_again(client, cup):
    cup("town-duel")
    form = "/championships/cup/rounds/1/scenario/"
    rows = filled(client, form)
    assert (rows["name_0"], rows["count_0"]) == ("Building", 8)
    client.post(form, rows)
    assert programme().stages[0].setting.staging.features == ()

    rows |= {"arena": "Docks", "scale": "kills", "count_0": 2, "count_2": 0}
    rows |= {"kind_5": "building", "name_5": "Building 2", "dp_5": 10}
    clash = client.post(form, rows).context["form"]
    assert ([*clash.errors], clash["dp_5"].value()) == (["name_5"], "10")
    rows["name_5"] = "Birch's bar"
    sent = {f"kind_{n}": "" for n in range(8)} | rows | {"more": ""}
    assert len(client.post(form, sent).context["form"].rows) == 11
    assert client.post(form, rows).status_code == 302
    staging = programme().stages[0].setting.staging
    buildings = [(one.name, one.dp) for one in staging.features if one.kind == "building"]
    assert buildings == [("Building 1", 6), ("Building 2", 6), ("Birch's bar", 10)]

    edit = "/championships/cup/rounds/1/edit/"
    client.post(edit, filled(client, edit) | {"scale": "avro-town-race"})
    hide_name(OPERATOR, duellist=support.duellist("Birch").id)
    client.post(form, filled(client, form))
    assert programme().stages[0].setting.staging == staging
    for address in (form, "/championships/cup/rounds/1/briefing/"):
        page = client.get(address).text
        assert ("Birch" in page, "[hidden]" in page) == (False, True)

    duel = {"club": "tin-town", "name": "Spare", "scale": "kills", "entrants": [{"name": "Ada"}]}
    client.post("/api/v1/live/", duel, JSON)
    form, api = "/duels/spare/scenario/?scenario=town", "/api/v1/duels/spare/scenario/"
    assert client.get(api).status_code == 204
    ((key, name, *_),) = client.get(form).context["arenas"]
    client.post(f"{form}&arena={key}", filled(client, f"{form}&arena={key}"))
    (used,) = client.get("/api/v1/scenarios/arenas/?club=tin-town").json()["results"]
    assert (name, client.get(api).json()["features"]) == ("Docks", used["features"])
    bad = client.put(api, used | {"features": [{"kind": "moat", "name": "Moat"}]}, JSON)
    assert (bad.status_code, "features" in bad.text) == (400, True)
    assert client.put(api, used | {"arena": "Pier"}, JSON).json()["arena"] == "Pier"
    client.logout()
    assert client.put(api, {"scenario": None}, JSON).status_code in (401, 403)


def test_a_programme_is_read_with_hidden_names_blanked_and_saved_with_them_kept(client, cup):
    cup("town-duel")
    api, page = "/api/v1/championships/cup/", "/championships/cup/"
    sent = client.get(api).json()["programme"]
    own = {"house_rules": "Ask Birch.\nNo mines.", "starts": "2036-07-26T10:00:00"}
    sent["setting"] |= own | {"arena": "Birch Hall"}
    sent["stages"][0]["setting"] |= own
    client.patch(api, {"programme": sent}, JSON)
    arena = {"arena": "Birch Park", "features": [{"kind": "building", "name": "Birch Bar"}]}
    client.put(f"{api}scenario/?round=1", {"scenario": "town", **arena}, JSON)
    (heat,) = client.post(f"{api}stages/1/start/").json()["heats"]
    duel, live = f"/duels/{heat['duel']}/", f"/api/v1/live/{heat['duel']}/"
    assert heat["duel"] == f"cup-{slugify(heat['name'])}"
    hide_name(OPERATOR, duellist=support.duellist("Birch").id)
    before = programme()
    for address in (f"{page}programme/edit/", f"{page}rounds/1/edit/"):
        typed = filled(client, address)
        assert typed["house_rules"] == "Ask [hidden].\nNo mines."
        typed["house_rules"] = typed["house_rules"].replace("\n", "\r\n")
        assert client.post(address, typed).status_code == 302
    sent = {"programme": client.get(api).json()["programme"]}
    assert client.patch(api, sent, JSON).status_code == 200
    assert programme() == before

    def leaks(*addresses):
        answers = {address: client.get(address) for address in addresses}
        return {at: a.status_code for at, a in answers.items() if a.status_code != 200} or [
            at for at, answer in answers.items() if "birch" in answer.text.lower()
        ]

    pages = ("programme/", "programme/edit/", "rounds/1/", "rounds/1/edit/", "rounds/1/briefing/")
    routes = ("", "stages/", "stages/1/", "where/", "scenario/?round=1")
    assert not leaks(*(page + one for one in (*pages, "where/", "calendar.ics")))
    assert not leaks(*(api + one for one in routes), duel, f"{duel}briefing/", live)
    assert client.post(f"{live}close/", {}, JSON).status_code == 200
    assert client.post(f"{api}close/").status_code == 200
    career = ("/duellists/ada/", "/api/v1/careers/ada/", "/api/v1/results/")
    assert not leaks(*career, duel, f"/api/v1{duel}", f"{page}archive.jsonl")
