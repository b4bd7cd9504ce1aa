"""Decides a whole sheet with no lock held."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from duellists.clubs.operations import new_club
from duellists.clubs.projection import CLUB
from duellists.clubs.roles import require
from duellists.models.aliases import Aliases
from duellists.models.clubs import Club, Duty
from duellists.models.naming import called
from duellists.models.roster import Duellist
from duellists.models.tombstones import removed_among
from duellists.roster.hiding import NameBlanker
from duellists.roster.name_book import NameBook
from duellists.roster.projection import DUELLIST
from eventlog import counters, store
from eventlog.chain import sha256
from eventlog.errors import NotFound
from eventlog.operations import Caller
from eventlog.progress import Progress, unwatched
from eventlog.streams import History
from rules_engine.championship import stream
from rules_engine.championship.played import PlayedChampionship, conditions_in
from rules_engine.championship.programmes.presets import parts_of
from rules_engine.championship.stream import ChampionshipState
from rules_engine.championship.tables.rule import TableRule, in_words
from rules_engine.core.figures import plain
from rules_engine.core.text import clean_name, is_printable
from rules_engine.duel.scale import Scale
from tournaments.championships.operations import new_championship
from tournaments.duels.scales.library import find_scale
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.imports.comparing import decide_duels
from tournaments.imports.downloads.duel_ids import is_from_another_site
from tournaments.imports.downloads.unpacking import Destination
from tournaments.imports.gaps import ask_about_gaps
from tournaments.imports.names import settle_names
from tournaments.imports.preview import ImportPreview, Ranked
from tournaments.imports.samples import add_rows_as_read
from tournaments.imports.sheets.duels import Sheet
from tournaments.imports.slips import slips_in_duels
from tournaments.imports.suggested_rule import ask_about_leader, fitted_rule
from tournaments.imports.totals import decide_totals
from tournaments.results.models.championships import Championship
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.loading import current_duels


@dataclass(frozen=True)
class DestinationNames:
    """Where a sheet goes. Each is a name, slug or id, and is made if there is none such."""

    club: str
    championship: str
    rule: TableRule | None = None
    scale: Scale | None = None


@dataclass
class Plan:
    """Good for as long as the register is at `register` and the histories are current."""

    register: int
    club: str
    championship: History[ChampionshipState]
    histories: list[History[Any]]
    preview: ImportPreview
    # The id of the import's record, once it has been carried out and has changed something.
    recorded_as: str = ""


def plan_import(
    caller: Caller, target: DestinationNames, sheet: Sheet, progress: Progress = unwatched
) -> Plan:
    register = counters.read(counters.REGISTER)
    # A job names these by id, which must not be taken for the name of a new one.
    if removed_among(filter(is_printable, [target.club, target.championship])):
        raise NotFound("That club or championship has been removed. Restore it first.")
    preview = ImportPreview(notes=list(sheet.notes), rows=sheet.rows, layout=sheet.layout)
    histories: list[History[Any]] = []
    if host := called(Club.objects.all(), target.club):
        require(caller, Duty.ORGANIZE, host.id)
        club, preview.club = host.id, host.name
        histories.append(store.load(CLUB, club))
    else:
        histories.append(new_club(caller, name=clean_name(target.club, "club")))
        club, preview.club, preview.creates_club = histories[0].id, histories[0].state.name, True
    championship = _championship(club, target, sheet, preview)
    decider = SheetDecider(club, championship)
    decider.name_book.slugs_are_foreign = is_from_another_site(sheet)
    preview.notes += settle_names(decider.name_book, sheet)
    # Duels are matched by who is in them, so the names come first.
    sheet.interview.require_answers()
    if sheet.totals:
        histories += decide_totals(decider.name_book, sheet, preview)
    else:
        ask_about_gaps(championship.id, championship.state.rule, sheet)
        scales = cache(partial(find_scale, club=club, given=target.scale))
        takes_rule = preview.creates_championship and target.rule is None
        destination = Destination(caller, histories[0], championship, takes_rule)
        decide_duels(decider, destination, sheet, scales, preview, progress)
        histories.append(championship)
    sheet.interview.require_answers()
    histories += [*decider.finish(), *decider.name_book.respelt]
    changed = [history for history in histories if history.pending]
    duels = [history.state for history in changed if history.kind is DUEL]
    preview.notes += slips_in_duels(championship.id, duels, decider.name_book.names)
    _describe(preview, sheet, decider.name_book, changed)
    plan = Plan(register, club, championship, changed, preview.blanked(NameBlanker.in_club(club)))
    if (
        sheet.own_table.leaders
        and preview.new_duels == len(sheet.duels)
        and not preview.absent_duels
    ):
        ask_about_leader(sheet, table_after(plan))
        sheet.interview.require_answers()
    return plan


def _describe(
    preview: ImportPreview, sheet: Sheet, name_book: NameBook, changed: list[History[Any]]
) -> None:
    preview.new_duellists = [newcomer.state.name for newcomer in name_book.newcomers]
    overwritten = [(history.stream, history.version) for history in changed if history.version]
    preview.overwrites = sha256(repr(overwritten).encode())
    add_rows_as_read(sheet, preview)


def _championship(
    club: str, target: DestinationNames, sheet: Sheet, preview: ImportPreview
) -> History[ChampionshipState]:
    given, programme = (None, None) if target.rule is None else parts_of(target.rule)
    if found := called(Championship.objects.filter(club=club), target.championship):
        history = store.load(CHAMPIONSHIP, found.id)
        rule = fitted_rule(given or history.state.rule, sheet, is_stated=True)
        if not sheet.totals:
            history.add(stream.restate(history.state, rule))
        preview.restates_rule = bool(history.pending)
    else:
        name = clean_name(target.championship, "championship")
        rule = fitted_rule(given or TableRule(), sheet, is_stated=given is not None)
        history = new_championship(club=club, name=name, rule=rule, programme=programme)
        preview.creates_championship = not sheet.totals
    preview.championship, preview.rule = history.state.name, in_words(history.state.rule)
    return history


def table_after(plan: Plan) -> list[Ranked]:
    """The championship's standings as they would be, by the rules that will rank it."""
    state = plan.championship.state
    played = PlayedChampionship(state, current_duels(plan.championship.id), Aliases().survivors())
    # Another rule can give a stored duel another winner.
    restated = store.load_many(DUEL, played.duels if plan.championship.pending else ()).values()
    changed = (history for history in plan.histories if history.kind is DUEL)
    duels = {history.id: history.state for history in (*restated, *changed)}
    planned = next((history for history in plan.histories if history.kind is CLUB), None)
    club = (planned or store.load(CLUB, plan.club)).state
    rows = (
        played.restated(state, duels, conditions_in(state, club, played.aliases)).table().duellists
    )
    names = {h.id: h.state.name for h in plan.histories if h.kind is DUELLIST and not h.version}
    stored = Duellist.objects.in_bulk({row.who for row in rows} - names.keys())
    names |= {id: duellist.name for id, duellist in stored.items()}
    return [
        Ranked(row.rank, names[row.who], plain(row.points), sum(r.fought for r in row.results))
        for row in rows
    ]
