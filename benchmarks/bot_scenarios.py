"""python -m benchmarks.bot_scenarios [DUELS]: the bot plays each scenario, with the same checks.

Half of what it tries is the scenario's own: its moves, and shots and rams at its things. A shortcut
may be flagged, and a thing's DP and breaches must stay in range.
"""

import sys
import time
from decimal import Decimal
from random import Random

from msgspec.structs import replace

from benchmarks import bot
from benchmarks.bot_kit import ruleset
from benchmarks.bot_moves import Player
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.scenario_moves import things_of_kind
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import shipped, staged
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.staging import Feature, Staging
from rules_engine.vehicles.stock import stock_design
from rules_engine.vehicles.vehicle import Vehicle

_YARD = (
    Feature("building", "Shed", dp=3, breaches=2),
    Feature("building", "Bunker", dp=8, breaches=4),
    Feature("pump", "Tank", dp=4),
    Feature("object", "Crate"),
    Feature("checkpoint", "Gate"),
    Feature("pit stop", "Garage"),
)
DESCRIBED = "described arena"
# By scale, the play that the scenario is about.
AIMS = {
    "rodeo-ball": "goal",
    "rodeo-banners": "banner",
    "rodeo-trike": "trike_out",
    "rodeo-barrels": "circuit",
    "avro-town-duel": "building_destroyed",
    "avro-town-race": "finish",
    DESCRIBED: "building_destroyed",
}
# Against 1 for any other move, so that a duel has time to develop.
_WEIGHTS = {"goal": 0.15, "circuit": 0.08, "finish": 0.1, "clown_hit": 0.3, "shortcut": 0.1}
_OWN_CARS = ("killer-kart", "sargasso-xh", "tornado", "imp")


class Performer(Player):
    """Half of what it tries is the scenario's own."""

    def action(self, arena: Arena) -> actions.Action:
        usual = super().action(arena)
        if self._one_in(2):
            return usual
        car, other = self._any(arena.present()), self._any(arena.present())
        if car.extra and self._one_in(4):
            if not self._one_in(3):
                return actions.Leave(car.who)
            # A crash that overturns it, which chance alone seldom arranges.
            return actions.State(car.who, dict([Car.wrecked.holding(True)]))
        if arena.things and self._one_in(2):
            return self._at_things(arena, car, other)
        moves = scenario_of(arena.staging).moves
        [key] = self.random.choices([*moves], [_WEIGHTS.get(key, 1) for key in moves])
        duellist = self._any(arena.duellists())
        return actions.Special(
            key,
            duellist.who if moves[key].by_duellist else "",
            self._any(self._few([*things_of_kind(arena, moves[key].on)] or [""])),
            {name: self.random.randint(n.least, n.most) for name, n in moves[key].asks.items()},
        )

    def _few(self, things: list[str]) -> list[str]:
        """Mostly the first, since damage spread over a town brings nothing down."""
        return things if self._one_in(3) else things[:1]

    def _at_things(self, arena: Arena, car: Car, other: Car) -> actions.Action:
        thing = self._any(self._few([*arena.things]))
        if self._one_in(5):
            return actions.HitObject(car.who, side=self._any((None, None, "left")), thing=thing)
        shot = self._fire(car, other)
        assert isinstance(shot, actions.Fire)
        wall, far = actions.Wall(thing, Decimal(0)), actions.Wall(thing, Decimal(20))
        return self.random.choice(
            (
                *[replace(shot, aim="thing", thing=thing, target="")] * 3,
                replace(shot, through=(wall,) * self.random.randint(1, 2)),
                replace(shot, beyond=far),
            )
        )


class Show(bot.Match):
    """A duel in a scenario, with random options and any ruleset that has a map."""

    player = Performer

    def __init__(self, key: str, seed: int, tally: bot.Tally) -> None:
        super().__init__(seed, tally)
        while self.ruleset.dice == "gamebook":
            self.ruleset = ruleset(self.random.randrange(1_000), self.random)
        self.scale = _scale(key, self.random)
        self.scenario = scenario_of(self.scale.staging)

    def vehicle(self) -> Vehicle:
        if not self.scenario.own_characters:
            return super().vehicle()
        design = stock_design(self.random.choice(self.scenario.supplied or _OWN_CARS))
        built = self.scenario.outfit(design, {"Gunner": self.random.randint(0, 4)})
        return built if self.scenario.supplied else replace(built, crew=built.crew[:1])

    def start(self) -> None:
        """Each tries until the scenario lets it in."""
        assert self.live.fight
        if "starting_barrel" in self.scenario.moves:
            barrel = self.random.choice([*self.live.fight.arena.things])
            self.attempt(actions.Special("starting_barrel", "b", barrel))
        while waiting := [car for car in self.live.fight.arena.duellists() if not car.started]:
            for car in waiting:
                self.attempt(actions.Start(car.who, 20))
            if not self.live.fight.arena.cars[waiting[0].who].started:
                self.attempt(actions.NextPhase())


def _scale(key: str, random: Random) -> Scale:
    if key == DESCRIBED:
        return staged(shipped()["kills"], Staging("town", "Yard", {"pits_close": 3}, _YARD))
    staging = (scale := shipped()[key]).staging
    assert staging
    asked = scenario_of(staging).options
    options = {
        name: random.choice((n.default, n.least, min(n.most, n.default + 1)))
        for name, n in asked.items()
    }
    return staged(scale, replace(staging, options=options))


def run(key: str, seeds: range) -> bot.Tally:
    """`reached` counts the duels that came to what the scenario is about."""
    tally = bot.Tally()
    for seed in seeds:
        try:
            (show := Show(key, seed, tally)).play()
        except Exception as error:
            error.add_note(f"In {key}, with seed {seed}.")
            raise
        assert show.live.played
        tally.counts["reached"] += bool(show.live.played.scoreboard.count(AIMS[key]))
    return tally


def unused_moves(key: str, tally: bot.Tally) -> set[str]:
    return scenario_of(_scale(key, Random(0)).staging).moves.keys() - tally.moves.keys()


def main() -> None:
    count, failed = int(sys.argv[1]) if sys.argv[1:] else 50, False
    for key in sys.argv[2:] or AIMS:
        started = time.process_time()
        tally = run(key, range(count))
        print(f"{key}: {count} duels in {time.process_time() - started:.0f} s of processor time")
        print(f"  {tally.actions.total():,} actions, with these moves: {dict(tally.moves)}")
        print(f"  {dict(sorted(tally.counts.items()))}")
        print(f"  Unused: {sorted(unused_moves(key, tally))}; hit rates, p = {tally.fit()[2]:.2f}")
        failed |= bool(unused_moves(key, tally)) or tally.fit()[2] < bot.SIGNIFICANCE
    sys.exit(failed)


if __name__ == "__main__":
    main()
