"""Typed attributes, and the figures that events store for them."""

import pytest

from rules_engine.duel.arena.car_state import PhaseState, TurnState, Way
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.limpets import LimpetState
from rules_engine.duel.arena.outcomes import Change
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.stored_figures import Figure, Record
from rules_engine.duel.dice import Dice
from rules_engine.duel.scenarios.registry import scenario_of, scenarios
from rules_engine.duel.tables import tables
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import Table

# Stored duels hold these names. Add to them, and never change one.
STORED = """
    afoot.{} aimed.{} ammo.{} armor.{} automatic.{} banner banners barrel began_at blame
    blame.crash blame.fire blame.flame blame.last blame.push blame.rubble body_armor.{} breaches
    bulldoze.left bulldoze.loss bulldoze.quarters bulldoze.seat bulldoze.section burning
    burns_until car_heading car_speed clips.{} clowns crash crash_owed crew.{} dead.{} deflected
    destroyed_by doomed dp driver exited exploded fifth_wheel flame.{} goal_order goals guard.{}
    hand.{} hc_lost heading hit_points in_play in_rubble inside item.{} knocked_out left legs
    legs_down level_lost limpet.{}.due limpet.{}.face limpet.{}.on limpet.{}.port
    limpet.{}.section lost.firepower lost.mobility mount.{} moved open_top pace painted
    phase.bulldozed phase.crash phase.difficulty phase.fired phase.maneuvered phase.own.{}
    phase.pushed phase.pushed_at phase.way.{} plant quarters reached reflex remote reverse rider
    riding rolling scored.{} skill_lent speed spinning started status sustained.{} tire.{}
    turn.acted.{} turn.aim turn.dragged turn.fired.{} turn.grabbed turn.hc_lost turn.showered
    turn.speed_changed unhitched was_heading was_pace wrecked
"""


def declared(record):
    yield from (one.pattern for one in vars(record).values() if isinstance(one, Figure))
    for kind in record.__subclasses__():
        yield from declared(kind)


@pytest.fixture
def scene():
    return Scene(Table().duel.fight.arena, scenario_of(None), Dice(), 0)


def test_the_stored_names_never_change():
    assert scenarios(), "Loading them declares their figures."
    assert set(declared(Record)) == set(STORED.split())


@pytest.mark.parametrize(
    ("record", "attribute", "value", "name", "stored"),
    [
        (lambda car: car, "speed", 35, "speed", 35),
        (lambda car: car, "next_crash", tables().crashes[4], "crash", 5),
        (lambda car: car.phase, "has_fired", True, "phase.fired", 1),
        (lambda car: car.phase.maneuver(1), "way", Way("drift", "right"), "phase.way.1", 4),
        (lambda car: car.armor(Face.LEFT), "dp", 3, "armor.left", 3),
        (lambda car: car.armor(Face.TOP, "aft"), "dp", 3, "armor.aft.top", 3),
        (lambda car: car.mount(2), "fired_this_turn", True, "turn.fired.2", 1),
        (lambda car: car.crew(1).weapon(0), "fired_this_turn", True, "turn.fired.1.0", 1),
        (lambda car: LimpetState(car, 0, 1), "port", 0, "limpet.0.1.port", 1),
        (lambda car: LimpetState(car, 0, 1), "face", Face.UNDER, "limpet.0.1.face", 5),
        (lambda car: car.bulldozing, "side", Face.LEFT, "bulldoze.left", 1),
        (lambda car: car.bulldozing, "section", "aft", "bulldoze.section", 2),
    ],
)
def test_a_value_is_stored_once_as_a_number(scene, record, attribute, value, name, stored):
    state = record(scene.car("a"))
    setattr(state, attribute, value)
    setattr(state, attribute, value)
    assert scene.changes == [Change("a", name, to=stored)]
    read = getattr(state, attribute)
    assert (read, type(read)) == (value, type(value))


def test_an_amount_is_stored_as_the_difference_and_stops_at_0(scene):
    car = scene.car("a")
    car.turn.add(TurnState.hc_lost, 2)
    car.plant.lose(99)
    car.plant.lose(1)
    assert scene.changes == [Change("a", "turn.hc_lost", by=2), Change("a", "plant", by=-8)]


def test_a_record_refuses_another_records_figure(scene):
    with pytest.raises(AssertionError, match="another record's"):
        scene.car("a").turn.add(PhaseState.difficulty, 1)


def test_only_a_scenes_own_vehicle_can_be_changed(scene):
    for car in (Table()["a"], scene.car("a").copy()):
        with pytest.raises(AttributeError, match="Only a rule"):
            car.speed = 5
        with pytest.raises(AttributeError, match="Only a rule"):
            car.add(Car.hc_lost, 1)


def test_a_part_is_neither_true_nor_false(scene):
    with pytest.raises(TypeError, match="dp"):
        bool(scene.car("a").plant)
