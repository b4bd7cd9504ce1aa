"""Ball herding. The ball's `pace` is its speed in halves of a mph."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, ClassVar

from rules_engine.arena.actions import Action, Fire, HitObject, Special
from rules_engine.arena.cars import Car, Thing
from rules_engine.arena.records import Hit
from rules_engine.arena.scene import Scene
from rules_engine.arena.state import Arena
from rules_engine.arena.tables import inches
from rules_engine.errors import Refused
from rules_engine.plays.board import Board
from rules_engine.plays.play import Play
from rules_engine.scenarios.rodeo.deflection import BallGiven, Deflection, Velocity, ball
from rules_engine.scenarios.rodeo.entry import RodeoEvent
from rules_engine.scenarios.scenario import Move, Number, Outlook, Report
from rules_engine.scenarios.staging import Feature

BALL = Feature("ball", "The ball", dp=6, weight=300)
_LAUNCH_PACE, _SLOWING = 30, 5
_LAUNCHES = {
    **{"north": 0, "south": 180, "west": 270, "east": 90},
    **{"northwest corner": 315, "southeast corner": 135},
}
_HEADING = Number("The car's heading, in degrees clockwise from north", 0, 359)
_MUST_LEAVE = "The car that destroyed the ball must leave, unless the referee has overturned that."
_OVER = "The first goal has ended this event."


def _ball(arena: Arena) -> Thing:
    return arena.things[BALL.id]


def _in_play(scene: Scene) -> Thing:
    if not (thing := _ball(scene.arena))["in_play"]:
        raise Refused("No ball is in play.")
    return thing


def _culprit_still_in(arena: Arena) -> str:
    """One that cannot drive out counts as gone."""
    car = arena.cars.get(arena.seated(_ball(arena)["destroyed_by"]))
    return car.who if car and car.in_arena and not car.immobile else ""


def _order_goals(scene: Scene, action: Special) -> None:
    for n, car in enumerate(_diced(scene, scene.arena.duellists()), 1):
        scene.set(car, "goal_order", n)
        scene.note(car, f"Its goal is placed as number {n}.")


def _diced(scene: Scene, cars: list[Car]) -> Iterator[Car]:
    """Highest first. Those who tie roll again."""
    rolls = {car.who: scene.amount(car, "order", "The order of placing goals", 2) for car in cars}
    ranked = sorted(cars, key=lambda car: -rolls[car.who])
    for _, level in groupby(ranked, lambda car: rolls[car.who]):
        tied = list(level)
        yield from tied if len(tied) == 1 else _diced(scene, tied)


def _launch(scene: Scene, action: Special) -> None:
    if (thing := _ball(scene.arena))["in_play"]:
        raise Refused("A ball is in play already.")
    if thing["goals"] and not scene.scenario.option("long_game"):
        raise Refused(_OVER)
    # One whose disqualification was overturned may stay.
    if scene.scored(_culprit_still_in(scene.arena), "place"):
        raise Refused("The car that destroyed the last ball must leave first.")
    way = scene.pick(thing, "Which way it leaves the mall roof", {way: way for way in _LAUNCHES})
    fresh = {"dp": BALL.dp, "pace": _LAUNCH_PACE, "heading": _LAUNCHES[way], "in_play": 1}
    for figure, value in (fresh | {"destroyed_by": 0, "deflected": 0}).items():
        scene.set(thing, figure, value)
    scene.note(thing, f"It leaves the mall roof at 15 mph, to the {way}.")


def _hit(scene: Scene, action: Special) -> None:
    """Neither is harmed, and the car holds its course."""
    car, thing = scene.car(action.who), _in_play(scene)
    before = {"was_pace": thing["pace"], "was_heading": thing["heading"], "deflected": 1}
    before |= {"car_speed": car["speed"], "car_heading": action.given["heading"]}
    for figure, value in before.items():
        scene.set(thing, figure, value)
    after = _deflection(scene.arena)
    scene.set(thing, "pace", 2 * min(after.speed, 600))
    scene.set(thing, "heading", after.heading)
    scene.note(thing, f"It goes off at {after.speed} mph, heading {after.heading}°.")


def _deflection(arena: Arena) -> Deflection:
    thing = _ball(arena)
    car = Velocity(thing["car_speed"], thing["car_heading"])
    own = Velocity(thing["was_pace"] / 2, thing["was_heading"])
    return ball(BallGiven(car, own, "ruler" if arena.scenario.option("ruler") else "squares"))


def _restate(scene: Scene, action: Special) -> None:
    thing = _in_play(scene)
    scene.set(thing, "heading", action.given["heading"])
    scene.set(thing, "deflected", 0)
    if action.given["stopped"]:
        scene.set(thing, "pace", 0)


def _goal(scene: Scene, action: Special) -> None:
    scene.set(thing := _in_play(scene), "in_play", 0)
    scene.add(thing, "goals", 1)
    scene.play("goal", action.who)


class BallHerding(RodeoEvent):
    key, name = "rodeo-ball", "Ball herding"
    resolves = ("goal", "ball_destroyed")
    supplied = ("naginata-spike", "katana-2036")
    options: ClassVar[Mapping[str, Number]] = {
        "long_game": Number.switch("The long game: play on after a goal"),
        "ruler": Number("Deflections are measured in", names=("Squares", "True lengths")),
    }
    moves: ClassVar[Mapping[str, Move]] = {
        "order_goals": Move(
            "Roll for goals", "Dice settle the order of placing goals.", _order_goals, False
        ),
        "launch": Move("Launch a ball", "A ball is launched.", _launch, False),
        "hit_ball": Move("Hit the ball", "{who} hits the ball.", _hit, asks={"heading": _HEADING}),
        "rebound": Move(
            "The ball meets a wall",
            "The ball meets a wall.",
            _restate,
            False,
            asks={
                "heading": Number("Its new heading", 0, 359),
                "stopped": Number.switch("It stops"),
            },
        ),
        "goal": Move("Ball in this goal", "The ball reaches {who}'s goal.", _goal),
    }
    calculators: ClassVar[Mapping[str, Callable[[Any], Any]]] = {
        **RodeoEvent.calculators,
        "ball": ball,
    }

    def features(self, entrants: int) -> list[Feature]:
        return [BALL]

    def check(self, board: Board, play: Play) -> None:
        goals = board.count("goal") + play.amount
        if play.kind == "goal" and goals > 1 and not self.option("long_game"):
            raise Refused(f"{_OVER} For more, choose the long game.", "play")

    def ended(self, board: Board) -> bool:
        return bool(board.count("goal")) and not self.option("long_game")

    def before(self, scene: Scene, action: Action) -> None:
        if isinstance(action, HitObject) and action.thing:
            raise Refused("A collision with the ball harms nothing. Use “Hit the ball”.", "thing")
        if isinstance(action, Fire) and action.thing:
            _in_play(scene)

    def begin_turn(self, scene: Scene) -> None:
        if (thing := _ball(scene.arena))["in_play"]:
            scene.add(thing, "pace", -_SLOWING)

    def strike(self, scene: Scene, thing: Thing, amount: int, hit: Hit | None) -> None:
        """Gunfire does not move it."""
        whole = thing["dp"]
        super().strike(scene, thing, amount, hit)
        if whole and not thing["dp"]:
            scene.set(thing, "in_play", 0)
            scene.set(thing, "destroyed_by", scene.seat_of_culprit())
            scene.play("ball_destroyed", scene.culprit)

    def outlook(self, arena: Arena) -> Outlook:
        if not (thing := _ball(arena))["in_play"]:
            due = "Launch a ball." * (not thing["goals"] or self.option("long_game"))
            due = _MUST_LEAVE if _culprit_still_in(arena) else due
            return Outlook([Report(BALL.name, BALL.kind, "Not in play")], [due] if due else [])
        state = f"{thing['pace'] / 2:g} mph, heading {thing['heading']}°, {thing['dp']} DP"
        arrows = _deflection(arena).arrows if thing["deflected"] else ()
        # The movement chart goes in fives.
        far = inches(thing["pace"] // 10 * 5, arena.phase)
        due = f'The ball moves {float(far):g}", heading {thing["heading"]}°.'
        return Outlook([Report(BALL.name, BALL.kind, state, arrows=arrows)], [due] * bool(far))
