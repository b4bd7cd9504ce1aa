from decimal import Decimal
from typing import Annotated

from duellists.clubs.projection import CLUB
from duellists.clubs.roles import require
from duellists.models.clubs import Club, Duty
from duellists.models.naming import Slugs, is_taken
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.championship.circuits import stream
from rules_engine.championship.circuits.stream import CircuitState, Tier
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.declaring import Blankable, IdOf, Label, Name, Omittable, Text, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from tournaments.championships.circuits.models import Circuit
from tournaments.championships.circuits.projection import CIRCUIT
from tournaments.results.models.championships import Championship

_USUAL = ", ".join(f"{tier} {weight}" for tier, weight in stream.USUAL_WEIGHTS.items())


@as_input("club", "name", "about")
@operation
def found_circuit(
    writer: Writer,
    *,
    club: Annotated[str, IdOf(Club), "The host, whose organizers run it."],
    name: Annotated[Name, Label("Circuit name")],
    rule: TableRule = stream.USUAL_RULE,
    about: Annotated[
        Text, Label("About it", "Who takes part, and what is at stake. This is public.")
    ] = "",
) -> str:
    writer.lock(register=True)
    require(writer.caller, Duty.ORGANIZE, club)
    writer.load(CLUB, club)
    _refuse_taken_name(club, name)
    slug = Slugs(Circuit).take(name)
    events = stream.found(club=club, slug=slug, name=name, rule=rule, about=about)
    writer.save(circuit := CIRCUIT.new().add(events))
    return circuit.id


@as_input("name", "about")
@operation
def edit_circuit(
    writer: Writer,
    *,
    circuit: str,
    name: Omittable[Name] = None,
    about: Omittable[Blankable[Text]] = None,
    rule: TableRule | None = None,
    version: int | None = None,
) -> str:
    history = _locked(writer, circuit, version)
    state = history.state
    if name is not None and name_key(name) != name_key(state.name):
        _refuse_taken_name(state.club, name)
    history.add(stream.describe(state, name=name, about=about))
    if rule is not None:
        history.add(stream.restate(state, rule))
    return _save(writer, history)


@as_input("championship", "tier", "weight")
@operation
def set_leg(
    writer: Writer,
    *,
    circuit: str,
    championship: str,
    tier: Annotated[Tier, "If absent, club.", Label("Tier")] = Tier.CLUB,
    weight: Annotated[
        Decimal | None,
        "If absent, the tier's usual weight.",
        Label("Weight", f"If empty, it follows the tier: {_USUAL}."),
    ] = None,
    version: int | None = None,
) -> str:
    """With no `weight`, the leg gets its tier's usual one."""
    history = _locked(writer, circuit, version)
    if not Championship.public().filter(id=championship).exists():
        raise Refused("There is no such championship.", "championship")
    return _save(writer, history.add(stream.set_leg(history.state, championship, tier, weight)))


@operation
def drop_leg(writer: Writer, *, circuit: str, championship: str) -> str:
    history = _locked(writer, circuit)
    return _save(writer, history.add(stream.drop_leg(history.state, championship)))


def _locked(writer: Writer, circuit: str, version: int | None = None) -> History[CircuitState]:
    writer.lock(CIRCUIT.stream(circuit), register=True)
    history = writer.load(CIRCUIT, circuit, version)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    return history


def _save(writer: Writer, history: History[CircuitState]) -> str:
    writer.save(history)
    # A leg's page names its circuits, but is cached by its own version.
    writer.renamed()
    return history.id


def _refuse_taken_name(club: str, name: str) -> None:
    if is_taken(Circuit.objects.filter(club=club), name):
        raise Refused("The club already has a circuit of that name. Add the year?", "name")
