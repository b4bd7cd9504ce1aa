"""A duel at full depth, played from a test. Duellists are letters."""

import pytest
from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.resolving import resolve
from rules_engine.duel.arena.situation import Situation
from rules_engine.duel.deciding import actions as deciding
from rules_engine.duel.dice import Answer, Dice, Owed, Source
from rules_engine.duel.variants.ruleset import Ruleset
from rules_engine.vehicles.vehicle import Carried, Crew, Face, Mount, Tire, Vehicle, VehicleKind
from rules_engine.vehicles.weapons import weapons
from tests.rules_engine.given import fold
from tests.rules_engine.played import played

CORNERS = ("front left", "front right", "back left", "back right")


def mount(name, facing="front", link=0):
    return Mount(weapons().mounted[name].weapon, Face(facing), link)


def tires(dp=6, corners=CORNERS, **figures):
    return tuple(Tire(corner, dp, **figures) for corner in corners)


def car(**figures):
    plain = Vehicle(
        "Car", 4500, 10, 100, 3, 8, dict.fromkeys(Face, 10), tires(), mounts=(mount("MG"),)
    )
    return replace(plain, **figures)


def cycle(**figures):
    armor = {Face.FRONT: 5, Face.BACK: 5}
    build = {"kind": VehicleKind.CYCLE, "weight": 900, "side_modifier": -2, "end_modifier": -3}
    return car(armor=armor, tires=tires(6, ("front", "back")), **build | figures)


def bare(**figures):
    """A car with no armor."""
    return car(armor=dict.fromkeys(Face, 0), **figures)


def armed(*names, **figures):
    return car(mounts=tuple(mount(name, link=1) for name in names), **figures)


def carrying(name, **skills):
    return car(crew=(Crew(carried=(Carried(weapons().hand[name].weapon, 1),), **skills),))


def fire(who="a", target="b", face="left", **details):
    """By default it needs the weapon's own number, less 2 if both vehicles are stopped."""
    weapon = {} if "hand" in details else {"mounts": (0,)}
    return actions.Fire(who, target=target, face=Face(face), **weapon | details)


def stated(total):
    return Answer(total, source=Source.STATED)


def answer(roll):
    """A roll is a total, a tuple of dice or an `Answer`."""
    if isinstance(roll, Answer):
        return roll
    return Answer(sum(roll), roll) if isinstance(roll, tuple) else Answer(roll)


class Table:
    """Each vehicle has entered at `speed`, with a reflex roll of 1. With `None`, none has yet."""

    def __init__(self, *vehicles, speed=0, **options):
        vehicles = dict(zip("abcdef", vehicles or (car(), car()), strict=False))
        self.duel = played("kills", entrants=vehicles)
        fold(self.duel, deciding.choose_ruleset(self.duel, Ruleset(**options)))
        rolled = self.duel.ruleset.reflex == "rolled" and self.duel.ruleset.dice != "gamebook"
        for who, vehicle in vehicles.items():
            fold(self.duel, deciding.field_vehicle(self.duel, who, vehicle))
            if speed is not None:
                self.do(actions.Start(who, speed), *([1] if rolled else []))

    def do(self, action, *rolls):
        """The rolls must be exactly those owed. `entry` is then the action's."""
        events = deciding.act(self.duel, action, [*map(answer, rolls)])
        self.entry = self.duel.entries + 1
        fold(self.duel, events)
        assert not self.duel.fight.pending, deciding.owed(self.duel)
        return events[0]

    def next_phase(self, *rolls):
        return self.do(actions.NextPhase(), *rolls)

    def __getitem__(self, who):
        return self.duel.fight.arena.cars[who]

    def situation(self, who):
        fight = self.duel.fight
        names = {id: id.upper() for id in fight.arena.cars}
        return Situation(fight.arena, fight.scenario, names, {}, who)

    def state(self, who, **figures):
        """`armor_front=0` sets `armor.front`."""
        named = {figure.replace("_", "."): value for figure, value in figures.items()}
        return self.do(actions.State(who, named))

    def end_turn(self, *rolls):
        """The rolls are for the end of the fifth phase."""
        while self.duel.fight.arena.phase < 5:
            self.next_phase()
        return self.next_phase(*rolls)

    def asks(self, action, *rolls):
        """The roll that would be owed after these. Nothing is done."""
        with pytest.raises(Owed) as owed:
            resolve(
                self.duel.fight.arena, self.duel.fight.scenario, action, Dice(map(answer, rolls)), 0
            )
        return owed.value.ask

    def refuses(self, action, rule, *rolls):
        before = self.duel.entries, self.duel.fight.arena.copy()
        with pytest.raises(Refused, match=rule):
            self.do(action, *rolls)
        assert (self.duel.entries, self.duel.fight.arena) == before

    def figures(self, who, names):
        return [self[who].stored(name) for name in names.split()]

    def plays(self):
        """Those that stand, past the entries. None of them may be in doubt."""
        told = [one for one in self.duel.told if one.play.kind != "enter"]
        assert [one.doubt for one in told if one.doubt] == []
        return [f"{t.play.duellist} {t.play.kind} {t.play.target}".strip() for t in told]
