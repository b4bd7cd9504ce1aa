from eventlog import store
from eventlog.operations import OPERATOR
from eventlog.streams import new_id
from eventlog.verifying import verify
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.by_hand import statable
from rules_engine.duel.arena.figure_names import figure_name
from rules_engine.vehicles.notation.reader import read_design
from rules_engine.vehicles.stock import stock, stock_design
from rules_engine.vehicles.vehicle import Crew, Face
from tests import support
from tests.rules_engine.duel.arena import table
from tests.website.arena.conftest import CONSOLE, FIGHT, LIVE, PAGE, car, first_hit, play, state
from tournaments.championships.entries.operations import enter_duellists
from tournaments.duels.arena import operations
from tournaments.garages.operations import submit_design
from tournaments.results.projections.duels import DUEL
from website.arena.prompts import by_hand
from website.desk.pages import desk_url

VAN = (
    "Crew Bus - Van, hvy. chassis, super power plant, hvy. suspension, 6 solid tires, driver with "
    "SMG and 1 extra clip, gunner, 2 linked MGs front, MG in turret, minedropper back. "
    "Armor: F10, R10, L10, B10, T5, U5."
)


def send(client, step, **fields):
    version = store.version(DUEL, support.duel("Final").id)
    return client.post(f"{CONSOLE}/{step}/", {"version": version, "command": new_id()} | fields)


def last(duel):
    return [*state(duel).fight.entries.values()][-1]


def test_a_stopped_vehicle_is_asked_in_plain_sight_which_way_it_goes(referee, running):
    send(referee, "state/ada", **{"figures.speed": 0, "figures.reverse": 1})
    _, _, shown = next(referee.get(f"{CONSOLE}/speed/ada/").context["form"].groups())
    assert [field.name for field in shown] == ["to", "reverse"]


def test_every_form_makes_its_action(referee, final):
    ada, bo = (support.duellist(name).id for name in ("Ada", "Bo"))
    referee.post(f"{CONSOLE}/dice/", {"server": "on"})
    send(referee, "field/ada", design=VAN)
    send(referee, "field/bo", choice="stock:sargasso-xh")
    gunner, afresh = actions.Person(ada, 1), {f"figures.turn.acted.{n}": 0 for n in (0, 1)}
    again = ("state/ada", afresh, None)
    for step, fields, action in [
        ("start/ada", {"speed": 10}, actions.Start(ada, 10)),
        ("start/bo", {}, actions.Start(bo)),
        ("conditions", {"visibility": "fog"}, actions.SetConditions(visibility="fog")),
        ("speed/bo", {"to": 5}, actions.ChangeSpeed(bo, 5)),
        ("maneuver/ada", {"degrees": 30, "skid": 1}, actions.Maneuver(ada, "bend", 30, 1)),
        ("hazard/ada", {"kind": "paint", "by": bo}, actions.Hazard(ada, "paint", bo)),
        (
            "fire/ada",
            {"mounts": "0+1", "target": f"{bo}:tire:2", "range": 99, "circumstances": "braced"},
            actions.Fire(
                ada, (0, 1), None, 1, bo, "front", "tire", 2, 99, circumstances=("braced",)
            ),
        ),
        ("fire/ada", {"mounts": "3", "range": 1}, actions.Fire(ada, (3,))),
        again,
        ("automatic/ada", {"mount": "2"}, actions.Automatic(ada, 2, crew=1)),
        ("reload/ada", {}, actions.Reload(ada)),
        again,
        (
            "fire/ada",
            {"mounts": "hand:0:0", "target": "ground", "range": 1},
            actions.Fire(ada, hand=0, aim="ground"),
        ),
        ("run_down/bo", {}, actions.RunDown(bo)),
        ("collide/ada", {"kind": "sideswipe"}, actions.Collide(ada, bo, "sideswipe")),
        ("object/ada", {"side": "left", "dp": 3}, actions.HitObject(ada, 3, "left")),
        ("state/ada", {"figures.speed": 0}, actions.State(ada, {"speed": 0})),
        ("bail_out/ada", {"crew": 0}, actions.BailOut(ada)),
        ("take_wheel/ada", {}, actions.TakeWheel(ada)),
        ("bail_out/ada", {}, actions.BailOut(ada, 1)),
        ("board/ada", {"note": "She clings on."}, actions.Board(ada, bo, "She clings on.")),
        (
            "blast",
            {f"vehicles.{bo}": "top", "people": f"{ada}:1"},
            actions.Blast(vehicles={bo: "top"}, people=(gunner,)),
        ),
        ("next_phase", {}, actions.NextPhase()),
        ("leave/bo", {"to": "surrender"}, actions.Leave(bo, surrender=True)),
    ]:
        assert referee.get(f"{CONSOLE}/{step}/").status_code == 200
        answer = send(referee, step, **fields)
        assert answer.status_code == 302, (step, answer.context["form"].errors)
        assert action in (None, last(final).action)
    assert referee.get(f"{PAGE}/arena/").status_code == 200


def test_every_figure_of_every_stock_vehicle_has_a_label_of_its_own(final):
    for design in (*map(stock_design, stock().designs), read_design(VAN)):
        operations.field_vehicle(OPERATOR, duel=final.id, duellist="ada", design=design)
        fielded = car(final, "Ada")
        labels = [figure_name(fielded, figure) for figure in statable(fielded)]
        assert len(set(labels)) == len(labels)
        assert not any("." in label or "_" in label for label in labels)


def test_a_part_with_one_point_is_set_by_hand_as_a_number():
    frail = table.car(plant_dp=1, tires=table.tires(1, guard=1), crew=(Crew(body_armor=1),))
    groups = by_hand.state(table.Table(frail).situation("a"))
    fields = {name: field for group in groups.values() for name, field in group.items()}
    for part in ("plant", "tire.0", "guard.0", "body_armor.0"):
        assert fields[f"figures.{part}"].widget.attrs["placeholder"] == "Now 1"
    assert [label for _, label in fields["figures.burning"].choices] == ["Now: no", "No", "Yes"]


def test_a_scorer_is_offered_the_design_that_was_checked_in_first(client, club, final):
    entry = {"championship": final.championship_id}
    enter_duellists(OPERATOR, names=["Ada"], **entry)
    submit_design(OPERATOR, duellist=support.duellist("Ada").id, design=read_design(VAN), **entry)
    client.force_login(support.official(club, "scorer"))
    send(client, "field/ada")
    assert car(final, "Ada").vehicle.name == "Crew Bus"


def test_a_refusal_is_beside_its_field_with_nothing_lost(referee, running):
    shot = {"range": "2.5", "face": "back", "modifier": -2}
    send(referee, "state/ada", **{"figures.ammo.0": 0})
    page = send(referee, "fire/ada", **shot)
    assert page.context["form"].errors == {"mounts": ["The machine gun is out of ammunition."]}
    html = page.content.decode()
    assert all(kept in html for kept in ('value="2.5"', 'value="-2"', "<details open>"))


def test_dice_are_typed_stated_or_rolled(referee, running):
    assert send(referee, "fire/bo", range=1).status_code == 302
    assert b"% on 2d" in referee.get(f"{CONSOLE}/").content
    html = send(referee, "rolls", die_1=6, die_2=7).content.decode()
    assert "2 dice can show 2 to 12, and not 13." in html
    assert 'value="7"' in html.split("Type each die")[1]
    send(referee, "rolls", die_1=6, die_2=6)
    send(referee, "rolls", stated=9)
    html = referee.get(f"{CONSOLE}/").content.decode()
    assert all(said in html for said in ("6 + 6 = 12, a hit", ">Stated<", "9 to Ada&#x27;s front"))
    send(referee, "next_phase")
    send(referee, "rolls", roll_rest="on")
    assert {roll.answer.source for roll in last(running).rolls} == {"server"}


def test_a_double_click_acts_once_and_a_stale_page_not_at_all(referee, running):
    click = {"version": store.version(DUEL, running.id), "command": "one"}
    assert [send(referee, "next_phase", **click).status_code for _ in "ab"] == [302, 302]
    stale = send(referee, "fire/bo", version=click["version"], range=7)
    assert (stale.status_code, b'value="7"' in stale.content) == (409, True)
    assert (state(running).fight.arena.phase, state(running).fight.pending) == (2, None)


def test_it_shows_who_moves_and_what_each_may_still_do(referee, running):
    send(referee, "fire/bo", range=99, roll_rest="on")
    cars = referee.get(f"{CONSOLE}/").context["vehicles"]
    assert [(c["name"], c["order"], c["moves"], c["may"]) for c in cars] == [
        ("Ada", 1, "2″", {"speed": True, "maneuver": True, "fire": True}),
        ("Bo", 2, "1″", {"speed": False, "maneuver": False, "fire": False}),
    ]


def test_undo_and_dropping_to_plays(referee, running):
    send(referee, "next_phase")
    send(referee, "undo", entry=max(state(running).fight.entries))
    assert (state(running).fight.arena.phase, state(running).played.phase) == (1, 1)
    assert b"no such action" in send(referee, "undo", entry=1).content
    send(referee, "drop_depth")
    assert referee.get(f"{CONSOLE}/").url == f"{PAGE}/console/"


def test_a_player_is_kept_out(client, running):
    paths = f"{CONSOLE}/", f"{CONSOLE}/fire/bo/", f"{PAGE}/audit/"
    assert {client.get(path).status_code for path in paths} == {302}
    client.force_login(support.player("Ada"))
    assert {client.get(path).status_code for path in paths} == {403}


def test_voiding_an_early_hit_at_the_desk_flags_its_consequences(api, referee, fought):
    desk = f"{desk_url(fought, 'void-play')}?entry={first_hit(fought)}"
    support.rule_at_desk(referee, desk, entry=first_hit(fought))
    assert car(fought, "Ada").armor(Face.LEFT).dp == 3
    flagged = referee.get(f"{CONSOLE}/").context["flagged"]
    assert [one["text"] for one in flagged] == ["Ada makes a 90° bend.", "The phase ends."]
    api.post(f"{LIVE}/close/", {})
    plays = api.get(f"{LIVE}/timeline/").json()["results"]
    assert [bool(one["doubt"]) for one in plays[-3:]] == [False, True, True]
    assert len(api.get(f"{FIGHT}/audit/").json()["results"]) == 2
    support.command("rebuild")
    assert (support.duel("Final").flagged, verify().faults) == (True, [])


def test_the_fifth_phase_asks_for_the_targets_of_automatic_weapons(referee, running):
    ending = (actions.NextPhase(), ())
    play(running, [(actions.Automatic("ada", 0), ()), *[ending] * 3])
    assert "On automatic: fire these" not in referee.get(f"{CONSOLE}/").text
    play(running, [ending])
    assert "<li>Ada&#x27;s machine gun</li>" in referee.get(f"{CONSOLE}/").text
