from typing import Annotated

from duellists.clubs.projection import CLUB
from duellists.clubs.roles import require
from duellists.models.clubs import Club, Duty
from duellists.models.naming import Slugs, is_taken
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.championship import stream
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.programmes.programme import Phase, Programme
from rules_engine.championship.running import deciding
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.stream import ChampionshipState
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.declaring import Blankable, IdOf, Label, Name, Omittable, Text, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from tournaments.championships.addresses import NewAddress
from tournaments.championships.programmes.locking import LockedChampionship
from tournaments.results.models.championships import Championship
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.venue_clock import checked_times


def new_championship(
    *,
    club: str,
    name: str,
    rule: TableRule | None,
    about: str = "",
    programme: Programme | None = None,
    phase: Phase = Phase.RUNNING,
) -> History[ChampionshipState]:
    _refuse_taken_name(club, name)
    slug = Slugs(Championship).take(name)
    history = CHAMPIONSHIP.new().add(
        stream.create(club=club, slug=slug, name=name, rule=rule or TableRule(), about=about)
    )
    flow = Flow(PlayedChampionship(history.state, {}))
    # An import may be founding the club in this same command.
    zone = Club.objects.filter(id=club).values_list("time_zone", flat=True).first() or "UTC"
    programme = checked_times(programme or Programme(time_zone=""), zone)
    history.add(deciding.set_programme(flow, programme))
    return history.add(deciding.set_phase(flow, phase))


@as_input("club", "name", "about", "rule", "phase")
@operation
def create_championship(
    writer: Writer,
    *,
    club: Annotated[str, IdOf(Club)],
    name: Annotated[Name, Label("Championship name")],
    rule: Omittable[TableRule] = None,
    about: Annotated[Text, Label("About it", "This is public.")] = "",
    programme: Programme | None = None,
    phase: Annotated[
        Phase, "At first running, or draft if from a preset or a copy."
    ] = Phase.RUNNING,
) -> str:
    writer.lock(register=True)
    require(writer.caller, Duty.ORGANIZE, club)
    writer.load(CLUB, club)
    championship = new_championship(
        club=club, name=name, rule=rule, about=about, programme=programme, phase=phase
    )
    writer.save(championship)
    return championship.id


@as_input("phase", "programme", "name", "about", "rule", "readdress")
@operation
def edit_championship(
    writer: Writer,
    *,
    championship: str,
    name: Omittable[Name] = None,
    about: Omittable[Blankable[Text]] = None,
    rule: Annotated[Omittable[TableRule], "Replaces the whole rule."] = None,
    programme: Programme | None = None,
    phase: Omittable[Phase] = None,
    readdress: Annotated[
        bool, "Give it and its duels addresses that fit its name. The old ones go on working."
    ] = False,
    version: int | None = None,
) -> str:
    address = NewAddress(writer, championship, name) if readdress else None
    also = address.streams if address else ()
    locked = LockedChampionship(writer, championship, version=version, also=also)
    state = locked.history.state
    if name is not None and name_key(name) != name_key(state.name):
        _refuse_taken_name(state.club, name)
    writer.save(locked.history.add(stream.describe(state, name=name, about=about)))
    if address:
        address.give_to(locked.history)
    if rule is not None:
        locked.add(stream.restate(state, rule))
    if programme is not None:
        locked.set_programme(programme)
    if phase and phase is not state.phase:
        locked.add(deciding.set_phase(locked.flow, phase))
    return championship


def _refuse_taken_name(club: str, name: str) -> None:
    """Imports and commands find a championship by its name."""
    if is_taken(Championship.objects.filter(club=club), name):
        raise Refused("The club already has a championship of that name. Add the year?", "name")
