"""What follows a realistic T-bone: the hazard of being pushed, and bulldozing in later turns."""

from math import ceil

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions, control, damage
from rules_engine.duel.arena.car_state import BulldozingState, PhaseState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.declaring import ActionKind
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.tables import inches
from rules_engine.vehicles.vehicle import Face

# Armor wears once for each 2".
_QUARTERS_A_DIE = 8


def push(scene: Scene, car: Car, difficulty: int, speed: int) -> None:
    """The hazard waits for the end of the phase, and is checked at the speed before the impact."""
    car.phase.add(PhaseState.push_difficulty, difficulty)
    car.phase.pushed_at_speed = max(speed, car.phase.pushed_at_speed)
    car.blame.push = scene.seat_of_culprit()


def bulldoze(scene: Scene, car: Car, other: Car, loss: int, action: actions.Collide) -> None:
    car.bulldozing.target_seat = other.seat
    car.bulldozing.speed_loss = loss
    car.bulldozing.quarter_inches = ceil(action.inches * 4)
    car.bulldozing.side = Face.LEFT if action.other_side == "left" else Face.RIGHT
    car.bulldozing.section = action.section
    car.turn.has_dragged = True
    car.phase.began_bulldozing = True
    scene.note(other, "It stops dead, and is bulldozed.")


def drag(scene: Scene, car: Car) -> int:
    """The speed that bulldozing costs, once in each later turn: with braking, or at its end."""
    if car.turn.has_dragged or not _bulldozed(scene, car):
        return 0
    car.turn.has_dragged = True
    return car.bulldozing.speed_loss


def end_phase(scene: Scene, car: Car) -> None:
    # One that has since been brought to a stop takes no hazard.
    if car.speed and (pushed := car.phase.push_difficulty):
        with scene.blaming(scene.arena.seated(car.blame.push)):
            control.hazard(scene, car, pushed, "being pushed", speed=car.phase.pushed_at_speed)
    if not (other := _bulldozed(scene, car)):
        car.bulldozing.target_seat = 0
        return
    if not car.phase.began_bulldozing:
        car.bulldozing.add(
            BulldozingState.quarter_inches, int(4 * inches(car.speed, scene.arena.phase))
        )
    own = Face.BACK if car.in_reverse else Face.FRONT
    while car.bulldozing.quarter_inches >= _QUARTERS_A_DIE:
        car.bulldozing.add(BulldozingState.quarter_inches, -_QUARTERS_A_DIE)
        thrown = scene.amount(car, "ram", 'Bulldozing for 2"', 1)
        with scene.blaming(other.who, "ram"):
            damage.strike(scene, car, own, int(thrown * other.dm), Blow())
        with scene.blaming(car.who, "ram"):
            blow = Blow(section=car.bulldozing.section)
            damage.strike(scene, other, car.bulldozing.side, int(thrown * car.dm), blow)


def break_off(scene: Scene, action: actions.BreakOff) -> None:
    if not _bulldozed(scene, car := scene.car(action.who)):
        raise Refused("It is bulldozing nothing.", "who")
    car.bulldozing.target_seat = 0


def _bulldozed(scene: Scene, car: Car) -> Car | None:
    """It ends when the bulldozer stops, or the other drives off."""
    other = scene.arena.cars.get(scene.arena.seated(car.bulldozing.target_seat))
    return other if other and other.in_arena and car.speed and not other.speed else None


BREAK_OFF = ActionKind(
    actions.BreakOff,
    rule=break_off,
    says="{who} stops bulldozing.",
    label="Stop bulldozing",
    offered=lambda situation: situation.car.bulldozing.target_seat,
    takes_dice=False,
    public=True,
)
