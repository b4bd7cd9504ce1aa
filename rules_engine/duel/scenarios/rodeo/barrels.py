"""The barrel race."""

from collections.abc import Mapping
from typing import ClassVar

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Action, Special, Start
from rules_engine.duel.arena.refusing import refuse_if
from rules_engine.duel.arena.scene import Move, Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.arena.stored_figures import Position, Record
from rules_engine.duel.outlook import Outlook, ThingReport
from rules_engine.duel.play import Play
from rules_engine.duel.scenarios.rodeo.entry import RodeoEvent
from rules_engine.duel.scenarios.scenario import tap
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.staging import Feature, NumberAsked
from rules_engine.vehicles.vehicle import Vehicle

BARREL, STARTING_SPEED = "barrel", 20
_RECORDED, _TAKEN = "Its starting barrel is recorded already.", "Someone else starts there."


class RacerState(Record):
    # Among the arena's things.
    starting_barrel = Position("barrel")


def _line_up(scene: Scene, action: Special) -> None:
    car, number = scene.fielded(action.who), [*scene.arena.things].index(action.thing)
    bars = {
        _RECORDED: RacerState(car).starting_barrel is not None,
        _TAKEN: any(RacerState(c).starting_barrel == number for c in scene.arena.duellists()),
    }
    refuse_if(bars, "thing")
    RacerState(car).starting_barrel = number
    scene.play("starting_barrel", car.who, thing=action.thing)


class BarrelRace(RodeoEvent):
    key, name = "rodeo-barrels", "Barrel race"
    resolves = ("starting_barrel",)
    options: ClassVar[Mapping[str, NumberAsked]] = {"barrels": NumberAsked("Barrels", 12, 18, 12)}
    moves: ClassVar[Mapping[str, Move]] = {
        "starting_barrel": Move(
            "Starting barrel", "{who} lines up at {thing}.", _line_up, on=BARREL
        ),
        "barrel_missed": tap("barrel_missed", "Miss a barrel", "{who} misses a barrel."),
        "barrel_redone": tap("barrel_redone", "Redo a barrel", "{who} goes back round a barrel."),
        "shortcut": tap("shortcut", "Take a shortcut", "{who} takes a shortcut."),
        "circuit": tap("circuit", "Complete the circuit", "{who} completes the circuit."),
    }
    plays_on: ClassVar[Mapping[str, str]] = {"starting_barrel": BARREL}

    def features(self, entrants: int) -> list[Feature]:
        numbers = range(1, self.option("barrels") + 1)
        return [Feature(BARREL, f"Barrel {n}", dp=12, weight=1_000) for n in numbers]

    def check(self, scoreboard: Scoreboard, play: Play) -> None:
        if play.kind == "circuit" and (entrant := scoreboard.entrants[play.duellist]).gone_at:
            raise Refused(f"This duellist {'is dead' if entrant.dead else 'has left'}.", "duellist")
        if play.kind == "starting_barrel":
            taken = play.thing and scoreboard.count(play.kind, thing=play.thing)
            refuse_if(
                {_RECORDED: scoreboard.count(play.kind, play.duellist), _TAKEN: taken}, "thing"
            )

    def admit(self, vehicle: Vehicle) -> None:
        bars = {
            "Nothing larger than a van can race.": vehicle.oversized,
            "No gunner or passenger rides in the barrel race.": len(vehicle.crew) > 1,
        }
        refuse_if(bars, "design")
        super().admit(vehicle)

    def before(self, scene: Scene, action: Action) -> None:
        if isinstance(action, Start) and action.speed != STARTING_SPEED:
            raise Refused(f"Everyone starts the barrel race at {STARTING_SPEED} mph.", "speed")

    def after(self, scene: Scene, action: Action) -> None:
        """One who has chosen no barrel gets the next free one of an even spacing."""
        if not isinstance(action, Start):
            return
        car = scene.car(action.who)
        if RacerState(car).starting_barrel is not None:
            return
        cars, barrels = scene.arena.duellists(), [*scene.arena.things]
        first = cars.index(car) * len(barrels) // len(cars)
        chosen = (RacerState(other).starting_barrel for other in cars)
        taken = {barrels[n] for n in chosen if n is not None}
        if free := [one for one in barrels[first:] + barrels[:first] if one not in taken]:
            _line_up(scene, Special("starting_barrel", car.who, free[0]))

    def outlook(self, arena: Arena) -> Outlook:
        damaged = (one for one in arena.things.values() if one.dp < one.feature.dp)
        states = {one.name: f"{one.dp} DP" if one.dp else "Destroyed" for one in damaged}
        return Outlook([ThingReport(name, BARREL, state) for name, state in states.items()], [])
