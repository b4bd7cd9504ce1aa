"""Two duels at full depth: one fought out, and one that waits on a roll."""

import random
from contextlib import suppress
from datetime import date
from decimal import Decimal

from eventlog import store
from eventlog.operations import OPERATOR
from rules_engine.arena import actions
from rules_engine.arena.dice import Answer, Dice
from rules_engine.arena.resolving import resolve
from rules_engine.duels import Heading
from rules_engine.errors import Refused
from rules_engine.plays.placing import Call
from rules_engine.plays.play import PHASES
from rules_engine.plays.scoring import Switches
from rules_engine.scales.scale import shipped
from rules_engine.vehicles.stock import stock_design
from rules_engine.vehicles.vehicle import Face
from tournaments.arena.operations import act, field_vehicle
from tournaments.arena.parties import entrant_finder, renamed
from tournaments.duels.projection import DUEL
from tournaments.scoring.operations import close_duel, start_duel

_MONA, _TEX, _ZOFIA = "Mona Overdrive", "Tex Halloran", "Zofia Kruk"
_MOST_TURNS = 8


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


class _Table:
    def __init__(self, dice: random.Random, club: str, name: str, cars: dict[str, str]) -> None:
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
        for who, key in cars.items():
            field_vehicle(OPERATOR, duel=self.duel, duellist=who, design=stock_design(key))
            self.do(actions.Start(who, 30))

    def turn(self, one: str, other: str) -> None:
        # Whoever has been disarmed holds fire.
        for shot in (_shot(one, other, Face.LEFT), _shot(other, one, Face.FRONT)):
            with suppress(Refused):
                self.do(shot)
        for _ in range(PHASES):
            self.do(actions.NextPhase())

    def do(self, action: actions.Action) -> None:
        """The server's dice cannot be seeded, so these are rolled first and then typed in."""
        with store.recalled(DUEL, self.duel) as history:
            duel = history.state
            assert duel.fight
            action = renamed(action, entrant_finder(duel))
            dice = Dice(roller=lambda sides: self._dice.randint(1, sides))
            rolls = resolve(duel.fight.arena, action, dice, 0).rolls
        typed = [Answer(roll.answer.total, roll.answer.faces) for roll in rolls]
        act(OPERATOR, duel=self.duel, action=action, rolls=typed)

    def is_over(self) -> bool:
        with store.recalled(DUEL, self.duel) as history:
            return bool(history.state.played and history.state.played.ending_due)


def _shot(who: str, target: str, face: Face) -> actions.Fire:
    return actions.Fire(who, (0,), target=target, face=face, range=Decimal("0.5"))
