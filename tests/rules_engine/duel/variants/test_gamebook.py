import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Attack, Repair, State
from rules_engine.duel.rulings.on_plays import PlayVoided
from rules_engine.vehicles.vehicle import Item, Scores
from tests.rules_engine.duel.arena.table import Table, car
from tests.rules_engine.duel.variants.kit import book
from tests.rules_engine.given import rule


def duel(**figures):
    return Table(book(), book(**figures), dice="gamebook")


def strike(table, damage, **aim):
    table.do(Attack("a", "b", **aim), 12, damage)
    table.next_phase()


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ({"scores": Scores(3, 2, 2, 2, 2)}, "These come to 11"),
        ({"scores": Scores(4, 2, 2, 2, 0)}, "at least 1"),
        ({"items": (Item("Gun", to_hit=7),)}, "both a to-hit number and damage"),
        ({"items": (Item("Tires", 0),)}, "boxes is 1 to 99"),
    ],
)
def test_a_character_or_item_is_refused(figures, message):
    with pytest.raises(Refused, match=message):
        book(**figures)


def test_gamebook_cars_and_others_never_meet():
    with pytest.raises(Refused, match="needs gamebook cars"):
        Table(book(), car(), dice="gamebook")
    with pytest.raises(Refused, match="has no gamebook cars"):
        Table(car(), book())


def test_an_attack_must_beat_the_defense_class():
    table = Table(book(items=(Item("Laser", to_hit=6, dice=1),)), book(), dice="gamebook")
    assert (
        table.asks(Attack("b", "a")).why
        == "Needs 8: Defense Class 10, Gun +0, Gunnery +2, computer +1"
    )
    assert [table.asks(Attack("a", "b", at=at)).needed for at in ("car", "person")] == [8, 7]
    table.do(Attack("a", "b", modifier=6), 2, 1)
    assert table.plays() == ["a hit b"]
    table.refuses(Attack("a", "b"), "already fired")


def test_a_rounds_damage_lands_together_so_both_can_die():
    table = duel()
    for _ in range(2):
        table.do(Attack("a", "b"), 8, 4)
        table.do(Attack("b", "a"), 8, 4)
        table.next_phase()
    assert (table.plays()[4:], table.duel.played.turn) == (["a kill b", "b kill a"], 3)
    table.refuses(Attack("a", "b"), "no hit points")


def test_an_item_with_every_box_marked_stops_until_one_is_repaired():
    table = duel()
    strike(table, 1, at="item", part=1)
    assert table["b"].defense == 10
    strike(table, 6, at="item", part=1)
    assert (table.asks(Attack("a", "b")).needed, table["b"].hit_points.dp) == (5, 8)
    strike(table, 1, at="item", part=2)
    assert table.asks(Attack("b", "a")).needed == 9
    strike(table, 2, at="item", part=0)
    table.refuses(Attack("b", "a"), "boxes are marked")
    assert table.plays()[-1] == "a firepower_kill b"
    for item in range(3):
        table.do(Repair("b", item))
    assert (table["b"].defense, table.asks(Attack("b", "a")).needed) == (10, 8)
    table.refuses(Repair("b", 2), "None of its boxes")
    table.refuses(Repair("b", 3), "no such item")
    table.refuses(Attack("b", "a", 1), "not a weapon")


def test_body_armor_takes_three_hits_and_a_person_fights_to_the_last():
    table = duel(body_armor=True)
    strike(table, 5, at="person")
    assert table.figures("b", "body_armor.0 crew.0") == [0, 1]
    table.do(Attack("b", "a"), 2)
    strike(table, 1, at="person")
    assert table.plays()[-2:] == ["a kill b", "a driver_kill b"]


def test_a_voided_hit_gives_the_hit_points_back():
    table = duel()
    table.do(State("b", {"hit_points": 7}))
    hit = table.duel.entries + 2
    strike(table, 5)
    rule(table.duel, PlayVoided(hit))
    assert (table["b"].hit_points.dp, table.duel.fight.doubts) == (7, [])
