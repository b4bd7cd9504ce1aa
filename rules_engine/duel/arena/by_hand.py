"""What the referee states, with no rule to work out."""

from collections.abc import Iterator

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions, combat, crashes, special_weapons, words
from rules_engine.duel.arena.car_state import (
    CRASH_RESULTS,
    CrewState,
    LegsState,
    MountState,
    PhaseState,
    TurnState,
    capacities,
)
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.control import surface_of
from rules_engine.duel.arena.declaring import ActionKind, Input, Telling
from rules_engine.duel.arena.figure_names import figure_name
from rules_engine.duel.arena.outcomes import Note
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.situation import CombinedChoice, Option, Situation
from rules_engine.duel.arena.stored_figures import Slot
from rules_engine.duel.tables import FASTEST, WORST_STATUS, tables

_YES_OR_NO = range(2)


def statable(car: Car) -> dict[Slot, range]:
    """The figures that can be set by hand, and what each can be."""
    parts = {slot: range(most + 1) for slot, most in capacities(car.vehicle) if most}
    flags = dict.fromkeys(_flags(car), _YES_OR_NO)
    if car.vehicle.gamebook:
        return parts | flags
    # A timer can only be stopped.
    spans = dict.fromkeys(special_weapons.running_timers(car), range(1))
    if car.rules.injury.levels:
        spans[Car.levels_lost.at()] = range(11)
    spans[Car.speed.at()] = range(0, FASTEST + 1, 5)
    spans[Car.handling_status.at()] = range(WORST_STATUS, 16)
    spans |= parts | flags
    spans[Car.next_crash.at()] = range(len(CRASH_RESULTS))
    spans[Car.hc_lost.at()] = range(21)
    spans[Car.paint_turns.at()] = range(5)
    spans[TurnState.aim_penalty.at()] = range(100)
    spans[Car.driver.at()] = range(len(car.vehicle.crew))
    return spans


def _flags(car: Car) -> Iterator[Slot]:
    credits = (Car.mobility_credited.at(), Car.firepower_credited.at())
    if car.vehicle.gamebook:
        yield from (*credits, CrewState.death_credited.at(0), CrewState.acted_this_turn.at(0))
        return
    for flag in (Car.in_reverse, Car.burning, Car.spinning, Car.rolling, Car.wrecked):
        yield flag.at()
    yield TurnState.has_changed_speed.at()
    yield PhaseState.maneuvers_made.at()
    yield PhaseState.has_fired.at()
    yield from credits
    for n in range(len(car.vehicle.crew)):
        for flag in (CrewState.afoot, CrewState.death_credited, CrewState.acted_this_turn):
            yield flag.at(n)
    for n in range(len(car.vehicle.mounts)):
        yield from (MountState.automatic.at(n), MountState.fired_this_turn.at(n))
    if car.vehicle.oversized:
        yield Car.crash_owed.at()
    if car.vehicle.trailer:
        yield from (Car.unhitched.at(), LegsState.down.at())


def state(scene: Scene, action: actions.State) -> None:
    car = scene.car(action.who)
    if not action.figures:
        raise Refused("Give a figure to set.", "figures")
    allowed = {slot.name: span for slot, span in statable(car).items()}
    with scene.blaming(action.by):
        for figure, value in action.figures.items():
            if figure not in allowed:
                raise Refused(f"It has no figure called “{figure[:40]}”.", "figures")
            if value not in (span := allowed[figure]):
                steps = f", in steps of {span.step}" if span.step > 1 else ""
                raise Refused(f"{figure} can be from {span[0]} to {span[-1]}{steps}.", "figures")
            was = car.stored(figure)
            scene.note(car, f"{_changing(figure)} from {was} to {value}.", secret=True)
            car.store(figure, value)
        if Car.next_crash.name() in action.figures:
            car.crash_owed = False
        if not car.speed:
            crashes.come_to_rest(scene, car)


def _changing(figure: str) -> str:
    return f"By hand, {figure} goes"


def _retell_state(action: actions.State, note: Note, car: Car) -> str:
    """A stored note has the figure's stored name, and the referee knows it by another."""
    for slot in (*statable(car), *special_weapons.timers(car)):
        if slot.name in action.figures and note.text.startswith(stored := _changing(slot.name)):
            return _changing(f"“{figure_name(car, slot)}”") + note.text.removeprefix(stored)
    return note.text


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
    car.has_left = True
    scene.note(car, "It surrenders." if action.surrender else "It leaves the arena.")


def _surrender(scene: Scene, car: Car, to: str) -> None:
    if car.mobility_credited and car.firepower_credited:
        raise Refused("It has been killed, and has nothing left to surrender.", "who")
    if not (scene.scored(car.who, "mobility") and scene.scored(car.who, "firepower")):
        scene.play("surrender", car.who, to)


def _require_mobile(car: Car) -> None:
    """The duellist can also walk out."""
    if car.immobile and not (car.speed or (car.crew(0).afoot and car.conscious(0))):
        raise Refused("It cannot move, and so cannot leave.", "who")
    if car.riding_seat:
        raise Refused("Its duellist is in another vehicle.", "who")


def _exit(scene: Scene, car: Car) -> None:
    _require_mobile(car)
    if not scene.scored(car.who, "exit"):
        scene.play("exit", car.who)
    car.has_exited = True


def _tell_conditions(action: actions.SetConditions, telling: Telling) -> str:
    return f"The conditions are now: {words.conditions(action)}."


def _tell_leave(action: actions.Leave, telling: Telling) -> str:
    who = telling.names[action.who]
    if not action.surrender:
        return f"{who} drives out."
    if action.to:
        return f"{who} surrenders to {telling.mention(action.to)}."
    return f"{who} surrenders."


def _ways_out(situation: Situation) -> Iterator[Option]:
    yield "exit", "Drives out", CombinedChoice()
    if situation.car.extra:
        return
    yield "surrender", "Surrenders", CombinedChoice(surrender=True)
    for who, name, _ in situation.rivals():
        if not situation.arena.cars[who].extra:
            yield who, f"Surrenders to {name}", CombinedChoice(surrender=True, to=who)


STATE = ActionKind(
    actions.State,
    rule=state,
    says="{who}'s figures are set by hand.",
    label="Set by hand",
    takes_dice=False,
    public=True,
    stated=True,
    retell=_retell_state,
)
SET_CONDITIONS = ActionKind(
    actions.SetConditions,
    rule=set_conditions,
    says=_tell_conditions,
    label="Conditions",
    takes_dice=False,
    public=True,
)
BOARD = ActionKind(
    actions.Board,
    rule=board,
    says="One of {who}'s crew boards {target}.",
    label="Board",
    offered=lambda situation: situation.others and situation.walking(),
    asks=[
        Input("crew", "Who boards", Situation.walking),
        Input("target", "Whose vehicle", Situation.rivals),
        Input("note", "The outcome", help="Anyone can read this. Set any damage by hand."),
    ],
    takes_dice=False,
    public=True,
    public_note=True,
    stated=True,
)
LEAVE = ActionKind(
    actions.Leave,
    rule=leave,
    says=_tell_leave,
    label="Leave or surrender",
    asks=[Input("to", "How", _ways_out)],
    takes_dice=False,
    public=True,
)
