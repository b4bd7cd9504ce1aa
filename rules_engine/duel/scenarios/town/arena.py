"""An arena of buildings, pumps, objects, pit stops and checkpoints."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from rules_engine.core.errors import Refused
from rules_engine.duel import to_hit
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.actions import Action, Fire, Special
from rules_engine.duel.arena.cars import Car, Thing
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.refusing import refuse_if
from rules_engine.duel.arena.scene import Move, Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.arena.targeting import Shot
from rules_engine.duel.outlook import Outlook, ThingReport
from rules_engine.duel.play import PHASES, Play, tick_of
from rules_engine.duel.scenarios.scenario import Scenario, tap
from rules_engine.duel.scenarios.town import buildings, pumps, walls
from rules_engine.duel.scenarios.town.buildings import BUILDING, BuildingState, TownCarState
from rules_engine.duel.scenarios.town.pumps import PUMP
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.staging import Feature, NumberAsked, StagingHooks
from rules_engine.duel.tables import tables
from rules_engine.vehicles.weapons import Weapon

OBJECT, CHECKPOINT, PIT = "object", "checkpoint", "pit stop"
_KINDS = {
    BUILDING: Feature(BUILDING, "Building", dp=6, breaches=3, weight=2_000),
    PUMP: Feature(PUMP, "Gas pump", dp=6, weight=300),
    OBJECT: Feature(OBJECT, "Tree or bush", dp=2, weight=300),
    CHECKPOINT: Feature(CHECKPOINT, "Checkpoint"),
    PIT: Feature(PIT, "Pit stop"),
}
# The sources count only the checkpoints and pit stops. The rest is room enough for a map.
_TOWN = {BUILDING: 8, PUMP: 4, OBJECT: 4, CHECKPOINT: 4, PIT: 2}


def _pit_stop(scene: Scene, action: Special) -> None:
    """The sources do not say what one repairs."""
    car = scene.car(action.who)
    if _is_late(scene.scenario, scene.arena.tick):
        raise Refused("The pit stops have closed.", "thing")
    scene.note(car, "Set by hand whatever the pit crew repairs.", flag="Referee's call")


def _jump(scene: Scene, action: Special) -> None:
    """A 45° ramp gives half the usual 15 feet for each 10 mph above 20."""
    car = scene.car(action.who)
    feet = max(0, car.speed - 20) // 10 * 15 / 2
    scene.note(car, f"It flies {feet:g} feet. Enter its landing as a hazard.")


def _in_rubble(car: Car) -> bool:
    return TownCarState(car).rubble_quarters_left > 0


def _is_late(scenario: StagingHooks, tick: int) -> bool:
    return 0 < scenario.option("pits_close") * PHASES < tick


class TownArena(Scenario):
    key, name = "town", "Town Arena"
    resolves = ("breach", "building_destroyed", "pump_destroyed")
    describable: ClassVar[Mapping[str, Feature]] = _KINDS
    options: ClassVar[Mapping[str, NumberAsked]] = {
        "pits_close": NumberAsked("The pit stops' last turn, or 0 if they never close", 0, 999, 30)
    }
    moves: ClassVar[Mapping[str, Move]] = {
        "checkpoint": tap("checkpoint", "Checkpoint", "{who} passes {thing}.", CHECKPOINT),
        "finish": tap("finish", "Finish", "{who} finishes."),
        "pass_through": Move(
            "Pass a breach",
            "{who} drives through a breach in {thing}.",
            buildings.pass_through,
            on=BUILDING,
        ),
        "rubble": Move(
            "Drive into rubble",
            "{who} drives into the rubble of {thing}.",
            buildings.drive_into_rubble,
            on=BUILDING,
        ),
        "pit_stop": Move("Pit stop", "{who} pulls into {thing}.", _pit_stop, on=PIT),
        "jump": Move("Take a 45° jump", "{who} takes a jump.", _jump),
    }
    plays_on: ClassVar[Mapping[str, str]] = {
        "breach": BUILDING,
        "building_destroyed": BUILDING,
        "pump_destroyed": PUMP,
        "checkpoint": CHECKPOINT,
    }

    def features(self, entrants: int) -> list[Feature]:
        return list(self.staging.features) or [
            Feature(kind, f"{one.name} {n}", one.dp, one.breaches, one.weight)
            for kind, one in _KINDS.items()
            for n in range(1, _TOWN[kind] + 1)
        ]

    def check(self, scoreboard: Scoreboard, play: Play) -> None:
        if play.kind == "checkpoint" or not play.thing:
            return
        for feature in (one for one in scoreboard.things() if one.id == play.thing):
            most = feature.breaches if play.kind == "breach" else 1
            if scoreboard.count(play.kind, thing=feature.id) + play.amount > most:
                raise Refused(f"{feature.name} has no more of that to give.", "thing")

    def track(self, scoreboard: Scoreboard, tick: int) -> Outlook:
        found = []
        for one in scoreboard.things():
            if one.kind == BUILDING:
                found.append(buildings.report(one, *_breached(scoreboard, one), tick))
            elif one.kind == PUMP:
                gone = scoreboard.count("pump_destroyed", thing=one.id)
                found.append((ThingReport(one.name, PUMP, pumps.OIL if gone else "Standing"), ""))
        return self._outlook(found, scoreboard.things(), tick, _unclaimed(scoreboard))

    def outlook(self, arena: Arena) -> Outlook:
        found = []
        for one in arena.things.values():
            if one.feature.kind == BUILDING:
                own = BuildingState(one)
                found.append(
                    buildings.report(one.feature, own.breaches, own.doomed_tick, arena.tick)
                )
            elif one.feature.kind == PUMP:
                found.append(pumps.report(one, arena.tick))
            elif one.dp < one.feature.dp:
                state = f"{one.dp} DP" if one.dp else "Destroyed"
                found.append((ThingReport(one.name, OBJECT, state), ""))
        return self._outlook(found, (one.feature for one in arena.things.values()), arena.tick)

    def before(self, scene: Scene, action: Action) -> None:
        if isinstance(action, actions.ChangeSpeed) and _in_rubble(car := scene.car(action.who)):
            most = car.vehicle.acceleration - buildings.RUBBLE_DRAG
            slowed = 'Until it has moved 1" through the rubble, it has 15 less acceleration.'
            refuse_if({slowed: action.to - car.speed > max(0, most)}, "to")
        if isinstance(action, actions.Fire | actions.HitObject) and action.thing:
            thing = scene.thing(action.thing)
            bars = {
                "It is rubble. To enter it, use “Drive into rubble”.": buildings.is_rubble(
                    thing, scene.arena
                ),
                "That cannot be damaged.": not thing.feature.dp,
            }
            refuse_if(bars, "thing")

    def after(self, scene: Scene, action: Action) -> None:
        """A vehicle that rams a wall head-on and is still moving has gone through."""
        if isinstance(action, actions.HitObject) and action.thing and not action.side:
            car, thing = scene.car(action.who), scene.thing(action.thing)
            now = buildings.stage(BuildingState(thing).doomed_tick, scene.arena.tick)
            blocked = now == buildings.COLLAPSE
            if thing.feature.kind == BUILDING and car.speed and not blocked:
                buildings.cross_wall(scene, car, thing)

    def end_phase(self, scene: Scene) -> None:
        buildings.end_phase(scene)

    def modifiers(self, scene: Scene, action: Fire) -> Iterator[tuple[str, int]]:
        if action.aim == "thing" and scene.thing(action.thing).feature.kind == BUILDING:
            yield "building", tables().aims["building"]
        yield (
            "range again, for walls",
            min(0, to_hit.distance(action.range)[1]) * len(action.through),
        )

    def shoot(
        self, scene: Scene, action: Fire, target: Car | None, weapon: Weapon, mount: int | None
    ) -> int:
        return walls.shoot(Shot(scene, action, scene.fielded(action.who), target, weapon, mount))

    def resistance(self, thing: Thing) -> int:
        """A hole wide enough to drive through is two breaches."""
        return 2 * thing.feature.dp if thing.feature.kind == BUILDING else super().resistance(thing)

    def strike(self, scene: Scene, thing: Thing, amount: int, hit: Hit | None) -> None:
        """Damage too small to breach a wall does not add up."""
        kind, whole = thing.feature.kind, thing.dp
        if kind == BUILDING:
            buildings.breach(scene, thing, min(1 if hit else 2, amount // thing.feature.dp))
            return
        super().strike(scene, thing, amount, hit)
        if kind == PUMP and whole and not thing.dp:
            pumps.destroyed(scene, thing, hit)
        elif kind == PUMP and hit and not whole:
            pumps.hit_oil(scene, thing, hit)

    def _outlook(
        self,
        found: list[tuple[ThingReport, str]],
        features: Iterable[Feature],
        tick: int,
        prompts: Iterable[str] = (),
    ) -> Outlook:
        reports, due = [report for report, _ in found], [due for _, due in found if due]
        if any(one.kind == PIT for one in features):
            reports.append(
                ThingReport("Pit stops", PIT, "Closed" if _is_late(self, tick) else "Open")
            )
            if _is_late(self, tick + PHASES) and not _is_late(self, tick):
                due.append("This is the last turn before the pit stops close.")
        return Outlook(reports, [*due, *prompts])


def _unclaimed(scoreboard: Scoreboard) -> list[str]:
    """A fall that was recorded with no building named is taken to be one of these."""
    falls = scoreboard.made.get("building_destroyed", ())
    named, unnamed = {play.thing for play in falls}, sum(p.amount for p in falls if not p.thing)
    return [
        f"{one.name} has had its last breach. Record “Building destroyed” for whoever made it."
        for one in scoreboard.things()
        if one.kind == BUILDING
        and one.id not in named
        and scoreboard.count("breach", thing=one.id) >= one.breaches
    ][int(unnamed) :]


def _breached(scoreboard: Scoreboard, building: Feature) -> tuple[int, int]:
    """How many breaches its plays tell of, and the tick of the one that doomed it."""
    breaches = 0
    for play in (one for one in scoreboard.made.get("breach", ()) if one.thing == building.id):
        if (breaches := breaches + int(play.amount)) >= building.breaches:
            return breaches, tick_of(play.turn, play.phase)
    for play in scoreboard.made.get("building_destroyed", ()):
        if play.thing == building.id:
            return building.breaches, tick_of(play.turn, play.phase)
    return breaches, 0
