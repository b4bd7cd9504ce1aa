"""A figure that is typed on the console is used or refused, and never dropped in silence."""

import pytest

from eventlog.operations import OPERATOR
from rules_engine.duel.variants.ruleset import Ruleset
from tests import support
from tests.website.arena.conftest import FIGHT
from tests.website.arena.test_console import VAN, last, send
from tests.website.arena.test_variants import TYPED_RIG
from tournaments.championships.house_rules import choose_ruleset

T_BONE = {"kind": "t-bone"}


@pytest.fixture
def ruled(final):
    choose_ruleset(OPERATOR, duel=final.id, ruleset=Ruleset("Ours", t_bone="realistic"))
    return final


@pytest.fixture
def moving(referee, ruled):
    send(referee, "field/ada", design=VAN)
    send(referee, "field/bo", choice="stock:sargasso-xh")
    for name in ("ada", "bo"):
        send(referee, f"start/{name}", speed=50, roll_rest="on")
    return ruled


def refused(referee, step, typed):
    before, answer = support.position(), send(referee, step, **typed, roll_rest="on")
    assert support.position() == before, (step, typed)
    return [*answer.context["form"].errors]


def test_a_figure_that_the_choice_does_not_use_is_refused_beside_its_field(referee, moving):
    for step, typed, field in [
        ("collide/ada", T_BONE | {"struck": "centre", "degrees": 45}, "degrees"),
        ("collide/ada", T_BONE | {"struck": "rear", "inches": "0.5"}, "inches"),
        ("collide/ada", T_BONE | {"struck": "front", "inches": 1, "degrees": 30}, "inches"),
        ("collide/ada", T_BONE | {"struck": "centre"}, "inches"),
        ("collide/ada", T_BONE | {"struck": "rear"}, "degrees"),
        ("collide/ada", T_BONE | {"inches": 1, "opposite": "on"}, "opposite"),
        ("collide/ada", {"kind": "head-on", "inches": 1}, "inches"),
        ("collide/ada", {"kind": "head-on", "other_side": "left"}, "other_side"),
        ("maneuver/ada", {"kind": "drift", "degrees": 45}, "degrees"),
        ("hazard/ada", {"kind": "debris", "damage": 6}, "damage"),
        ("hazard/ada", {"kind": "debris", "feet": 60}, "feet"),
        ("hazard/ada", {"kind": "debris", "difficulty": 4}, "difficulty"),
        ("hazard/ada", {"kind": "debris", "adjacent": "on"}, "adjacent"),
        ("speed/ada", {"to": 40, "reverse": "on"}, "reverse"),
        ("fire/ada", {"mounts": "3", "range": 8}, "range"),
    ]:
        assert refused(referee, step, typed) == [field], (step, typed)


def test_what_the_form_began_with_is_no_figure(referee, moving):
    untouched = {"difficulty": 1, "face": "front", "feet": "", "damage": 0, "roll_rest": "on"}
    assert send(referee, "hazard/ada", kind="paint", **untouched).status_code == 302
    send(referee, "collide/ada", **T_BONE, struck="rear", degrees=0, inches="", roll_rest="on")
    assert (last(moving).action.struck, last(moving).action.degrees) == ("rear", 0)


def test_the_api_and_the_calculator_refuse_the_wrong_measure(api, moving):
    ram = {"do": "collide", "who": "ada", "other": "bo", "kind": "t-bone", "degrees": 45}
    answer = api.post(f"{FIGHT}/actions/", {"action": ram}, format="json")
    assert (answer.status_code, "Degrees are for" in answer.text) == (400, True)
    asked = "speed1=40&weight1=4500&speed2=30&weight2=4500&struck=centre&inches=0&degrees=45"
    assert [*api.get(f"/calculators/t-bone/?{asked}").context["form"].errors] == ["degrees"]


def test_a_roll_is_typed_or_stated_and_not_both(referee, moving):
    send(referee, "collide/ada", kind="head-on")
    assert refused(referee, "rolls", {"total": 40, "stated": 3})


def test_a_rigs_row_with_no_weapon_is_refused(referee, ruled):
    typed = TYPED_RIG | {"weapons.0.facing": "left", "weapons.0.link": 1}
    assert "Choose the weapon" in send(referee, "rig/ada", **typed).text
