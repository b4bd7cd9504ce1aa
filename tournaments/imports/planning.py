"""Decides a whole sheet with no lock held."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Any

from msgspec.structs import asdict

from duellists.clubs.models import Club
from duellists.clubs.operations import new_club
from duellists.clubs.roles import Duty, require
from duellists.naming import called
from duellists.roster.models import HiddenName
from duellists.roster.veil import Veil
from eventlog import counters, store
from eventlog.chain import sha256
from eventlog.operations import Caller
from eventlog.progress import Progress, unwatched
from eventlog.streams import History
from rules_engine import championships
from rules_engine.championships import ChampionshipState
from rules_engine.plays.play import Play
from rules_engine.programmes.presets import parts_of
from rules_engine.scales.scale import Scale
from rules_engine.sheets import SheetLine
from rules_engine.tables.rule import TableRule
from rules_engine.text import clean_name
from tournaments.championships.models import Championship
from tournaments.championships.operations import new_championship
from tournaments.championships.projection import CHAMPIONSHIP
from tournaments.duels.clerk import Clerk
from tournaments.imports.comparing import decide_duels
from tournaments.imports.preview import Preview
from tournaments.scales.library import find_scale
from tournaments.sheets.duels import Sheet, SheetDuel
from tournaments.sheets.lines import written_facts

_MOST_SPELT_OUT = 100
_SAMPLE_ROWS = 10


@dataclass(frozen=True)
class Target:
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
    preview: Preview


def plan_import(
    caller: Caller, target: Target, sheet: Sheet, progress: Progress = unwatched
) -> Plan:
    register = counters.read(counters.REGISTER)
    preview = Preview(notes=list(sheet.notes), rows=sheet.rows)
    histories: list[History[Any]] = []
    if host := called(Club.objects.all(), target.club):
        require(caller, Duty.ORGANIZE, host.id)
        club, preview.club = host.id, host.name
    else:
        histories.append(new_club(caller, name=clean_name(target.club, "club")))
        club, preview.club, preview.creates_club = histories[0].id, histories[0].state.name, True
    championship = _championship(club, target, preview)
    clerk = Clerk(club, championship)
    scales = cache(partial(find_scale, club=club, given=target.scale))
    decide_duels(clerk, championship, sheet, scales, preview, progress)
    sheet.interview.require_answers()
    histories += [championship, *clerk.finish()]
    preview.new_duellists = [newcomer.state.name for newcomer in clerk.roll.newcomers]
    preview.notes += [
        f"“{name}” is new, and is not the same duellist as “{other}”."
        for name, other in clerk.roll.near_misses()[:_MOST_SPELT_OUT]
    ]
    changed = [(h.stream, h.version) for h in histories if h.version and h.pending]
    preview.overwrites = sha256(repr(changed).encode())
    _sample(sheet, preview)
    hidden = clerk.roll.names.keys() & HiddenName.objects.values_list("pk", flat=True)
    preview = preview.veiled(Veil.in_club(club, *hidden))
    return Plan(register, club, championship, [h for h in histories if h.pending], preview)


def _championship(club: str, target: Target, preview: Preview) -> History[ChampionshipState]:
    rule, programme = (None, None) if target.rule is None else parts_of(target.rule)
    if found := called(Championship.objects.filter(club=club), target.championship):
        history = store.load(CHAMPIONSHIP, found.id)
        if rule is not None:
            history.add(championships.restate(history.state, rule))
        preview.restates_rule = bool(history.pending)
    else:
        name = clean_name(target.championship, "championship")
        history = new_championship(club=club, name=name, rule=rule, programme=programme)
        preview.creates_championship = True
    preview.championship = history.state.name
    return history


def _sample(sheet: Sheet, preview: Preview) -> None:
    positions = sheet.header.positions
    columns = [
        column for column in sorted(positions, key=positions.__getitem__) if column != "ruling"
    ]
    preview.columns = {column: sheet.header.heading(column) or column for column in columns}
    rows: Iterator[tuple[SheetDuel, SheetLine | Play]] = (
        (duel, row) for duel in sheet.duels for row in duel.lines or duel.plays
    )
    for duel, row in islice(rows, _SAMPLE_ROWS):
        read: dict[str, Any] = {"duellist": row.duellist, "scale": duel.scale}
        if isinstance(row, Play):
            read |= asdict(row) | {"play": row.kind, "shared_with": " & ".join(row.shared_with)}
        else:
            read |= written_facts(row)
            if "status" not in columns and row.status:
                read["place"] = f"{row.place or ''} {row.status}".strip()
        read |= {"duel": duel.name, "round": duel.round, "kind": duel.heading.kind}
        read |= {"division": duel.division, "arena": duel.arena}
        read["date"] = duel.played_on and f"{duel.played_on.day} {duel.played_on:%b %Y}"
        preview.sample.append(["" if read[c] is None else str(read[c]) for c in columns])
