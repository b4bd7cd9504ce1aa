import pytest

from rules_engine.duel.arena.actions import BailOut, Hitch, Leave, State
from rules_engine.duel.arena.limpets import LimpetState, PlaceLimpet
from rules_engine.duel.deciding import actions
from rules_engine.vehicles.vehicle import Face
from rules_engine.vehicles.weapons import weapons
from tests.rules_engine.duel.arena.table import Table, bare, car, carrying, fire
from tests.rules_engine.duel.variants.kit import flags, said, semi
from tests.rules_engine.given import fold


def afoot(target=None):
    table = Table(carrying("limpet mine"), target or car())
    table.do(BailOut("a"))
    return table


def limpet(delay=0, **where):
    return PlaceLimpet("a", delay, **{"target": "b", "face": Face.LEFT} | where)


def test_it_goes_off_on_time_even_after_its_owner_has_gone():
    table = afoot()
    table.next_phase()
    table.do(limpet(2))
    table.do(Leave("a"))
    for _ in range(10):
        table.next_phase()
    assert flags(table.next_phase(4)) == ["Blast"]
    assert table.figures("b", "armor.left status") == [5, 2]
    assert flags(table.end_turn()) == []


@pytest.mark.parametrize(
    ("target", "where", "figures", "after"),
    [
        (car, {"port": 0}, "mount.0 armor.front plant", [0, 10, 8]),
        (semi, {"section": "aft"}, "armor.aft.left armor.left status", [3, 10, -1]),
        (car, {"target": ""}, "armor.left status", [10, 3]),
    ],
)
def test_where_its_damage_goes(target, where, figures, after):
    table = afoot(target())
    table.do(limpet(**where))
    table.next_phase(*([6] if where != {"target": ""} else []))
    assert table.figures("b", figures) == after


def test_on_a_dropped_trailer_it_is_no_hazard_to_the_tractor():
    table = afoot(semi())
    table.do(Hitch("b", False, True))
    table.do(limpet(section="aft"))
    table.next_phase(6)
    assert table.figures("b", "armor.aft.left status") == [3, 1]


def test_its_kill_is_its_owners():
    table = afoot(bare())
    table.do(limpet())
    table.next_phase(2, 2)
    assert table.plays()[-2:] == ["a kill b", "a driver_kill b"]


def test_placing_it_is_a_pedestrians_firing_action():
    Table(carrying("limpet mine"), car()).refuses(limpet(), "not on foot")
    table = Table(semi(limpets=2), car())
    table.do(BailOut("a"))
    table.refuses(limpet(901), "900")
    table.refuses(limpet(port=1), "no such weapon port")
    table.do(limpet(900))
    table.refuses(limpet(hand=1), "already fired")
    table.end_turn()
    table.refuses(limpet(), "no such limpet")


def test_it_can_be_undone_or_disarmed_and_its_blast_undone():
    table = afoot()
    table.do(limpet())
    fold(table.duel, actions.undo(table.duel, table.entry))
    table.next_phase()
    table.do(limpet())
    table.next_phase(6)
    fold(table.duel, actions.undo(table.duel, table.entry))
    assert (table["b"].armor(Face.LEFT).dp, LimpetState(table["a"], 0, 0).due_tick) == (10, 2)
    table.do(State("a", {"limpet.0.0.due": 0}))
    assert flags(table.next_phase()) == []


def test_thrown_it_is_a_grenade():
    table = afoot()
    assert "grenade goes off" in said(table.do(fire(hand=0), 12))
    assert (table["a"].crew(0).weapon(0).ammo, flags(table.end_turn())) == (0, [])
    mine, grenade = weapons().hand["limpet mine"].price, weapons().hand["grenade"].price
    assert (mine.cost, mine.bulk) == (60, grenade.bulk)
