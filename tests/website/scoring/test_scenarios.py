"""Scenarios at the plays depth, from a play sheet and from a console."""

import re

import pytest
from django.core.management import CommandError
from msgspec.structs import replace

from duellists.models.careers import ResultLine
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scenarios.setting_up import clean_staging
from tests import support
from tests.tournaments.rulings.conftest import V1, desk, ruling
from tests.website.test_api import signed_in
from tournaments.careers.identity.operations import hide_name
from tournaments.careers.profiles.profile import Profile
from tournaments.championships.archives.checking import check_archive
from tournaments.duels.scoring.operations import restate_scale
from tournaments.results.models.championships import Championship
from website.scales.editor import ScaleForm
from website.scenarios.queries import scale_in

THREE_EVENTS = """\
duel,scale,turn,duellist,play,target,amount,thing
Ball,rodeo-ball,0,Ada,enter,,,
Ball,rodeo-ball,0,Bo,enter,,,
Ball,rodeo-ball,0,Cy,enter,,,
Ball,rodeo-ball,5,Cy,ball_destroyed,,,
Ball,rodeo-ball,9,Bo,goal,,,
Flags,rodeo-banners,0,Ada,enter,,,
Flags,rodeo-banners,0,Bo,enter,,,
Flags,rodeo-banners,0,Cy,enter,,,
Flags,rodeo-banners,7,Bo,banner,,5,
Flags,rodeo-banners,8,Cy,banner,,,Kart 2
Trike,rodeo-trike,0,Ada,enter,,,
Trike,rodeo-trike,0,Bo,enter,,,
Trike,rodeo-trike,0,Cy,enter,,,
Trike,rodeo-trike,2,Cy,shot,Ada,,
Trike,rodeo-trike,4,Ada,trike_reached,,,
Trike,rodeo-trike,6,Bo,clown_hit,,,
Trike,rodeo-trike,9,Ada,trike_out,,,
"""
RODEO = f"""{THREE_EVENTS}\
Barrels,rodeo-barrels,0,Ada,enter,,,
Barrels,rodeo-barrels,0,Cy,enter,,,
Barrels,rodeo-barrels,3,Ada,shortcut,,,
Barrels,rodeo-barrels,4,Ada,barrel_missed,,,
Barrels,rodeo-barrels,20,Cy,circuit,,,
"""
EXPELLED = [(1, "Cy", "25"), (2, "Ada", "15"), (None, "Bo", "35")]
PARDONED = [(1, "Bo", "35"), (2, "Cy", "25"), (3, "Ada", "15")]
BAR = {"kind": "building", "name": "Zelda's Bar", "breaches": 2}


@pytest.fixture
def api(organizer, client):
    client.force_login(organizer)
    return signed_in(organizer)


@pytest.fixture
def load(club, tmp_path):
    (rules := tmp_path / "rules.toml").write_text('preset = "autoduel-rodeo"')

    def load(text):
        (sheet := tmp_path / "plays.csv").write_bytes(text.encode())
        where = ("--championship=Rodeo", "--club=Tin Town", f"--rules={rules}")
        support.command("import_plays", sheet, *where)
        summaries.catch_up()
        return Championship.objects.get(name="Rodeo")

    return load


def rewards(name):
    summaries.catch_up()
    profile = Profile(support.duellist(name))
    balances = profile.ledgers.balances
    return balances["cash"], sorted(profile.dealings.option_names), balances["prestige"]


def test_a_rodeo_pays_after_its_fourth_event_and_imports_once(load, client):
    load(THREE_EVENTS)
    assert [rewards(name)[:2] for name in ("Ada", "Bo", "Cy")] == [(0, [])] * 3
    assert support.table(load(RODEO)) == EXPELLED
    assert rewards("Cy")[:2] == (30_000, [])
    assert rewards("Ada")[:2] == (10_000, ["Kane Motors"])
    assert rewards("Bo")[1] == []
    before = support.position()
    load(RODEO)
    sheet = client.get(f"/duels/{support.duel('Flags').slug}/plays.csv").content.decode("utf-8-sig")
    assert "Kart 2" in sheet
    load(sheet)
    assert support.position() == before
    with pytest.raises(CommandError, match="other plays"):
        load(sheet.replace("Kart 2", "Kart 3"))


def test_the_desk_overturns_an_expulsion_as_previewed_and_rules_on_a_shortcut(load, api, client):
    rodeo, trike, barrels = load(RODEO), support.duel("Trike"), support.duel("Barrels")
    waiting = api.get(f"{V1}/desk/").json()
    assert {one["duellist"]: one["scope"] for one in waiting["removals"] + waiting["referred"]} == {
        "cy": "duel",
        "bo": "championship",
        "ada": "referee",
    }
    [clown] = [one["entry"] for one in waiting["removals"] if one["duellist"] == "bo"]
    for page in (rodeo, trike):
        text = client.get(page.get_absolute_url()).text
        assert "Bo is expelled from the championship" in text
        assert f'/duels/{trike.slug}/plays/#entry-{clown}"' in text
    assert "Ada wins." in text
    overturn = desk(trike, "overturn-removal", f"?entry={clown}")
    assert overturn in client.get("/admin/").text
    assert overturn in client.get(desk(trike)).text

    was, then = rewards("Bo"), support.position()
    preview = ruling(api, "removal_overturned", "rulings/preview", duel=trike.slug, entry=clown)
    foreseen = {(one["table"], one["name"]): one["after"] for one in preview.json()["changes"]}
    support.rule_at_desk(client, overturn)
    cash, options, prestige = rewards("Bo")
    assert (cash, options) == (30_000, ["Cycle Concepts", "Mitsui"])
    assert prestige >= was[2] + 10
    assert foreseen["ledgers", "Bo"] == {"cash": "$30,000", "prestige": str(prestige)}
    assert foreseen["ledgers", "Cy"]["cash"] == "$10,000"
    assert foreseen["options", "Bo"] == {"options": "Cycle Concepts, Mitsui"}
    assert foreseen["standings", "Bo"]["rank"] == "1"
    assert (support.table(rodeo), support.table(rodeo, as_of=then)) == (PARDONED, EXPELLED)
    assert "expelled" not in client.get(rodeo.get_absolute_url()).text
    assert "expelled" in client.get(rodeo.get_absolute_url(), {"as_of": then}).text
    ruling(api, "overturned", overturns=1)
    assert (support.table(rodeo), rewards("Bo")) == (EXPELLED, was)

    ada = support.duellist("Ada").id
    assert (disqualify := desk(barrels, "disqualify", f"?duellist={ada}")) in client.get(
        "/admin/"
    ).text
    assert f'value="{ada}" selected' in client.get(disqualify).text
    support.rule_at_desk(
        client, desk(barrels, "let-stand", f"?entry={waiting['referred'][0]['entry']}")
    )
    assert api.get(f"{V1}/desk/").json()["referred"] == []
    api.post(f"{V1}/championships/{rodeo.slug}/close/")
    checked = check_archive(client.get("/championships/rodeo/archive.jsonl").content.splitlines())
    assert [(row.rank, row.name, row.points) for row in checked.standings] == EXPELLED
    assert api.get(f"{V1}/desk/").json()["removals"] == []
    summaries.catch_up()
    assert not verify().faults


def start(api, scale):
    entrants = [{"name": name} for name in ("Ada", "Zelda")]
    body = {"championship": "spring", "name": "Live", "scale": scale, "entrants": entrants}
    return f"{V1}/live/{api.post(f'{V1}/live/', body).json()['slug']}/"


def test_an_expulsion_counts_once_its_duel_closes_and_no_scorer_can_pardon_it(api, season, client):
    live = start(api, "rodeo-trike")
    buttons = {one["play"]: one for one in api.get(live).json()["plays"]}
    assert (buttons["shot"]["priced"], buttons["clown_hit"]["removes"]) == (True, "championship")
    clown = {"duellist": "ada", "play": "clown_hit"}
    assert api.post(f"{live}plays/", clown | {"pardoned": True}).status_code == 400
    assert "prestige -10" in api.post(f"{live}plays/", clown).json()["effect"]
    assert (2, "Ada", "6") in support.table(season)
    api.post(f"{live}close/", {})
    assert (None, "Ada", "6") in support.table(season)
    assert "Nobody wins." in client.get("/duels/spring-live/").text
    assert "Clown hit" in client.get("/duels/spring-live/paper/").text
    assert "Expelled from" in client.get("/duels/spring-live/scale/").text


def test_things_are_tracked_kept_through_rescoring_and_blanked(api, season, client):
    scales = {one["key"]: one["scale"] for one in api.get(f"{V1}/scales/").json()["results"]}
    staging = {"scenario": "town", "features": [BAR]}
    live = start(api, scales["avro-town-duel"] | {"staging": staging})
    breach = {"duellist": "ada", "play": "breach", "turn": 1, "phase": 1}
    assert (
        api.post(f"{live}plays/", breach | {"thing": "zelda's bar"}).json()["thing"] == BAR["name"]
    )
    hide_name(OPERATOR, duellist=support.duellist("Zelda").id)
    api.put(f"{live}scale/", api.get(f"{live}scale/").json())
    api.put(f"{live}scale/", {"scale": "avro-town-race"})
    [bar] = next(one for one in api.get(live).json()["plays"] if one["play"] == "breach")["things"]
    assert api.post(f"{live}plays/", breach | {"thing": bar["thing"]}).status_code == 201
    refused = api.post(f"{live}plays/", breach | {"thing": bar["thing"]})
    assert refused.status_code == 400
    tap = api.post(f"{live}taps/", {"id": "tap-0001", "clock": {"turn": 2, "phase": 1}})
    outlook = tap.json()["live"]["outlook"]
    assert [one["state"] for one in outlook["reports"]] == ["Collapsing, phase 5 of 5"]
    assert outlook["due"][0].startswith("[hidden]'s Bar falls")
    pages = ("", "console/", "plays/", "paper/", "replay/", "plays.csv", "scale.toml")
    shown = [refused, tap, *(client.get(f"/duels/spring-live/{page}") for page in pages)]
    api.post(f"{live}close/", {})
    assert ruling(api, "rescored", duel="spring-live", scale="kills").status_code == 201
    kept = api.get(f"{live}scale/").json()["scale"]["staging"]
    assert [one["breaches"] for one in kept["features"]] == [2]
    api.post(f"{V1}/championships/spring/close/")
    shown.append(archive := client.get("/championships/spring/archive.jsonl"))
    assert check_archive(archive.content.splitlines(), trust_blanked=True).blanked
    assert [n for n, one in enumerate(shown) if re.search("zelda", one.text, re.I)] == []


@pytest.mark.parametrize("key", [key for key, scale in shipped().items() if scale.staging])
def test_the_scale_form_gives_back_what_it_was_given(key):
    blank = ScaleForm(scale := shipped()[key])
    typed = {field.name: field.value() for field in blank if field.value() not in (None, False)}
    form = ScaleForm(scale, typed | {"version": 1, "name": "Ours"})
    assert form.is_valid(), form.errors
    assert clean_scale(form.cleaned_data["scale"]) == replace(scale, name="Ours")


def test_only_a_shot_outside_the_cease_fire_makes_a_sheet_count_shots(load):
    sheet = "duel,scale,turn,duellist,play,target\n"
    for duel, who in (("Quiet", "Ada"), ("Loud", "Cy")):
        sheet += f"{duel},rodeo-trike,2,{who},shot,Bo\n{duel},rodeo-trike,4,Bo,trike_reached,\n"
    load(f"{sheet}Loud,rodeo-trike,5,Cy,hit,Bo\n")
    lines = ResultLine.objects.exclude(duellist__name="Bo").order_by("duellist__name")
    assert [(line.score, line.shots) for line in lines] == [("-10", None), ("-10", 2)]


def test_staging_a_duel_keeps_an_edit_to_its_scale_that_came_in_meanwhile(api, final, monkeypatch):
    def edit_meanwhile(staging):
        restate_scale(OPERATOR, duel=final.id, scale=shipped()["nova"])
        return clean_staging(staging)

    monkeypatch.setattr("website.scenarios.api.clean_staging", edit_meanwhile)
    api.put(f"{V1}/duels/{final.slug}/scenario/", {"scenario": "town"})
    scale, _ = scale_in(final)
    assert (scale.name, scale.staging.scenario) == (shipped()["nova"].name, "town")
