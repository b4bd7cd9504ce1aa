"""What a crash does to a vehicle when it moves."""

from rules_engine.duel.arena import control, damage
from rules_engine.duel.arena.car_state import CRASH_RESULTS
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.tables import WORST_STATUS, Mishap, ram_dice
from rules_engine.vehicles.vehicle import Face

# The face on the ground, by quarter turns made.
_LANDINGS = (Face.UNDER, Face.RIGHT, Face.TOP, Face.LEFT)


def move(scene: Scene, car: Car) -> None:
    """A crash takes the place of the phase's maneuver."""
    if not (car.next_crash or car.tumbling):
        return
    car.phase.maneuvers_made = 1
    with scene.blaming(scene.arena.seated(car.blame.crash)):
        result = car.next_crash
        car.next_crash = None
        if result and not car.rolling and not (car.spinning and result.inches):
            _begin(scene, car, result)
        elif car.spinning:
            _spin(scene, car)
        if car.rolling:
            _roll(scene, car)


def skid(scene: Scene, car: Car, mishap: Mishap) -> None:
    control.spoil_aim(scene, car, mishap)
    jolt(scene, car, mishap.slows, "The skid")
    damage.each_tire(scene, car, "The skid", 0, mishap.per_tire)


def jolt(scene: Scene, car: Car, by: int, cause: str) -> None:
    """A change of speed that nobody chose, so the log tells it. A ram can also add speed."""
    after = max(0, car.speed - by)
    if after != car.speed:
        does = "slows it" if after < car.speed else "speeds it up"
        scene.note(car, f"{cause} {does} from {car.speed} to {after} mph.")
    slow(scene, car, by)


def slow(scene: Scene, car: Car, by: int) -> None:
    car.speed = max(0, car.speed - by)
    if not car.speed:
        come_to_rest(scene, car)


def come_to_rest(scene: Scene, car: Car) -> None:
    if car.rolling and (car.quarter_rolls % 4 or not car.is_car):
        scene.note(car, "It comes to rest, and cannot drive on.")
        with scene.blaming(scene.arena.seated(car.blame.crash)):
            car.wrecked = True
    car.next_crash = None
    car.spinning = False
    car.rolling = False
    car.quarter_rolls = 0


def _begin(scene: Scene, car: Car, result: Mishap) -> None:
    if result.inches:
        scene.note(car, f'It skids {result.inches}" the way that it was going.')
        car.next_crash = CRASH_RESULTS[result.then]
        skid(scene, car, result)
        return
    spins = result.name == "spinout"
    car.spinning = spins
    car.rolling = not spins
    if spins:
        scene.note(car, 'It spins out, turning 90° and going 1" at each move.')
        damage.each_tire(scene, car, "The spinout", 1, 0)
    elif result.name == "vault":
        _vault(scene, car)
    elif result.name == "burning roll" and scene.check(car, "fire", "Whether it burns", needed=4):
        damage.ignite(scene, car)


def _spin(scene: Scene, car: Car) -> None:
    able = car.driven and not car.crippled
    if able and control.keeps_control(scene, car, "spinning", car.speed, WORST_STATUS):
        car.spinning = False
    scene.note(car, 'It spins on: 90° and 1".' if car.spinning else "It comes out of its spin.")


def _roll(scene: Scene, car: Car) -> None:
    car.add(Car.quarter_rolls, 1)
    face = _LANDINGS[car.quarter_rolls % 4]
    scene.note(
        car, f'It rolls a quarter turn and 1", onto its {"wheels" if face is Face.UNDER else face}.'
    )
    if face is Face.UNDER and car.tires:
        damage.each_tire(scene, car, "Landing", 1, 0)
    else:
        damage.strike(
            scene, car, face, scene.amount(car, "damage", "Rolling", 1), Blow(rolling=True)
        )


def _vault(scene: Scene, car: Car) -> None:
    side = scene.pick(car, "Which tires launch it", {"left": "right", "right": "left"})
    for n in (n for n in car.tires if side not in car.vehicle.tires[n].corner):
        amount = scene.amount(
            car, "damage", f"Vaulting, to the {damage.label(car, car.tire(n))}", 3
        )
        damage.tire(scene, car, n, amount, Blow(), guarded=False)
    scene.note(
        car, f'It vaults {scene.amount(car, "distance", "Inches flown", 1)}", and then rolls.'
    )
    face = scene.pick(car, "Which face it lands on", {face.value: face for face in Face})
    thrown = scene.amount(car, "damage", f"Landing at {car.speed} mph", *ram_dice(car.speed))
    damage.strike(scene, car, face, int(thrown * car.dm), Blow(rolling=True))
    for n in car.aboard:
        damage.person(scene, car, n, 1, armored=False)
