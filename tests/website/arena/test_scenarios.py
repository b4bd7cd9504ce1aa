"""Each scenario, played through the console's forms and the API."""

import json
import re

import pytest
from msgspec.structs import replace
from rest_framework.test import APIClient

from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.duel.arena.actions import Wall
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.staging import Feature, Staging
from rules_engine.duel.stream import Heading
from tests import support
from tests.website.arena.conftest import CONSOLE, FIGHT, LIVE, PAGE, car, state
from tests.website.arena.test_console import last, send
from tests.website.test_api import errors
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.closing import close_championship
from tournaments.championships.operations import create_championship
from tournaments.duels.scoring.operations import start_duel

VEHICLES = f"{FIGHT}/vehicles/"


@pytest.fixture
def stage(club):
    spring = create_championship(OPERATOR, club=club.id, name="Spring")

    def begin(key, name="Final", **changes):
        start_duel(
            OPERATOR,
            club=club.id,
            championship=spring,
            heading=Heading(name),
            scale=replace(shipped()[key], **changes),
            switches=Switches(),
            entrants=[("Ada", ""), ("Bo", "")],
        )
        return support.duel(name)

    return begin


def do(client, step, *rolls, **fields):
    """Sends a form, and states the outcome of each roll that it owes."""
    for to, given in [(step, fields), *(("rolls", {"stated": n}) for n in rolls)]:
        answer = send(client, to, **{k.replace("__", "."): v for k, v in given.items()})
        assert answer.status_code == 302, answer.context["form"].errors


def act(api, *rolls, **action):
    stated = [{"stated": n} for n in rolls]
    answer = api.post(f"{FIGHT}/actions/", {"action": action, "rolls": stated, "roll_rest": True})
    assert answer.status_code == 200, answer.json()
    return answer.json()


def page(client, path=CONSOLE):
    return support.markup(client.get(f"{path}/").text)


def public(path=""):
    return APIClient().get(f"{FIGHT}/{path}").json()


def public_page():
    return page(APIClient(), f"{PAGE}/arena")


def plays(duel):
    return [(one.play.kind, one.play.thing) for one in state(duel).played.plays.values()][2:]


def test_the_ball_is_launched_deflected_shot_and_herded(referee, api, stage):
    duel = stage("rodeo-ball")
    offered = [one["key"] for one in api.get(f"{VEHICLES}ada/").json()["results"]]
    assert offered == ["stock:naginata-spike", "stock:katana-2036"]
    assert "Field a rig" not in page(referee)
    for who in ("ada", "bo"):
        do(referee, f"field/{who}")
        do(referee, f"start/{who}", 3, speed=40)
    assert f'<form method="post" action="{CONSOLE}/move-launch/">' in page(referee)
    assert "No ball is in play." in send(referee, "move-goal/ada").content.decode()
    assert referee.get(f"{CONSOLE}/move-goal/").status_code == 404
    do(referee, "move-launch", 4)
    do(referee, "move-hit_ball/ada", given__heading=0)
    scenario = public()["scenario"]
    assert scenario["due"] == ['The ball moves 1", heading 27°.']
    assert scenario["reports"][0]["arrows"][-1]["end"] == [2, 4]
    asks = {move["move"]: [one["key"] for one in move["asks"]] for move in scenario["moves"]}
    assert (asks["launch"], asks["rebound"]) == ([], ["heading", "stopped"])
    assert public_page().count("<polygon") == 3
    assert "Which way it leaves" in public_page()
    do(referee, "fire/bo", 1, mounts="hand:0:0", target="_the_ball", range=1)
    assert "Bo fires at the ball, from 1″." in page(referee)
    now = act(api, do="special", move="goal", who="ada")
    assert now["latest"]["text"] == "The ball reaches Ada's goal."
    assert plays(duel)[-1] == ("goal", "")


def test_a_roll_that_is_owed_for_a_thing_is_asked_for(referee, api, stage):
    stage("rodeo-ball")
    for who in ("ada", "bo"):
        do(referee, f"field/{who}")
        do(referee, f"start/{who}", 3, speed=40)
    do(referee, "move-launch")
    assert "Which way it leaves the mall roof" in page(referee)
    owed = api.get(f"{FIGHT}/").json()["pending"]["owed"]
    assert (owed["duellist"], owed["name"]) == ("_the_ball", "The ball")


def test_karts_are_driven_and_lose_their_banners(referee, api, stage):
    duel = stage("rodeo-banners")
    for who in ("ada", "bo"):
        api.post(VEHICLES, {"duellist": who, "choice": "stock:tornado"})
    do(referee, "speed/_kart_2", to=35)
    assert 'data-duellist="_kart_2" open' in page(referee)
    assert page(referee).count('<details name="crowd"') == 6
    assert "head start" in send(referee, "start/ada").content.decode()
    for _ in range(25):
        act(api, do="next_phase")
    do(referee, "start/ada", 3, speed=30)
    do(referee, "move-grab/ada", 1, thing="_kart_1", given__close=1)
    assert plays(duel)[-1] == ("banner", "_kart_1")
    assert referee.get(f"{CONSOLE}/move-grab/_kart_2/").status_code == 404
    act(api, 0, do="fire", who="_kart_3", mounts=[0], target="ada", aim="tire", range="4")
    now = public()
    assert (now["latest"]["name"], len(now["latest"]["rolls"])) == ("Kart 3", 1)
    assert now["scenario"]["moves"][0]["things"] == [f"_kart_{n}" for n in range(1, 7)]
    assert [one["extra"] for one in now["vehicles"] if not one["vehicle"]].count("kart") == 6
    assert "Kart 1 has lost its banner" in public_page()
    do(referee, "leave/_kart_1")
    for step in ("blast", "fire/ada", "skill/ada", "collide/_kart_2", "state/_kart_2"):
        assert referee.get(f"{CONSOLE}/{step}/").status_code == 200
    assert api.post(f"{LIVE}/close/", {}).status_code == 200
    assert api.get(f"{FIGHT}/audit/").json()["results"] == []
    assert verify().faults == []


def test_the_trike_is_boarded_and_driven_out_under_fire(referee, api, stage):
    duel = stage("rodeo-trike")
    for who in ("ada", "bo"):
        do(referee, f"field/{who}")
        act(api, do="start", who=who)
    assert "on foot" not in page(referee, f"{CONSOLE}/fire/bo").partition("<select")[2][:2000]
    do(referee, "move-board/ada")
    trike = next(one for one in public()["vehicles"] if one["extra"])
    assert trike["rider"] == {"duellist": "ada", "name": "Ada"}
    assert "ridden by <b>Ada</b>" in public_page()
    do(referee, "fire/bo", 0, mounts="hand:0:0", target="_the_trike:rider:0", range=2)
    assert "inside the trike" in last(duel).rolls[0].ask.why
    now = act(api, 0, do="fire", who="_the_trike", mounts=[0], target="bo", range="4")
    assert now["latest"]["rolls"]
    assert public()["latest"]["rolls"] == []
    do(referee, "leave/_the_trike")
    assert plays(duel)[-1] == ("trike_out", "")


def test_a_character_is_typed_once_and_races_the_barrels(referee, api, stage):
    first, duel = stage("rodeo-ball", "Heat"), stage("rodeo-barrels")
    skills = {"Gunner": 3, "driver": 1, "mechanic": 1}
    given = {"duellist": "ada", "choice": "stock:katana-2036", "skills": skills}
    assert api.post(f"/api/v1/fights/{first.slug}/vehicles/", given).status_code == 200
    for wrong in ({"Gunner": 5}, {"Gunner": -1}, {"Luck": 0, "luck": 0}):
        assert errors(api.post(VEHICLES, given | {"skills": wrong}))[1] == [("refused", "skills")]
    form = referee.get(f"{CONSOLE}/field/ada/").context["form"]
    levels = {field.label: field for field in form.levels}
    assert [levels[skill].value() for skill in ("Driver", "Cyclist", "Gunner")] == [1, 0, 3]
    assert [field.value() for field in form.others[0]] == ["Mechanic", 1]
    kart, gunner = {"choice": "stock:killer-kart"}, levels["Gunner"].name
    assert "Gunner has 5" in send(referee, "field/bo", **kart, **{gunner: 5}).content.decode()
    refused = send(referee, "field/bo", choice="stock:imp", **{"bonus.0": 1})
    assert "Name the skill" in refused.content.decode()
    do(referee, "field/bo", **kart, **{gunner: 4}, skill__0="luck", bonus__0=1)
    api.post(VEHICLES, {"duellist": "ada", **kart})
    ada, bo = (car(duel, name).vehicle.crew[0] for name in ("Ada", "Bo"))
    assert (ada.gunner, ada.skills["Mechanic"], bo.gunner, bo.skills["Luck"]) == (3, 1, 4, 1)
    assert f"{CONSOLE}/move-starting_barrel/ada/" in page(referee)
    assert "move-circuit" not in page(referee)
    do(referee, "move-starting_barrel/ada", thing="_barrel_1")
    do(referee, "move-starting_barrel/bo")
    do(referee, "start/ada", 3)
    assert car(duel, "Ada").speed == 20
    do(referee, "move-barrel_missed/ada")
    act(api, do="special", move="circuit", who="ada")
    assert plays(duel)[1:] == [
        ("starting_barrel", "_barrel_2"),
        ("barrel_missed", ""),
        ("circuit", ""),
    ]


def test_a_described_arena_is_shot_and_rammed_and_its_names_are_blanked(referee, api, stage):
    things = (
        Feature("building", "Ada Diner", 2, 2, 2_000),
        Feature("building", "Bank", 6, 3, 2_000),
        Feature("pump", "Pump", 2, weight=300),
    )
    duel = stage("avro-town-duel", staging=Staging("town", "Ada Square", features=things))
    given = {"duellist": "bo", "choice": "stock:killer-kart"}
    assert errors(api.post(VEHICLES, given | {"skills": {}}))[1] == [("refused", "skills")]
    do(referee, "field/bo", choice=given["choice"])
    do(referee, "start/bo", 3, speed=20)
    api.post("/api/v1/duellists/ada/hide/", {})
    shot = {"target": "_pump", "range": 2, "wall1.thing": "__1", "beyond.thing": "_bank"}
    shot |= {"beyond.range": 5}
    assert [*send(referee, "fire/bo", **shot).context["form"].errors] == ["wall1.range"]
    do(referee, "fire/bo", 1, 5, **shot, wall1__range=1)
    assert (last(duel).action.through, last(duel).action.beyond) == (
        (Wall("_ada_diner", 1),),
        Wall("_bank", 5),
    )
    assert "3 to Pump, from Bo" in page(referee)
    do(referee, "next_phase")
    act(api, 8, do="object", who="bo", thing="__1")
    assert plays(duel)[1:3] == [("breach", "_ada_diner"), ("pump_destroyed", "_pump")]
    scenario = public()["scenario"]
    assert [one["alert"] for one in scenario["reports"]] == [True, False, False]
    assert scenario["due"][0].startswith("[hidden] Diner is collapsing")
    refused = api.post(
        f"{FIGHT}/actions/", {"action": {"do": "special", "move": "rubble", "who": "bo"}}
    )
    shown = [page(referee, f"{CONSOLE}/{step}/bo") for step in ("fire", "object", "move-rubble")]
    shown += [public_page(), json.dumps([public(), public("actions/"), refused.json()])]
    for text in shown:
        assert "[hidden] Diner" in text
        assert not any(name in text for name in ("Ada", "ada_diner"))
    for _ in range(2):
        act(api, do="next_phase")
    assert api.post(f"{LIVE}/close/", {}).status_code == 200
    close_championship(OPERATOR, championship=duel.championship_id)
    archive = referee.get("/championships/spring/archive.jsonl").content
    assert re.findall(rb".{0,60}(?:Ada |_ada_).{0,30}", archive) == []
    assert check_archive(archive.splitlines(), trust_blanked=True).blanked
