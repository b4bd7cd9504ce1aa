"""A duel in a scenario, played from a test."""

import pytest
from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions
from rules_engine.duel.deciding import actions as deciding
from rules_engine.duel.play import tick_of
from rules_engine.duel.scales.library import shipped, staged
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scoring.events import ScaleRestated
from rules_engine.duel.staging import id_of
from rules_engine.vehicles.stock import stock_design
from tests.rules_engine.duel.arena.table import Table, car, fire
from tests.rules_engine.given import fold
from tests.rules_engine.played import play, played, scores


def tapped(key, script="", entrants="abc", features=(), **options):
    """At the plays depth."""
    scale = shipped()[key]
    scale = staged(scale, replace(scale.staging, options=options, features=features))
    return play(fold(played(key, entrants=entrants), [ScaleRestated(scale)]), script)


def refused(duel, script, rule):
    with pytest.raises(Refused, match=rule):
        play(duel, script)


def points(duel):
    return " ".join(score for _, score in sorted(scores(duel).items()))


def move(name, who="", thing="", **given):
    return actions.Special(name, who, thing and id_of(thing), given)


def at(thing, who="a", **details):
    return fire(who, "", aim="thing", thing=id_of(thing), **details)


class Stage(Table):
    """At full depth. With no vehicles given, two duellists have the one that is supplied."""

    def __init__(self, key, *vehicles, speed=0, **staging):
        self.duel = tapped(key, entrants="abc"[: len(vehicles) or 2], **staging)
        scenario = self.duel.played.scoreboard.scenario
        if not vehicles and scenario.supplied:
            vehicles = [scenario.outfit(stock_design(scenario.supplied[0]), {})] * 2
        for who, vehicle in zip("abc", vehicles or (car(), car()), strict=False):
            fold(self.duel, deciding.field_vehicle(self.duel, who, vehicle))
        if speed is not None:
            self.start(speed)

    def start(self, speed):
        for one in self.arena.duellists():
            self.do(actions.Start(one.who, speed), 1)

    @property
    def arena(self):
        return self.duel.fight.arena

    @property
    def points(self):
        return points(self.duel)

    def thing(self, name):
        return self.arena.things[id_of(name)]

    def run_to(self, turn, phase=1):
        while self.arena.tick < tick_of(turn, phase):
            self.next_phase()

    def roll(self, action, die=1):
        """Every die that it takes falls the same way."""
        events = deciding.act(self.duel, action, roller=lambda sides: min(die, sides))
        fold(self.duel, events)
        return events[0]

    def shows(self, name):
        reports = scenario_of(self.arena.staging).outlook(self.arena).reports
        return next(report.state for report in reports if report.name == name)

    @property
    def due(self):
        return " ".join(scenario_of(self.arena.staging).outlook(self.arena).due)

    def entry_of(self, kind):
        return entry_of(self.duel, kind)


def entry_of(duel, kind):
    return next(told.entry for told in duel.told if told.play.kind == kind)
