"""Duels at full depth: two fought out, and two that wait on a roll."""

import random
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal

from eventlog import store
from eventlog.operations import OPERATOR
from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.resolving import resolve
from rules_engine.duel.dice import Answer, Dice
from rules_engine.duel.play import PHASES
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.stream import Heading
from rules_engine.duel.variants.ruleset import preset
from rules_engine.vehicles.by_figures import FACES_OF, GamebookCar, Rig, RigTrailer, RigWeapon
from rules_engine.vehicles.stock import stock_design
from rules_engine.vehicles.vehicle import Face, Item, Scores
from tournaments.championships.house_rules import choose_ruleset
from tournaments.duels.arena.operations import act, field_vehicle
from tournaments.duels.arena.parties import with_ids
from tournaments.duels.scoring.operations import close_duel, start_duel
from tournaments.results.projections.duels import DUEL

_MONA, _TEX, _ZOFIA = "Mona Overdrive", "Tex Halloran", "Zofia Kruk"
_MOST_TURNS = 8
_HAULER = Rig(
    "Long Haul",
    "tractor",
    14_000,
    90,
    20,
    12,
    armor=dict.fromkeys(Face, 20) | {Face.FRONT: 40},
    fore=dict.fromkeys(FACES_OF["fore"], 15),
    aft=dict.fromkeys(FACES_OF["aft"], 15) | {Face.BACK: 30},
    weapons=(RigWeapon("MG", Face.FRONT), RigWeapon("RR", Face.TOP, "aft")),
    fifth_wheel=8,
    trailer=RigTrailer(22_000, legs=5, gunners=1),
    limpets=1,
)
_ITEMS = (
    Item("Recoilless rifle", 2, to_hit=7, dice=2),
    Item("Targeting computer", bonus=1),
    Item("Tires", 4, defense=2),
)
_BOOK_CARS = {
    _TEX: GamebookCar("Dust Devil", 8, 12, Scores(2, 3, 2, 1, 2), _ITEMS),
    _ZOFIA: GamebookCar("Night Mail", 9, 16, Scores(3, 2, 1, 2, 2), _ITEMS, body_armor=True),
}


def amateur_night(dice: random.Random, club: str) -> None:
    fought = _Table(dice, club, "Grudge Match", {_MONA: "stinger", _TEX: "killer-kart"})
    for _ in range(_MOST_TURNS):
        fought.turn(_MONA, _TEX)
        if fought.is_over():
            break
    close_duel(OPERATOR, duel=fought.duel, call=Call())

    cars = {_MONA: "tornado", _TEX: "imp", _ZOFIA: "sargasso-xh"}
    live = _Table(dice, club, "Amateur Night", cars)
    live.turn(_ZOFIA, _TEX)
    live.do(actions.ChangeSpeed(_MONA, 35))
    live.do(actions.Maneuver(_TEX, "bend", 60))
    act(OPERATOR, duel=live.duel, action=_shot(_ZOFIA, _MONA, Face.BACK))
    _by_the_book(dice, club)
    _convoy(dice, club)


def _by_the_book(dice: random.Random, club: str) -> None:
    table = _Table(dice, club, "By the Book", _BOOK_CARS, "gamebook")
    for _ in range(_MOST_TURNS):
        table.do(actions.Attack(_TEX, _ZOFIA))
        table.do(actions.Attack(_ZOFIA, _TEX))
        table.do(actions.NextPhase())
        if table.is_over():
            break
    close_duel(OPERATOR, duel=table.duel, call=Call())


def _convoy(dice: random.Random, club: str) -> None:
    table = _Table(dice, club, "Convoy Run", {_TEX: _HAULER, _MONA: "stinger"}, "advanced")
    table.do(actions.Fire(_MONA, (0,), target=_TEX, face=Face.LEFT, section="aft"))
    table.do(actions.NextPhase())
    turret = actions.Fire(_TEX, (1,), crew=1, target=_MONA, face=Face.TOP, range=Decimal(3))
    act(OPERATOR, duel=table.duel, action=turret)


class _Table:
    def __init__(
        self,
        dice: random.Random,
        club: str,
        name: str,
        cars: Mapping[str, str | Rig | GamebookCar],
        ruleset: str = "classic",
    ) -> None:
        self._dice = dice
        self.duel = start_duel(
            OPERATOR,
            club=club,
            championship=None,
            heading=Heading(name, played_on=date(2036, 8, 23)),
            scale=shipped()["kills"],
            switches=Switches(),
            entrants=[(who, "") for who in cars],
        )
        choose_ruleset(OPERATOR, duel=self.duel, ruleset=preset(ruleset))
        for who, car in cars.items():
            design = stock_design(car) if isinstance(car, str) else car
            field_vehicle(OPERATOR, duel=self.duel, duellist=who, design=design)
            self.do(actions.Start(who, 0 if isinstance(car, GamebookCar) else 30))

    def turn(self, one: str, other: str) -> None:
        # Whoever has been disarmed holds fire.
        for shot in (_shot(one, other, Face.LEFT), _shot(other, one, Face.FRONT)):
            with suppress(Refused):
                self.do(shot)
        for _ in range(PHASES):
            self.do(actions.NextPhase())

    def do(self, action: actions.Action) -> None:
        """The server's dice cannot be seeded, so these are rolled first and then typed in."""
        history = store.load(DUEL, self.duel)
        duel = history.state
        assert duel.fight
        action = with_ids(action, duel)
        dice = Dice(roller=lambda sides: self._dice.randint(1, sides))
        rolls = resolve(duel.fight.arena, duel.fight.scenario, action, dice, 0).rolls
        typed = [Answer(roll.answer.total, roll.answer.faces) for roll in rolls]
        act(OPERATOR, duel=self.duel, action=action, rolls=typed)

    def is_over(self) -> bool:
        history = store.load(DUEL, self.duel)
        return bool(history.state.played and history.state.played.ending_due)


def _shot(who: str, target: str, face: Face) -> actions.Fire:
    return actions.Fire(who, (0,), target=target, face=face, range=Decimal("0.5"))
