"""Vehicles for the variants, and short ways to read a duel."""

from rules_engine.duel.arena.actions import Hazard
from rules_engine.vehicles import by_figures
from rules_engine.vehicles.by_figures import FACES_OF, GamebookCar, Rig, RigTrailer
from rules_engine.vehicles.vehicle import Crew, Face, Item, Scores
from tests.rules_engine.duel.arena.table import car

_HALVES = {half: dict.fromkeys(FACES_OF[half], 10) for half in ("fore", "aft")}
_BIG = {"name": "Rig", "weight": 12_000, "top_speed": 100, "plant_dp": 20, "tire_dp": 6}
ITEMS = (Item("Gun", 2, to_hit=7, dice=1), Item("Tires", 2, defense=3), Item("Computer", bonus=1))


def driven(skill, **figures):
    return car(crew=(Crew(driving=skill),), **figures)


def tough(**figures):
    """Nothing gets through its armor."""
    return car(armor=dict.fromkeys(Face, 500), **figures)


def tractor(**figures):
    cab = {"kind": "tractor", "armor": dict.fromkeys(Face, 10), "fifth_wheel": 8}
    return by_figures.rig(Rig(**_BIG | cab | figures))


def semi(**figures):
    """Its tires from 10 are the trailer's."""
    return tractor(**_HALVES | {"trailer": RigTrailer(20_000, legs=5)} | figures)


def bus(**figures):
    return by_figures.rig(Rig(**_BIG | _HALVES | {"kind": "bus"} | figures))


def book(**figures):
    """With Gunnery 2 and its computer, it adds 3."""
    plain = {"defense": 10, "hit_points": 8, "scores": Scores(3, 2, 2, 2, 1), "items": ITEMS}
    return by_figures.gamebook_car(GamebookCar("Book", **plain | figures))


def jolt(difficulty, who="a"):
    return Hazard(who, "other", difficulty=difficulty)


def flags(taken):
    return [note.flag for note in taken.notes if note.flag]


def said(taken):
    return " ".join(note.text for note in taken.notes)
