import json
from fractions import Fraction

import pytest
from django.urls import reverse

from duellists.roster.hiding import NameBlanker
from eventlog.operations import OPERATOR, operation
from eventlog.verifying import verify
from rules_engine.duel.arena.luck import luck_in
from rules_engine.duel.deciding import actions
from rules_engine.duel.variants.ruleset import CLASSIC, Ruleset, preset
from rules_engine.vehicles.vehicle import GamebookFigures, Scores
from tests import support
from tests.rules_engine.duel.arena.table import car
from tests.website.arena.conftest import LIVE, PAGE, field, state
from tests.website.test_api import errors
from tournaments.careers.characters import create_character
from tournaments.careers.identity.operations import merge_duellists
from tournaments.duels.operations import locked_duel
from tournaments.results.models.championships import Championship

V1, SPRING = "/api/v1", "/championships/spring"
OWN = Ruleset("<b>Ours", hazard="burke")


def test_a_duel_copies_its_ruleset_and_keeps_it(api, referee, final, tmp_path):
    def start(name, **more):
        entrants = [{"name": "Cy"}, {"name": "Di"}]
        given = {"championship": "spring", "name": name, "scale": "kills", "entrants": entrants}
        assert api.post(f"{V1}/live/", given | more).status_code == 201
        return state(support.duel(name)).ruleset

    def plan(**given):
        return api.put(f"{V1}{SPRING}/ruleset/", given)

    api.patch(f"{V1}{SPRING}/", {"programme": {"stages": [{"name": "1"}, {"name": "2"}]}})
    form = referee.get(f"{SPRING}/rules/edit/?from=swat").context["form"]
    referee.post(f"{SPRING}/rules/edit/", form.initial)
    plan(ruleset="nova", round=2)
    planned = plan(ruleset={"name": OWN.name, "hazard": "burke"}, round=2, heat="Odd").json()
    assert [(one["round"], one["heat"]) for one in planned["overrides"]] == [(2, ""), (2, "Odd")]
    assert start("A") == preset("swat")
    assert start("B", round="2") == preset("nova")
    assert start("Odd", round="2") == OWN
    assert start("C", ruleset="classic") == CLASSIC
    assert errors(plan(ruleset={"hazzard": "burke"})) == (400, [("invalid", "ruleset")])

    plan(ruleset="advanced")
    assert (state(support.duel("A")).ruleset, state(final).ruleset) == (preset("swat"), CLASSIC)
    used = api.get(f"{V1}/rulesets/?club=tin-town").json()["results"][-1]
    typed = {"duel": "D", "entrants": "Cy\nDi", "scale": "kills", "kind": "arena"}
    referee.post(f"{SPRING}/duels/live/", typed | {"ruleset": used["key"]})
    referee.post(f"{SPRING}/duels/live/", typed | {"duel": "E"})
    assert [support.duel(name).ruleset for name in "DE"] == [OWN, preset("advanced")]

    sheet = tmp_path / "plays.csv"
    sheet.write_text("duel,scale,play,duellist\nF,kills,enter,Cy\nF,kills,enter,Di\n")
    support.command("import_plays", sheet, "--club", "Tin Town", "--championship", "Spring")
    assert support.duel("F").ruleset == preset("advanced")

    chosen = api.put(f"{V1}{PAGE}/ruleset/", {"ruleset": used["ruleset"]}).json()
    assert [rule["option"] for rule in chosen["rules"] if rule["departs"]] == ["hazard"]
    field(final)
    assert api.put(f"{V1}{PAGE}/ruleset/", {"ruleset": "nova"}).status_code == 400
    referee.logout()
    assert referee.get(f"{V1}/rulesets/?club=tin-town").status_code in (401, 403)
    for path in (f"{PAGE}/rules/", f"{SPRING}/rules/"):
        page = referee.get(path).text
        assert all(words in page for words in ("&lt;b&gt;Ours", "Pyramid 6", "Not Classic"))
    assert "58.3%" in referee.get("/rulesets/").text
    odds = referee.get(f"{V1}/rulesets/odds/?weapon=8").json()["results"]
    assert next(row for row in odds if not row["modifiers"])["advanced"]["exactly"] == "3/8"
    assert referee.get(f"{V1}/rulesets/options/").json()["results"][0]["default"] == "classic"


def test_a_typed_name_and_house_rules_are_blanked(api, referee, final):
    setting = {"ruleset": {"name": "Ada's way", "hazard": "burke"}, "house_rules": "Ada pays"}
    api.patch(
        f"{V1}{SPRING}/",
        {"programme": {"setting": setting, "stages": [{"name": "1", "setting": setting}]}},
    )
    api.post(f"{V1}/duellists/ada/hide/", {})
    shown = [f"{V1}/championships/", f"{V1}{SPRING}/stages/", f"{V1}{SPRING}/stages/1/"]
    for path in (*shown, f"{SPRING}/rules/edit/", f"{SPRING}/programme/"):
        text = referee.get(path).text
        assert "[hidden]" in text, path
        assert "Ada" not in text, path
    form = referee.get(f"{SPRING}/rules/edit/").context["form"]
    referee.post(f"{SPRING}/rules/edit/", form.initial | {"crash": "full"})
    kept = Championship.objects.get().programme.setting.ruleset
    assert (kept.name, kept.crash) == ("Ada's way", "full")

    archived = NameBlanker(lambda: "Ada\nNova").json
    assert "Ada" not in archived(json.dumps({"setting": setting}))
    assert "NOVA" in archived(json.dumps({"ruleset": {"name": "NOVA"}}))


def test_luck_is_as_secret_as_the_designs(api, client, fought):
    def seen(by):
        return [row["luck"] for row in by.get(f"{V1}{PAGE}/luck/").json()["results"]]

    ada = luck_in(state(fought).fight)[support.duellist("Ada").id]
    assert Fraction(seen(api)[0]["exactly"]) == ada.expected > 0
    assert api.post(f"{LIVE}/close/", {}).status_code == 200
    assert not any(seen(client))
    assert "Secret until the championship closes" in client.get(f"{PAGE}/").text
    assert client.get(f"{V1}/careers/ada/").json()["luck"] is None

    assert api.post(f"{V1}{SPRING}/close/", {}).status_code == 200
    assert client.get(f"{V1}/careers/ada/").json()["luck"] == seen(client)[0] == seen(api)[0]
    for path in (f"{PAGE}/", "/duellists/ada/"):
        assert f">{float(ada.expected):.2f}<" in support.markup(client.get(path).text)
    api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Eve"})
    merge_duellists(OPERATOR, duellist=support.duellist("Ada").id, into=support.duellist("Eve").id)
    assert client.get(f"{V1}/careers/eve/").json()["luck"]["exactly"] == str(ada.expected)


def test_a_sheet_is_in_the_system_of_the_latest_duel(api, client, final):
    api.patch(f"{V1}/clubs/tin-town/", {"campaign": True})
    create_character(OPERATOR, duellist=support.duellist("Ada").id, skills={"Gunner": 2})
    api.put(f"{V1}{PAGE}/ruleset/", {"ruleset": "advanced"})
    field(final)
    api.post(f"{LIVE}/close/", {})
    for query, skills in {"": ["Gunner 12"], "classic": ["Gunner +2"], "gamebook": []}.items():
        sheet = client.get(f"{V1}/careers/ada/?system={query}").json()["sheet"]
        assert [one for one in sheet["skills"].values() if "Gunner" in one] == skills
    for path in ("/duellists/ada/", reverse("ledgers", args=["ada"])):
        assert '<span class="tag good">12</span>' in client.get(path).text
    assert client.get("/duellists/ada/?system=d20").status_code == 400


@operation
def field_gamebook_car(writer, duel, who, scores):
    history = locked_duel(writer, duel, None)
    vehicle = car(gamebook=GamebookFigures(10, 20, scores))
    writer.save(history.add(actions.field_vehicle(history.state, who, vehicle)))
    return duel


def test_gamebook_scores_are_shown_once_the_design_is_public(api, client, final):
    api.put(f"{V1}{PAGE}/ruleset/", {"ruleset": "gamebook"})
    field_gamebook_car(OPERATOR, final.id, support.duellist("Ada").id, Scores(3, 4, 5, 6, 7))
    api.post(f"{LIVE}/close/", {})
    assert "sheet" not in client.get(f"{V1}/careers/ada/").json()
    api.post(f"{V1}{SPRING}/close/", {})
    assert client.get(f"{V1}/careers/ada/").json()["sheet"]["scores"]["wealth"] == 7
    assert "Gunnery<b>4</b>" in client.get("/duellists/ada/").text


@pytest.mark.parametrize("page", [PAGE, SPRING])
def test_a_ruleset_that_is_built_in_the_browser_passes_verify(referee, final, page):
    form = referee.get(f"{page}/rules/edit/").context["form"]
    assert referee.post(f"{page}/rules/edit/", form.initial | {"crash": "full"}).status_code == 302
    assert verify().faults == []


def test_every_step_of_a_duel_with_a_chosen_ruleset_can_be_replayed(api, client, final):
    api.put(f"{V1}{PAGE}/ruleset/", {"ruleset": "nova"})
    assert "ruleset is chosen" in client.get(f"{PAGE}/replay/").text
