"""Gas pumps, and their oil."""

from rules_engine.duel.arena.cars import Thing
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.stored_figures import Count, Flag, Record
from rules_engine.duel.outlook import ThingReport
from rules_engine.duel.play import PHASES

PUMP, _SECONDS = "pump", 5
OIL = 'Destroyed: oil within 1"'


class PumpState(Record):
    exploded = Flag("exploded")
    # The last tick of a fire in its oil.
    burns_until = Count("burns_until")


def is_incendiary(hit: Hit | None) -> bool:
    return bool(hit and (hit.weapon.flame or hit.weapon.laser))


def destroyed(scene: Scene, pump: Thing, hit: Hit | None) -> None:
    scene.play("pump_destroyed", scene.culprit, thing=pump.who)
    if is_incendiary(hit):
        PumpState(pump).exploded = True
        text = 'It explodes, for 1d within 1". It leaves a geyser, and oil that burns for good.'
        scene.note(pump, text, flag="Blast")
    else:
        scene.note(pump, 'It leaves oil within 1".')


def hit_oil(scene: Scene, pump: Thing, hit: Hit) -> None:
    """A pump that is already destroyed cannot explode."""
    if PumpState(pump).exploded:
        return
    if is_incendiary(hit) or scene.check(pump, "fire", "Whether the oil lights", at_most=3):
        PumpState(pump).burns_until = scene.arena.tick + _SECONDS * PHASES
        scene.note(pump, f"Its oil burns for {_SECONDS} seconds.", flag="Fire")


def report(pump: Thing, tick: int) -> tuple[ThingReport, str]:
    """With what is due, if anything."""
    if PumpState(pump).exploded:
        state = 'Exploded: a geyser ½" square and 5" high, and oil burning within 1"'
        return ThingReport(pump.name, PUMP, state, alert=True), ""
    if (left := PumpState(pump).burns_until - tick) >= 0:
        due = "" if left else f"The fire at {pump.name} goes out as this phase ends."
        return ThingReport(
            pump.name, PUMP, f'Oil burning within 1": phases left, {left + 1}', True
        ), due
    return ThingReport(pump.name, PUMP, f"{pump.dp} DP" if pump.dp else OIL), ""
