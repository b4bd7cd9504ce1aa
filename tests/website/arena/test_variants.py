"""The variants' actions, played through the console's forms and through the API."""

import io
from decimal import Decimal
from unittest import mock

import msgspec
from rest_framework.test import APIClient

from eventlog import summaries
from eventlog.operations import OPERATOR
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.limpets import PlaceLimpet
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.stream import Heading
from rules_engine.duel.variants.ruleset import Ruleset, preset
from rules_engine.vehicles.by_figures import Rig, rig
from rules_engine.vehicles.figures_given import figures_of
from tests import support
from tests.website.arena.conftest import CONSOLE, FIGHT, LIVE, PAGE, car, field, play, state
from tests.website.arena.test_console import last, send
from tests.website.test_api import V1
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.house_rules import choose_ruleset
from tournaments.duels.arena import operations
from tournaments.duels.scoring.operations import start_duel
from website.arena.fielded_before import earlier
from website.arena.shown import viewed

HOUSE = Ruleset("Ours", "advanced", "on", maneuvers="free", t_bone="realistic")
RIG = {
    "name": "Hauler",
    "kind": "tractor",
    "weight": 9000,
    "top_speed": 90,
    "plant_dp": 20,
    "tire_dp": 12,
    "fifth_wheel": 8,
    "limpets": 1,
    "gunners": 1,
    "armor": {"front": 30},
    "fore": {"left": 11},
    "aft": {"left": 17},
    "trailer": {"weight": 9000, "legs": 5, "gunners": 1},
    "weapons": [{"weapon": "MG", "facing": "top", "section": "aft"}],
}
TYPED_RIG = {
    **{name: value for name, value in RIG.items() if isinstance(value, str | int)},
    "armor.front": 30,
    "fore.left": 11,
    "aft.left": 17,
    "trailer.weight": 9000,
    "trailer.legs": 5,
    "trailer.gunners": 1,
    "weapons.7.weapon": "MG",
    "weapons.7.facing": "top",
    "weapons.7.section": "aft",
}
SCORES = {"driving": 2, "gunnery": 3, "mechanic": 2, "prestige": 1, "wealth": 2}
GUN = {"name": "Ada cannon", "boxes": 2, "to_hit": 7, "dice": 1}
BOOK = {"name": "Reader", "defense": 8, "hit_points": 9, "scores": SCORES, "items": [GUN]}


def did(client, duel, step, *totals, **fields):
    for where, given in [(step, fields), *(("rolls", {"total": n}) for n in totals)]:
        answer = send(client, where, **given)
        assert answer.status_code == 302, answer.context["form"].errors
    return last(duel).action


def posted(api, **action):
    answer = api.post(f"{FIGHT}/actions/", {"action": action, "roll_rest": True}, format="json")
    assert answer.status_code == 200, answer.content
    return answer.json()


def test_a_rig_is_fielded_and_fought_at_the_console(referee, final):
    choose_ruleset(OPERATOR, duel=final.id, ruleset=HOUSE)
    ada, bo = (support.duellist(name).id for name in ("Ada", "Bo"))
    refused = send(referee, "rig/ada", **TYPED_RIG | {"kind": "bus"}).text
    assert "Only a tractor has" in refused
    assert 'name="aft.left" value="17"' in refused
    send(referee, "rig/ada", **TYPED_RIG)
    assert car(final, "Ada").vehicle.halves == rig(msgspec.convert(RIG, Rig)).halves
    [again] = referee.get(f"{CONSOLE}/rig/bo/").context["form"].earlier
    copied = referee.get(f"{CONSOLE}/rig/bo/?like={again.key}").context["form"]
    send(referee, "rig/bo", **{f.name: f.value() for f in copied if f.value() not in (None, False)})
    assert car(final, "Bo").vehicle == car(final, "Ada").vehicle
    send(referee, "field/bo", choice="stock:stinger")
    did(referee, final, "start/ada", 3)
    did(referee, final, "start/bo", 3, speed=50)

    assert did(referee, final, "hitch/ada", coupled="dropped:down") == actions.Hitch(
        ada, False, True
    )
    turn = did(referee, final, "maneuver/bo", kind="drift", direction="right")
    assert turn.direction == "right"
    send(referee, "fire/bo", mounts="0", target=f"{ada}:aft", face="left", range=1)
    owed = referee.get(f"{CONSOLE}/")
    assert [total for total, _ in owed.context["keys"]] == [*range(3, 19)]
    assert "or less on 3 dice" in owed.text
    assert did(referee, final, "rolls", 4, total=3).section == "aft"
    assert "within 6″ small vehicles" in referee.get(f"{CONSOLE}/fire/ada/").text
    aims = referee.get(f"{CONSOLE}/fire/bo/").context["form"].fields["target"].meanings.values()
    assert {"fifth wheel", "legs", "turret"} <= {aim.get("aim") for aim in aims}

    assert "Choose whom" in send(referee, "skill/ada", **{"against.modifier": 1}).text
    rival = {"against.skill": f"{bo}:0:2", "against.modifier": -1}
    contest = did(referee, final, "skill/ada", 5, 12, skill=f"{ada}:1:2", **rival)
    assert contest == actions.SkillRoll(
        ada, "Gunner", 1, against=actions.Attempt(bo, "Gunner", 0, -1)
    )
    did(referee, final, "bail_out/ada", roll_rest="on")
    mine = did(referee, final, "limpet/ada", target=f"{bo}:back", delay=2)
    assert mine == PlaceLimpet(ada, 2, target=bo, face="back")
    page = referee.get(f"{CONSOLE}/").text
    for words in (
        "<b>Critical hit</b>",
        "Trailer dropped",
        "Legs down",
        "Gunner 10",
        "Fifth wheel",
    ):
        assert words in page
    assert 'data-key="armor.aft.left"' in page
    assert "goes off after turn 3, phase 1" in page
    public = APIClient().get(f"{FIGHT}/").json()
    assert (public["ruleset"], [one["timers"] for one in public["vehicles"]]) == ("Ours", [[], []])
    assert '"flag":"Critical hit"' in APIClient().get(f"{FIGHT}/actions/").text
    did(referee, final, "state/ada", **{"figures.limpet.0.0.due": 0})
    assert "limpet mine: timer” goes from 11 to 0" in referee.get(f"{CONSOLE}/").text
    assert "Give the damage" in send(referee, "hazard/bo", kind="flame cloud").text
    cloud = did(referee, final, "hazard/bo", kind="flame cloud", damage=1, face="top")
    assert (cloud.damage, cloud.face) == (1, "top")
    assert referee.get(f"{CONSOLE}/attack/bo/").status_code == 404


def test_a_rig_bulldozes_and_the_api_takes_every_new_action(api, referee, final):
    choose_ruleset(OPERATOR, duel=final.id, ruleset=HOUSE)
    field = lambda **given: api.post(f"{FIGHT}/vehicles/", given, format="json")  # noqa: E731
    assert field(duellist="ada", rig=RIG | {"weight": 0}).status_code == 400
    assert field(duellist="ada", rig=RIG, choice="stock:imp").status_code == 400
    assert field(duellist="ada", rig=RIG).status_code == 200
    field(duellist="bo", choice="stock:stinger")
    posted(api, do="start", who="ada", speed=10)
    posted(api, do="start", who="bo")
    ram = {"kind": "t-bone", "struck": "centre", "inches": "0.25", "roll_rest": "on"}
    for by_api in (False, True):
        assert did(referee, final, "collide/ada", **ram).inches == Decimal("0.25")
        assert "Bulldozing" in api.get(f"{FIGHT}/").text
        if by_api:
            posted(api, do="break_off", who="ada")
        else:
            did(referee, final, "break_off/ada")
        assert not car(final, "Ada").bulldozing.target_seat
        posted(api, do="state", who="ada", figures={"speed": 10, "status": 5})
    posted(api, do="state", who="ada", figures={"speed": 0, "afoot.0": 1, "crew.0": 3})
    posted(api, do="hitch", who="ada", coupled=False, legs_down=True)
    posted(
        api,
        do="skill",
        who="ada",
        skill="trucker",
        against={"who": "ada", "crew": 1, "skill": "gunner"},
    )
    now = posted(api, do="limpet", who="ada", delay=1)
    assert [len(one["timers"]) for one in now["vehicles"]] == [1, 0]


def test_a_rig_is_offered_again_in_its_clubs_later_duels(api, club, final):
    design = msgspec.convert(RIG, Rig)
    operations.field_vehicle(OPERATOR, duel=final.id, duellist="ada", design=design)
    assert rig(figures_of(rig(design))) == rig(design)
    start_duel(
        OPERATOR,
        club=club.id,
        championship=final.championship_id,
        heading=Heading("Rematch"),
        scale=shipped()["kills"],
        switches=Switches(),
        entrants=[("Ada", ""), ("Bo", "")],
    )
    later = support.duel("Rematch")
    view = viewed(later.id, OPERATOR)
    [own], others = (earlier(view, support.duellist(name).id, OPERATOR) for name in ("Ada", "Bo"))
    assert (own.label, others) == ("Hauler (fielded before)", [])
    api.post(f"{V1}/fights/{later.slug}/vehicles/", {"duellist": "ada", "choice": own.key})
    assert car(later, "Ada").vehicle == car(final, "Ada").vehicle


def test_a_gamebook_duel_is_played_in_rounds_and_blanks_its_items(api, referee, final):
    choose_ruleset(OPERATOR, duel=final.id, ruleset=preset("gamebook"))
    ada, bo = (support.duellist(name).id for name in ("Ada", "Bo"))
    typed = {"name": "Reader", "defense": 8, "hit_points": 9}
    typed |= {f"scores.{name}": n for name, n in SCORES.items()}
    typed |= {f"items.2.{name}": value for name, value in GUN.items()}
    assert "These come to 11" in send(referee, "field/ada", **typed | {"scores.wealth": 3}).text
    send(referee, "field/ada", **typed)
    api.post(f"{FIGHT}/vehicles/", {"duellist": "bo", "gamebook": BOOK}, format="json")
    assert car(final, "Ada").vehicle == car(final, "Bo").vehicle
    [offer] = api.get(f"{FIGHT}/vehicles/bo/").json()["results"]
    assert (offer["rig"], offer["gamebook"]["scores"]) == (None, SCORES)
    for who in ("ada", "bo"):
        did(referee, final, f"start/{who}")
    for who, rival in (("ada", bo), ("bo", ada)):
        attack = did(referee, final, f"attack/{who}", 12, 1, target=f"{rival}:item:0")
        assert (attack.target, attack.at) == (rival, "item")
    did(referee, final, "next_phase")
    assert did(referee, final, "repair/ada") == actions.Repair(ada)
    assert posted(api, do="repair", who="bo")["rounds"]
    page = referee.get(f"{CONSOLE}/").text
    assert all(word in page for word in ("Round 2", "End the round", "Defense Class", "Wealth"))
    story = referee.get("/duels/spring-final/").text
    assert ('"when">R1<' in story, "T1.1" in story, "Round 2." in story) == (True, False, True)
    assert not any(word in page for word in ("Handling", "Mph", "Conditions", "Blast", "hase 1"))
    assert [one["defense"] for one in APIClient().get(f"{FIGHT}/").json()["vehicles"]] == [None] * 2

    api.post(f"{V1}/duellists/ada/hide/", {})
    send(referee, "attack/bo")
    shown = [referee.get(f"{CONSOLE}/{step}").text for step in ("", "attack/bo/", "state/bo/")]
    did(referee, final, "rolls", 1, total=12)
    shown += [api.get(f"{FIGHT}/{route}").text for route in ("", "vehicles/bo/")]
    posted(api, do="next_phase")
    posted(api, do="attack", who="bo", target=ada)
    posted(api, do="next_phase")
    api.post(f"{LIVE}/close/", {})
    assert not state(final).is_open
    assert "As it ended, in round 3." in support.markup(referee.get(f"{PAGE}/arena/").text)
    assert "Ended in round 3," in support.markup(referee.get(f"{PAGE}/").text)
    summaries.catch_up()
    api.post(f"{V1}/championships/spring/close/", {})
    archive = APIClient().get(f"{V1}/championships/spring/archive/").content
    assert check_archive(io.BytesIO(archive), trust_blanked=True).standings
    shown += [archive.decode(), *(api.get(p).text for p in (f"{PAGE}/arena/", f"{FIGHT}/actions/"))]
    for text in shown:
        assert "[hidden] cannon" in text
        assert "Ada" not in text


def test_a_skills_name_is_blanked(api, referee, final):
    design = msgspec.convert(RIG, Rig)
    with mock.patch.object(operations, "rig", lambda given, _: rig(given, {"Ada lore": 1})):
        operations.field_vehicle(OPERATOR, duel=final.id, duellist="bo", design=design)
    posted(api, do="start", who="bo")
    posted(api, do="skill", who="bo", skill="Ada lore")
    api.post(f"{V1}/duellists/ada/hide/", {})
    unknown = {"action": {"do": "skill", "who": "bo", "skill": "?"}}
    shown = [api.post(f"{FIGHT}/actions/", unknown, format="json").text]
    shown += [api.get(f"{FIGHT}/").text, referee.get(f"{CONSOLE}/skill/bo/").text]
    api.post(f"{LIVE}/close/", {})
    summaries.catch_up()
    api.post(f"{V1}/championships/spring/close/", {})
    for text in [*shown, api.get(f"{V1}/championships/spring/archive/").text]:
        assert "[hidden] lore" in text
        assert "Ada" not in text


def test_a_skill_is_asked_as_a_level_on_three_dice(referee, final):
    choose_ruleset(OPERATOR, duel=final.id, ruleset=preset("advanced"))
    field(final)
    did(referee, final, "start/ada", 4)
    assert "Level, if not" in referee.get(f"{CONSOLE}/skill/ada/").text
    assert did(referee, final, "skill/ada", 9, bonus=13).bonus == 3


def test_figures_can_be_set_by_hand_after_two_maneuvers_in_a_phase(referee, final):
    choose_ruleset(OPERATOR, duel=final.id, ruleset=Ruleset(maneuvers="free"))
    drift = actions.Maneuver("ada", "drift")
    play(field(final), [(actions.Start("ada", 60), [6]), (drift, []), (drift, [])])
    assert car(final, "Ada").phase.maneuvers_made == 2
    form = referee.get(f"{CONSOLE}/state/ada/").context["form"]
    assert form.fields["figures.phase.maneuvered"].choices[0] == ("", "Now: yes")
