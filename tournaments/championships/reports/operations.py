"""In the lines given to these, `duellist` is a name as written on a sheet: see `NameBook`."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace

from duellists.clubs.roles import require
from duellists.models.claims import acts_for, played_by
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from duellists.roster.hiding import NameBlanker
from eventlog import store
from eventlog.errors import Forbidden, NotFound
from eventlog.operations import Caller, Writer, operation
from eventlog.streams import History
from rules_engine.championship import stream
from rules_engine.championship.stream import ChampionshipState
from rules_engine.core import limits
from rules_engine.core.declaring import Label, Text, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key
from rules_engine.core.text import clean_text, name_key
from rules_engine.duel import stream as duels
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tournaments.championships.reports.models import (
    CONFIRMED,
    DECLINED,
    WAITING,
    WITHDRAWN,
    Report,
    ReportedSheet,
)
from tournaments.duels.operations import record_duel, refuse_taken_name
from tournaments.duels.repeats import UNASKED, RepeatAnswer
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL

NO_CLAIM = "Only a player with an approved claim on a duellist can report a result."


@operation
def submit_report(
    writer: Writer,
    *,
    championship: str,
    heading: Heading,
    lines: Sequence[SheetLine],
    note: str = "",
) -> str:
    """The sheet is decided as it would be recorded, but no event is saved."""
    # The register also keeps an account's simultaneous reports within their limit.
    writer.lock(shared=[CHAMPIONSHIP.stream(championship)], register=True)
    history, account = writer.load(CHAMPIONSHIP, championship), writer.caller.id
    if not (own := set(acts_for(account).values_list("id", flat=True))):
        raise Forbidden(NO_CLAIM)
    stream.require_public(history.state)
    stream.require_unfrozen(history.state)
    _require_date(heading)
    decider = SheetDecider(history.state.club, history)
    heading = decider.heading(heading)
    refuse_taken_name(championship, heading)
    _require_unreported(writer.caller, history, heading)
    _require_room(writer.caller)
    if any(decider.name_book.unmasks(line.duellist) for line in lines):
        raise Refused("A name here cannot be used. Choose from those suggested.", "sheet")
    duel = decider.record(heading, lines).state
    decider.finish()
    if not (duellist := next((who for who in duel.entrants if who in own), None)):
        raise Refused(_not_on_sheet(account, decider), "sheet")
    newcomers = {newcomer.id: newcomer.state.name for newcomer in decider.name_book.newcomers}
    return Report.objects.create(
        club=history.state.club,
        championship=championship,
        account=account,
        duellist=duellist,
        sheet_json=msgspec.json.encode(ReportedSheet(duel.heading, duel.lines, newcomers)).decode(),
        note=clean_text(note, "note", required=False),
    ).id


@operation
def confirm_report(
    writer: Writer,
    *,
    report: str,
    heading: Heading | None = None,
    lines: Sequence[SheetLine] | None = None,
    repeat: RepeatAnswer = UNASKED,
) -> str:
    """Record the duel. A `heading` or `lines` replace those that were reported."""
    row = _locked(writer.caller, report)
    require(writer.caller, Duty.ORGANIZE, row.club)
    _require_waiting(row)
    # What the organizer was shown, and so sends back, has hidden names blanked.
    restored, reported = NameBlanker.in_club(row.club).restored, as_written(row.sheet)
    heading = restored(heading or row.sheet.heading, row.sheet.heading)
    _require_date(heading)
    # It joins this transaction, whose receipt already stands for the caller's key.
    duel = record_duel(
        Caller(writer.caller.id, writer.caller.is_administrator),
        club=row.club,
        championship=row.championship,
        heading=heading,
        lines=reported if lines is None else [restored(line, *reported) for line in lines],
        repeat=repeat,
    )
    return _answer(row, CONFIRMED, duel=duel, amended=_differs(row.sheet, duel))


@as_input("reason")
@operation
def decline_report(
    writer: Writer,
    *,
    report: str,
    reason: Annotated[Text, Label("Reason", "The player sees this. It is not public.")],
) -> str:
    row = _locked(writer.caller, report)
    require(writer.caller, Duty.ORGANIZE, row.club)
    _require_waiting(row)
    return _answer(row, DECLINED, reason=clean_text(reason, "reason"))


@operation
def withdraw_report(writer: Writer, *, report: str) -> str:
    row = _locked(writer.caller, report)
    if row.account != writer.caller.id:
        raise Forbidden("Only the player who sent a report can take it back.")
    if row.status == WITHDRAWN:
        return report
    _require_waiting(row)
    return _answer(row, WITHDRAWN)


def _locked(caller: Caller, report: str) -> Report:
    """This lock comes before the register. Nothing that holds the register asks for it."""
    if row := Report.seen_by(caller).select_for_update().filter(id=report).first():
        return row
    raise NotFound("There is no such report.")


def _answer(report: Report, status: str, **outcome: Any) -> str:
    Report.objects.filter(id=report.id).update(status=status, answered_at=timezone.now(), **outcome)
    return report.id


def _require_waiting(report: Report) -> None:
    if not report.is_waiting:
        raise Refused(f"This report has already been {report.status}.")


def _require_date(heading: Heading) -> None:
    if not heading.played_on:
        raise Refused("A report needs the date on which the duel was played.", "date")


def _waiting(caller: Caller) -> QuerySet[Report]:
    return Report.seen_by(caller).filter(account=caller.id, status=WAITING)


def _require_unreported(
    caller: Caller, championship: History[ChampionshipState], heading: Heading
) -> None:
    identity = duels.identity(duels.clean_heading(heading))
    fixed = round_key(heading.round) in championship.state.proceedings.fixed_rounds()
    for report in _waiting(caller).filter(championship=championship.id):
        same_day = not duels.on_other_days(report.sheet.heading, heading)
        if duels.identity(report.sheet.heading) == identity and (fixed or same_day):
            message = "You have already reported this duel. Take that report back first."
            raise Refused(message, "duel")


def _require_room(caller: Caller) -> None:
    if _waiting(caller).count() >= limits.WAITING_REPORTS:
        raise Refused(
            f"You have {limits.WAITING_REPORTS} reports waiting, which is the limit. "
            "Take one back, or wait for an organizer."
        )


def _not_on_sheet(account: str, decider: SheetDecider) -> str:
    spellings = " or ".join(f"“{decider.name_book.written(own)}”" for own in played_by(account)[:5])
    return f"You can report only a duel that you were in. Put {spellings} on the sheet."


def as_written(sheet: ReportedSheet) -> list[SheetLine]:
    known = Duellist.objects.filter(id__in=[line.duellist for line in sheet.lines])
    names = sheet.newcomers | {duellist.id: f"[{duellist.slug}]" for duellist in known}
    return [replace(line, duellist=names.get(line.duellist, "")) for line in sheet.lines]


def _differs(sheet: ReportedSheet, duel: str) -> bool:
    """A newcomer has a new id in the duel, and so is compared by name."""
    recorded = store.load(DUEL, duel).state
    reported = {name_key(name): id for id, name in sheet.newcomers.items()}
    known = {line.duellist for line in sheet.lines}
    others = Duellist.objects.filter(id__in=set(recorded.entrants) - known)
    ids = {other.id: reported.get(name_key(other.name), other.id) for other in others}
    lines = {replace(e, duellist=ids.get(e.duellist, e.duellist)) for e in recorded.lines}
    return (recorded.heading, lines) != (sheet.heading, set(sheet.lines))
