"""Ball herding."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, ClassVar

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Action, Fire, HitObject, Special
from rules_engine.duel.arena.cars import Car, Thing
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.scene import Move, Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.arena.stored_figures import Count, Flag, Record
from rules_engine.duel.outlook import Outlook, ThingReport
from rules_engine.duel.play import Play
from rules_engine.duel.scenarios.rodeo.deflection import BallGiven, Deflection, Velocity, ball
from rules_engine.duel.scenarios.rodeo.entry import RodeoEvent
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.staging import Feature, NumberAsked, StagingHooks
from rules_engine.duel.tables import inches

BALL = Feature("ball", "The ball", dp=6, weight=300)
_LAUNCH_PACE, _SLOWING = 30, 5
_LAUNCHES = {
    "north": 0,
    "south": 180,
    "west": 270,
    "east": 90,
    "northwest corner": 315,
    "southeast corner": 135,
}
_HEADING = NumberAsked("The car's heading, in degrees clockwise from north", 0, 359)
_MUST_LEAVE = "The car that destroyed the ball must leave, unless the referee has overturned that."
_OVER = "The first goal has ended this event."


class BallState(Record):
    in_play = Flag("in_play")
    # Its speed, in halves of a mph.
    pace = Count("pace")
    heading = Count("heading")
    goals = Count("goals")
    destroyer_seat = Count("destroyed_by")
    # Whether a car set its course, and how both were moving when they met.
    deflected = Flag("deflected")
    pace_before = Count("was_pace")
    heading_before = Count("was_heading")
    car_speed = Count("car_speed")
    car_heading = Count("car_heading")


class HerderState(Record):
    goal_order = Count("goal_order")


def _ball(arena: Arena) -> BallState:
    return BallState(arena.things[BALL.id])


def _in_play(scene: Scene) -> BallState:
    if not (state := _ball(scene.arena)).in_play:
        raise Refused("No ball is in play.")
    return state


def _culprit_still_in(arena: Arena) -> str:
    """One that cannot drive out counts as gone."""
    car = arena.cars.get(arena.seated(_ball(arena).destroyer_seat))
    return car.who if car and car.in_arena and not car.immobile else ""


def _order_goals(scene: Scene, action: Special) -> None:
    for n, car in enumerate(_diced(scene, scene.arena.duellists()), 1):
        HerderState(car).goal_order = n
        scene.note(car, f"Its goal is placed as number {n}.")


def _diced(scene: Scene, cars: list[Car]) -> Iterator[Car]:
    """Highest first. Those who tie roll again."""
    rolls = {car.who: scene.amount(car, "order", "The order of placing goals", 2) for car in cars}
    ranked = sorted(cars, key=lambda car: -rolls[car.who])
    for _, level in groupby(ranked, lambda car: rolls[car.who]):
        tied = list(level)
        yield from tied if len(tied) == 1 else _diced(scene, tied)


def _launch(scene: Scene, action: Special) -> None:
    thing, state = scene.thing(BALL.id), _ball(scene.arena)
    if state.in_play:
        raise Refused("A ball is in play already.")
    if state.goals and not scene.scenario.option("long_game"):
        raise Refused(_OVER)
    # One whose disqualification was overturned may stay.
    if scene.scored(_culprit_still_in(scene.arena), "place"):
        raise Refused("The car that destroyed the last ball must leave first.")
    way = scene.pick(thing, "Which way it leaves the mall roof", {way: way for way in _LAUNCHES})
    thing.dp = BALL.dp
    state.pace = _LAUNCH_PACE
    state.heading = _LAUNCHES[way]
    state.in_play = True
    state.destroyer_seat = 0
    state.deflected = False
    scene.note(thing, f"It leaves the mall roof at 15 mph, to the {way}.")


def _hit(scene: Scene, action: Special) -> None:
    """Neither is harmed, and the car holds its course."""
    car, state = scene.car(action.who), _in_play(scene)
    state.pace_before = state.pace
    state.heading_before = state.heading
    state.deflected = True
    state.car_speed = car.speed
    state.car_heading = action.given["heading"]
    after = _deflection(scene.arena, scene.scenario)
    state.pace = 2 * min(after.speed, 600)
    state.heading = after.heading
    scene.note(state.piece, f"It goes off at {after.speed} mph, heading {after.heading}°.")


def _deflection(arena: Arena, scenario: StagingHooks) -> Deflection:
    state = _ball(arena)
    car = Velocity(state.car_speed, state.car_heading)
    own = Velocity(state.pace_before / 2, state.heading_before)
    return ball(BallGiven(car, own, "ruler" if scenario.option("ruler") else "squares"))


def _restate(scene: Scene, action: Special) -> None:
    state = _in_play(scene)
    state.heading = action.given["heading"]
    state.deflected = False
    if action.given["stopped"]:
        state.pace = 0


def _goal(scene: Scene, action: Special) -> None:
    state = _in_play(scene)
    state.in_play = False
    state.add(BallState.goals, 1)
    scene.play("goal", action.who)


class BallHerding(RodeoEvent):
    key, name = "rodeo-ball", "Ball herding"
    resolves = ("goal", "ball_destroyed")
    supplied = ("naginata-spike", "katana-2036")
    options: ClassVar[Mapping[str, NumberAsked]] = {
        "long_game": NumberAsked.switch("The long game: play on after a goal"),
        "ruler": NumberAsked("Deflections are measured in", names=("Squares", "True lengths")),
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
                "heading": NumberAsked("Its new heading", 0, 359),
                "stopped": NumberAsked.switch("It stops"),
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

    def check(self, scoreboard: Scoreboard, play: Play) -> None:
        goals = scoreboard.count("goal") + play.amount
        if play.kind == "goal" and goals > 1 and not self.option("long_game"):
            raise Refused(f"{_OVER} For more, choose the long game.", "play")

    def ended(self, scoreboard: Scoreboard) -> bool:
        return bool(scoreboard.count("goal")) and not self.option("long_game")

    def before(self, scene: Scene, action: Action) -> None:
        if isinstance(action, HitObject) and action.thing:
            raise Refused("A collision with the ball harms nothing. Use “Hit the ball”.", "thing")
        if isinstance(action, Fire) and action.thing:
            _in_play(scene)

    def begin_turn(self, scene: Scene) -> None:
        if (state := _ball(scene.arena)).in_play:
            state.add(BallState.pace, -_SLOWING)

    def strike(self, scene: Scene, thing: Thing, amount: int, hit: Hit | None) -> None:
        """Gunfire does not move it."""
        whole = thing.dp
        super().strike(scene, thing, amount, hit)
        if whole and not thing.dp:
            BallState(thing).in_play = False
            BallState(thing).destroyer_seat = scene.seat_of_culprit()
            scene.play("ball_destroyed", scene.culprit)

    def outlook(self, arena: Arena) -> Outlook:
        if not (state := _ball(arena)).in_play:
            due = "Launch a ball." if not state.goals or self.option("long_game") else ""
            due = _MUST_LEAVE if _culprit_still_in(arena) else due
            return Outlook([ThingReport(BALL.name, BALL.kind, "Not in play")], [due] if due else [])
        dp = arena.things[BALL.id].dp
        shown = f"{state.pace / 2:g} mph, heading {state.heading}°, {dp} DP"
        arrows = _deflection(arena, self).arrows if state.deflected else ()
        # The movement chart goes in fives.
        far = inches(state.pace // 10 * 5, arena.phase)
        due = f'The ball moves {float(far):g}", heading {state.heading}°.'
        report = ThingReport(BALL.name, BALL.kind, shown, arrows=arrows)
        return Outlook([report], [due] if far else [])
