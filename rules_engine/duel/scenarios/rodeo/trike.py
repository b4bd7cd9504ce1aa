"""Trike wrangling. The scale prices a broken cease-fire, so nothing here forbids one."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.actions import Action, Fire, Special
from rules_engine.duel.arena.car_state import CrewState
from rules_engine.duel.arena.cars import Car, Extra
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.refusing import refuse_if
from rules_engine.duel.arena.registry import kind_of
from rules_engine.duel.arena.scene import Move, Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.arena.stored_figures import Flag, Record
from rules_engine.duel.outlook import Outlook, ThingReport
from rules_engine.duel.play import Play
from rules_engine.duel.scenarios.rodeo.entry import RodeoEvent
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.staging import Feature, NumberAsked
from rules_engine.duel.tables import tables
from rules_engine.vehicles.fighting import fighting
from rules_engine.vehicles.stock import stock_design

TRIKE = Feature("trike", "The trike")
_AT_THE_DRIVER = -5
_CEASE_FIRE = "Cease-fire: each shot or ram costs 10 until someone reaches the trike."


class TrikeState(Record):
    reached = Flag("reached")
    clowns_out = Flag("clowns")


def _trike(arena: Arena) -> Car:
    return arena.cars[TRIKE.id]


def _require_able(scene: Scene, who: str) -> None:
    bars = {
        "The duellist is not conscious.": not scene.car(who).conscious(0),
        "The duellist has been disqualified.": scene.scored(who, "place"),
    }
    refuse_if(bars, "who")


def _reach(scene: Scene, action: Special) -> None:
    _require_able(scene, action.who)
    if TrikeState(trike := _trike(scene.arena)).reached:
        raise Refused("The trike has been reached already.")
    TrikeState(trike).reached = True
    scene.play("trike_reached", action.who)


def _board(scene: Scene, action: Special) -> None:
    """The sources have no rule for the jump, so the referee says how it went."""
    car, trike = scene.car(action.who), scene.car(TRIKE.id)
    _require_able(scene, car.who)
    bars = {
        "Someone is at the trike's wheel.": trike.driven,
        "The clowns must right the trike first.": trike.wrecked,
    }
    refuse_if(bars, "who")
    if not TrikeState(trike).reached:
        _reach(scene, action)
    if not car.crew(0).afoot:
        # Leaving a car for the trike is no kill, for anyone.
        car.mobility_credited = True
        car.firepower_credited = True
        car.crew(0).afoot = True
        scene.note(car, "It runs on, uncontrolled." if car.speed else "It stands empty.")
    if action.given["fails"]:
        scene.note(car, "The duellist misses the trike, and is on foot.", flag="Referee's call")
    else:
        scene.seat(car, trike)


def _right(scene: Scene, action: Special) -> None:
    if not TrikeState(trike := _trike(scene.arena)).clowns_out:
        raise Refused("The trike is on its wheels.")
    TrikeState(trike).clowns_out = False
    trike.wrecked = False


def _hit_clown(scene: Scene, action: Special) -> None:
    if not TrikeState(_trike(scene.arena)).clowns_out:
        raise Refused("No clowns are in the arena.")
    scene.play("clown_hit", scene.car(action.who).who)


class TrikeWrangling(RodeoEvent):
    key, name = "rodeo-trike", "Trike wrangling"
    resolves = ("trike_reached", "trike_out", "trike_damaged")
    supplied = ("sargasso-xh",)
    moves: ClassVar[Mapping[str, Move]] = {
        "reach": Move("Reach the trike", "{who} reaches the trike.", _reach),
        "board": Move(
            "Board the trike",
            "{who} tries to board the trike.",
            _board,
            asks={"fails": NumberAsked("The referee says", names=("Aboard", "Misses"))},
        ),
        "right": Move(
            "The clowns have finished", "The clowns right the trike, and leave.", _right, False
        ),
        "clown_hit": Move("Hit a clown", "{who} fires on a clown, or runs into one.", _hit_clown),
    }

    def check(self, scoreboard: Scoreboard, play: Play) -> None:
        if play.kind == "trike_out" and scoreboard.count("trike_out"):
            raise Refused("The trike has left the arena.", "play")

    def ended(self, scoreboard: Scoreboard) -> bool:
        """Even if its driver cannot win."""
        return bool(scoreboard.count("trike_out"))

    def track(self, scoreboard: Scoreboard, tick: int) -> Outlook:
        return self._outlook(
            scoreboard.count("trike_reached"), scoreboard.count("trike_out"), 0, "Reached"
        )

    def extras(self, entrants: int) -> list[Extra]:
        imp = fighting(stock_design("imp"))
        figures = [
            Car.started.holding(True),
            CrewState.afoot.holding(True, 0),
            Car.open_top.holding(True),
            Car.handling_status.holding(imp.hc),
        ]
        return [Extra(TRIKE, imp, dict(figures))]

    def before(self, scene: Scene, action: Action) -> None:
        trike = _trike(scene.arena)
        if TrikeState(trike).clowns_out and kind_of(action, scene.rules).combat:
            raise Refused("There is no combat while the clowns are out. Was it “Hit a clown”?")
        if isinstance(action, actions.Leave) and action.who == TRIKE.id:
            if action.surrender or not trike.driven:
                raise Refused("Only a duellist at its wheel can take the trike out.", "who")
            scene.play("trike_out", scene.duellist_of(TRIKE.id))

    def after(self, scene: Scene, action: Action) -> None:
        trike = _trike(scene.arena)
        if trike.wrecked and not (TrikeState(trike).clowns_out or trike.exploded):
            TrikeState(trike).clowns_out = True
            scene.note(
                trike, "It is overturned. Play stops while six clowns right it.", flag="Clowns"
            )

    def modifiers(self, scene: Scene, action: Fire) -> Iterator[tuple[str, int]]:
        if action.aim == "rider" and action.target == TRIKE.id:
            yield "inside the trike", _AT_THE_DRIVER - tables().aims["rider"]

    def landed(self, scene: Scene, hit: Hit) -> None:
        if hit.target == TRIKE.id and hit.aim != "rider" and hit.damage:
            scene.play("trike_damaged", hit.by, amount=hit.damage)

    def outlook(self, arena: Arena) -> Outlook:
        trike = _trike(arena)
        state = "Driven" if trike.driven else "Reached"
        own = TrikeState(trike)
        return self._outlook(own.reached, trike.has_left, own.clowns_out, state)

    def _outlook(self, reached: int, out: int, clowns: int, state: str) -> Outlook:
        states = {"Out of the arena": out, "Overturned": clowns, state: reached, "Not reached": 1}
        due = {"No combat: the clowns are righting the trike.": clowns, _CEASE_FIRE: not reached}
        report = ThingReport(TRIKE.name, TRIKE.kind, next(filter(states.get, states)), bool(clowns))
        return Outlook([report], list(filter(due.get, due)))
