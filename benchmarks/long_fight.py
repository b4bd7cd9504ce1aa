"""Fights a full-depth duel that never ends, inside a site's own process.

Six cars circle. In each turn each one changes speed, takes a bend and fires, and one
passes a checkpoint. Every fifth turn the referee restores their armor and magazines.
"""

import secrets
from collections.abc import Iterator
from decimal import Decimal
from itertools import count, islice
from random import Random

from duellists.clubs.operations import found_club
from eventlog.operations import OPERATOR, Writer, operation
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.car_state import whole
from rules_engine.duel.deciding import actions as deciding
from rules_engine.duel.deciding import plays
from rules_engine.duel.play import PHASES, Play
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.stream import Heading
from rules_engine.vehicles.vehicle import Crew, Face, Mount, Tire, Vehicle
from rules_engine.vehicles.weapons import weapons
from tournaments.championships.operations import create_championship
from tournaments.duels.operations import locked_duel
from tournaments.duels.scoring.operations import start_duel
from tournaments.results.models.duels import Duel

NAMES = ("Ada", "Bo", "Cy", "Di", "Eli", "Flo")
_CORNERS = ("front left", "front right", "back left", "back right")
_CAR = Vehicle(
    name="Anvil",
    weight=5_000,
    acceleration=10,
    top_speed=100,
    hc=3,
    plant_dp=10,
    armor=dict.fromkeys(Face, 40),
    tires=tuple(Tire(corner, 12) for corner in _CORNERS),
    crew=(Crew(),),
    mounts=(Mount(weapons().mounted["MG"].weapon, Face.TOP),),
)
_RESTORED = {name: most for name, most in whole(_CAR).items() if name in ("armor.front", "ammo.0")}


def add(length: int) -> Duel:
    """An open duel of so many actions, in a new club's championship."""
    name = f"Long {secrets.token_hex(4)}"
    club = found_club(OPERATOR, name=name)
    duel = start_duel(
        OPERATOR,
        club=club,
        championship=create_championship(OPERATOR, club=club, name=name),
        heading=Heading("Marathon"),
        scale=shipped()["nova"],
        switches=Switches(),
        entrants=[(who, "") for who in NAMES],
    )
    return Duel.objects.get(id=_fight(OPERATOR, duel=duel, length=length))


@operation
def _fight(writer: Writer, *, duel: str, length: int) -> str:
    history, dice = locked_duel(writer, duel, None), Random(1)
    state, entrants = history.state, history.state.entrants
    for who in entrants:
        history.add(deciding.field_vehicle(state, who, _CAR))
    for action in islice(_actions(entrants), length):
        history.add(deciding.act(state, action, roller=lambda sides: dice.randint(1, sides)))
        if isinstance(action, actions.Maneuver) and dice.randrange(len(entrants)) == 0:
            history.add(plays.record(state, Play("checkpoint", action.who)))
    writer.save(history)
    return duel


def _actions(entrants: list[str]) -> Iterator[actions.Action]:
    yield from (actions.Start(who, 50) for who in entrants)
    for turn in count(1):
        for seat, who in enumerate(entrants):
            yield actions.ChangeSpeed(who, 55 if turn % 2 else 50)
            yield actions.Maneuver(who, "bend")
            yield actions.Fire(who, mounts=(0,), target=entrants[seat - 1], range=Decimal(2))
            if seat < PHASES - 1:
                yield actions.NextPhase()
        yield actions.NextPhase()
        if turn % 5 == 0:
            yield from (actions.State(who, _RESTORED) for who in entrants)
