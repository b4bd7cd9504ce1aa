"""What the referee states, with no rule to work out."""

from rules_engine.arena import actions, combat, crashes
from rules_engine.arena.cars import Car, whole
from rules_engine.arena.control import surface_of
from rules_engine.arena.scene import Scene
from rules_engine.arena.tables import FASTEST, WORST_STATUS, tables
from rules_engine.errors import Refused

_FLAGS = ("reverse", "burning", "spinning", "rolling", "wrecked")


def statable(car: Car) -> dict[str, range]:
    """The figures that can be set by hand, and what each can be."""
    parts = {figure: range(most + 1) for figure, most in whole(car.vehicle).items() if most}
    if car.vehicle.gamebook:
        flags = ["lost.mobility", "lost.firepower", "dead.0", "turn.acted.0"]
        return parts | dict.fromkeys(flags, range(2))
    crew, mounts = range(len(car.vehicle.crew)), range(len(car.vehicle.mounts))
    flags = [*_FLAGS, "turn.speed_changed", "phase.maneuvered", "phase.fired"]
    flags += ["lost.mobility", "lost.firepower"]
    flags += [f"{what}.{n}" for n in crew for what in ("afoot", "dead", "turn.acted")]
    flags += [f"{what}.{n}" for n in mounts for what in ("automatic", "turn.fired")]
    flags += ["crash_owed"] * car.vehicle.oversized
    flags += ["unhitched", "legs_down"] * bool(car.vehicle.trailer)
    # A mine can only be disarmed.
    mines = (figure for figure in car.figures if figure.startswith("limpet.") and car[figure])
    return {
        **{figure: range(1) for figure in mines if figure.endswith(".due")},
        **({"level_lost": range(11)} if car.rules.injury.levels else {}),
        **{"speed": range(0, FASTEST + 1, 5), "status": range(WORST_STATUS, 16)},
        **parts,
        **dict.fromkeys(flags, range(2)),
        **{"crash": range(len(tables().crashes) + 1), "hc_lost": range(21), "painted": range(5)},
        **{"turn.aim": range(100), "driver": crew},
    }


def state(scene: Scene, action: actions.State) -> None:
    car = scene.car(action.who)
    if not action.figures:
        raise Refused("Give a figure to set.", "figures")
    allowed = statable(car)
    with scene.blaming(action.by):
        for figure, value in action.figures.items():
            if figure not in allowed:
                raise Refused(f"It has no figure called “{figure[:40]}”.", "figures")
            if value not in (span := allowed[figure]):
                steps = f", in steps of {span.step}" * (span.step > 1)
                raise Refused(f"{figure} can be from {span[0]} to {span[-1]}{steps}.", "figures")
            scene.note(car, f"By hand, {figure} goes from {car[figure]} to {value}.", secret=True)
            scene.set(car, figure, value)
        if "crash" in action.figures:
            scene.set(car, "crash_owed", 0)
        if not car["speed"]:
            crashes.come_to_rest(scene, car)


def set_conditions(scene: Scene, action: actions.SetConditions) -> None:
    surface_of(scene, action.surface or "?")
    if action.visibility not in tables().visibility:
        raise Refused(f"Visibility is one of: {', '.join(tables().visibility)}.", "visibility")


def board(scene: Scene, action: actions.Board) -> None:
    car = combat.pedestrian(scene, actions.Person(action.who, action.crew), "crew")
    scene.car(action.target, "target")
    if not car.conscious(action.crew):
        raise Refused("Only someone conscious can board a vehicle.", "crew")
    if not action.note:
        raise Refused("State the outcome.", "note")
    scene.note(car, f"The {car.vehicle.crew[action.crew].role} tries to board a vehicle.")


def leave(scene: Scene, action: actions.Leave) -> None:
    car = scene.car(action.who)
    if action.to and not (action.surrender and scene.car(action.to, "to") is not car):
        raise Refused("Only a surrender is made to someone, and to someone else.", "to")
    if any(car.who in (hit.target, hit.by) for hit in scene.arena.incoming):
        raise Refused("Damage has yet to land. End the phase or round first.", "who")
    if car.extra:
        _require_mobile(car)
    elif action.surrender:
        _surrender(scene, car, action.to)
    else:
        _exit(scene, car)
    scene.set(car, "left", 1)
    scene.note(car, "It surrenders." if action.surrender else "It leaves the arena.")


def _surrender(scene: Scene, car: Car, to: str) -> None:
    if car["lost.mobility"] and car["lost.firepower"]:
        raise Refused("It has been killed, and has nothing left to surrender.", "who")
    if not (scene.scored(car.who, "mobility") and scene.scored(car.who, "firepower")):
        scene.play("surrender", car.who, to)


def _require_mobile(car: Car) -> None:
    """The duellist can also walk out."""
    if car.immobile and not (car["speed"] or (car.afoot(0) and car.conscious(0))):
        raise Refused("It cannot move, and so cannot leave.", "who")
    if car["riding"]:
        raise Refused("Its duellist is in another vehicle.", "who")


def _exit(scene: Scene, car: Car) -> None:
    _require_mobile(car)
    if not scene.scored(car.who, "exit"):
        scene.play("exit", car.who)
    scene.set(car, "exited", 1)
