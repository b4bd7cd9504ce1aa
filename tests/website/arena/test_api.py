from functools import partial

import pytest
from django.core.management import CommandError
from rest_framework.test import APIClient

from eventlog import store
from eventlog.errors import Conflict
from eventlog.operations import OPERATOR
from rules_engine.duel.arena import actions, fight
from rules_engine.duel.deciding import actions as deciding
from rules_engine.vehicles.notation.printer import print_design
from rules_engine.vehicles.stock import stock_design
from tests import support
from tests.website.arena.conftest import (
    CARS,
    FIGHT,
    LIVE,
    WORKED,
    body,
    car,
    first_hit,
    play,
    state,
)
from tests.website.test_api import errors, signed_in
from tournaments.careers.characters import create_character
from tournaments.duels.arena import operations
from tournaments.results.projections.duels import DUEL

ACT, ROLLS = f"{FIGHT}/actions/", f"{FIGHT}/rolls/"
SHOT = WORKED[2][0]


def test_the_worked_duel_can_be_fought_through_the_api(api, final):
    offered = [one["key"] for one in api.get(f"{FIGHT}/vehicles/ada/").json()["results"]]
    assert "stock:killer-kart" in offered
    for who, key in CARS.items():
        api.post(f"{FIGHT}/vehicles/", {"duellist": who, "choice": f"stock:{key}"})
    for action, totals in WORKED:
        now = api.post(ACT, body(action, *totals)).json()
        assert now["pending"] is None
    assert [one["text"] for one in now["latest"]["plays"]][-1].startswith("Bo kills")
    ended = api.post(f"{LIVE}/close/", {}).json()["entrants"]
    assert [(e["name"], e["score"], e["shots"], e["died"]) for e in ended] == [
        ("Bo", "2", 2, False),
        ("Ada", "0", 1, True),
    ]
    assert api.get(f"{FIGHT}/audit/").json()["results"] == []
    assert support.command("audit") == ""
    assert errors(api.post(ACT, body(actions.NextPhase()))) == (
        400,
        [("refused", "non_field_errors")],
    )


def test_rolls_are_asked_for_in_turn_and_can_be_typed_stated_or_left_to_the_server(api, running):
    owed = api.post(ACT, body(SHOT)).json()["pending"]["owed"]
    assert (owed["name"], owed["kind"], owed["dice"]) == ("Bo", "to hit", 2)
    assert "point blank +4" in owed["why"]
    assert errors(api.post(ROLLS, {"rolls": [{"total": 13}]})) == (400, [("refused", "rolls")])
    assert api.post(ROLLS, {"rolls": [{"total": 9, "source": "server"}]}).status_code == 400
    assert api.post(ROLLS, {"rolls": [{"stated": 1}]}).json()["pending"]["owed"]["kind"] == "damage"
    latest = api.post(ROLLS, {"roll_rest": True}).json()["latest"]
    assert ([roll["source"] for roll in latest["rolls"]], latest["stated"]) == (
        ["stated", "server"],
        True,
    )


def test_a_dropped_or_undone_action_leaves_nothing(api, running):
    api.post(ACT, body(SHOT, 12))
    assert api.post(f"{FIGHT}/drop-action/").json()["pending"] is None
    entry = api.post(ACT, body(SHOT, 12, 4)).json()["latest"]["entry"]
    now = api.post(f"{ACT}{entry}/undo/").json()
    assert (now["incoming"], now["latest"]["undone"]) == ([], True)
    assert (car(running, "Bo").mount(0).ammo, state(running).played.sheet()[0].shots) == (20, 0)


def test_a_retry_acts_once_and_a_second_referee_gets_a_conflict(api, running):
    sent = body(actions.NextPhase(), version=api.get(f"{FIGHT}/").json()["version"])
    answers = [api.post(ACT, sent, headers={"Idempotency-Key": key}) for key in "aab"]
    assert [answer.status_code for answer in answers] == [200, 200, 409]
    assert state(running).fight.arena.phase == 2


@pytest.mark.postgresql
def test_of_referees_who_act_at_once_only_one_is_heard(committing, running):
    seen = store.version(DUEL, running.id)
    act = partial(
        operations.act, OPERATOR, duel=running.id, action=actions.NextPhase(), version=seen
    )
    outcomes = support.together(act, act, act)
    assert sorted(isinstance(one, Conflict) for one in outcomes) == [False, True, True]
    assert state(running).fight.arena.phase == 2


def test_bad_actions_are_refused_by_field_and_store_nothing(api, running):
    before = support.position()
    for action, field in [
        ({"do": "teleport"}, "action"),
        ("fire", "action"),
        ({"do": "speed", "who": "ada", "to": 7}, "action"),
        ({"do": "speed", "who": "ada", "to": 65, "surface": "lava"}, "action"),
        ({"do": "speed", "who": "ada", "to": 100}, "to"),
        ({"do": "speed", "who": "cy", "to": 5}, "who"),
        ({"do": "fire", "who": "ada", "mounts": [4], "target": "bo"}, "mounts"),
        ({"do": "fire", "who": "ada", "mounts": [0], "target": "bo", "range": "NaN"}, "range"),
        ({"do": "blast", "vehicles": {"zed": "front"}}, "vehicles"),
    ]:
        status, found = errors(api.post(ACT, {"action": action}))
        assert (status, [attr for _, attr in found]) == (400, [field]), action
    assert support.position() == before


def test_only_officials_act(api, club, running):
    secret = api.post(f"{LIVE}/passes/", {}).json()["secret"]
    holder = APIClient(headers={"Authorization": f"Pass {secret}"})
    callers = APIClient(), holder, signed_in(support.player("Ada"))
    for path in (ACT, ROLLS, f"{FIGHT}/drop-to-plays/", f"{ACT}9/undo/"):
        sent = body(actions.NextPhase()) if path == ACT else {}
        assert {one.post(path, sent).status_code for one in callers} <= {401, 403}
    for path in ("audit", "vehicles/bo"):
        assert {one.get(f"{FIGHT}/{path}/").status_code for one in callers} <= {401, 403}
    scorer = signed_in(support.official(club, "scorer"))
    assert scorer.post(ACT, body(actions.NextPhase())).status_code == 200


def test_a_pasted_design_is_driven_with_the_characters_skills(api, final):
    api.patch("/api/v1/clubs/tin-town/", {"campaign": True})
    create_character(OPERATOR, duellist=support.duellist("Ada").id, skills={"Gunner": 2})
    text = print_design(stock_design("killer-kart"))
    odd = {"duellist": "bo", "design": text.replace("driver", "driver, flux capacitor")}
    assert "flux capacitor" in api.post(f"{FIGHT}/vehicles/", odd).json()["errors"][0]["detail"]
    for who in CARS:
        api.post(f"{FIGHT}/vehicles/", {"duellist": who, "design": text})
    drivers = [car(final, name).vehicle.crew[0] for name in ("Ada", "Bo")]
    assert [(one.driving, one.gunner) for one in drivers] == [(None, 2), (0, 0)]


def test_the_plays_console_cannot_put_the_arena_out_of_step(api, running):
    play(running, WORKED[2:4])
    refused = [
        api.post(f"{LIVE}/plays/", {"play": "hit", "duellist": "ada"}),
        api.post(f"{LIVE}/plays/", {"play": "kill", "duellist": "ada", "target": "bo"}),
        api.post(f"{LIVE}/taps/", {"id": "tap-0001", "clock": {"turn": 9}}),
        api.delete(f"{LIVE}/plays/{first_hit(running)}/"),
        api.patch(f"{LIVE}/", {"counts_shots": False}),
    ]
    assert [answer.status_code for answer in refused] == [400] * 5
    award = api.post(f"{LIVE}/plays/", {"play": "award", "duellist": "ada", "turn": 9}).json()
    assert (award["turn"], award["phase"]) == (1, 2)
    assert api.delete(f"{LIVE}/plays/{award['entry']}/").status_code == 204

    assert api.post(f"{FIGHT}/drop-to-plays/").json()["dropped"]
    assert api.post(f"{LIVE}/plays/", {"play": "hit", "duellist": "ada"}).status_code == 201
    assert api.post(ACT, body(actions.NextPhase())).status_code == 400


def test_a_duel_whose_clock_has_run_stays_at_the_plays_depth(api, final):
    api.post(f"{LIVE}/taps/", {"id": "tap-0001", "clock": {"turn": 2}})
    answer = api.post(f"{FIGHT}/vehicles/", {"duellist": "ada", "choice": "stock:imp"})
    assert (answer.status_code, state(final).fight) == (400, None)


def test_an_action_neither_replays_the_duel_nor_decides_it_again(api, fought, monkeypatch):
    resolved, real = [], deciding.resolve
    monkeypatch.setattr(store, "_load", lambda *args: pytest.fail("It was replayed."))
    monkeypatch.setattr(fight, "resolve", lambda *args: pytest.fail("It was decided again."))
    monkeypatch.setattr(deciding, "resolve", lambda *args: resolved.append(args) or real(*args))
    before = store.version(DUEL, fought.id)
    assert api.post(ACT, body(actions.NextPhase())).json()["version"] == before + 2
    assert len(resolved) == 1


def test_the_audit_lists_what_todays_rules_would_decide_differently(
    api, referee, fought, monkeypatch
):
    assert b"Nothing differs" in referee.get(f"{fought.get_absolute_url()}audit/").content
    monkeypatch.setattr("rules_engine.duel.tables.least_that_hits", lambda needed: 2)
    [found] = api.get(f"{FIGHT}/audit/").json()["results"]
    assert found["text"] == "Ada fires at Bo's right, from 5″."
    assert b"another roll" in referee.get(f"{fought.get_absolute_url()}audit/").content
    with pytest.raises(CommandError, match="Actions that differ: 1"):
        support.command("audit", "Final")
    with pytest.raises(CommandError, match="at full depth"):
        support.command("audit", "Opener")
