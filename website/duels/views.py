from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from duellists.clubs.roles import duties, may
from duellists.models.clubs import Club, Duty
from duellists.models.roster import Duellist
from eventlog import lanes, store
from eventlog.operations import Caller
from eventlog.streams import History
from rules_engine.championship.tables.earnings import Occasion, earnings
from rules_engine.duel import stream
from rules_engine.duel.results import as_it_stands, finishing_places
from rules_engine.duel.sheets import TALLIES, SheetLine, Status
from tournaments.championships.entries.listing import name_book_of
from tournaments.duels import operations
from tournaments.duels.correction_words import heading_changes, sheet_changes
from tournaments.duels.quiet_corrections import require_uncorrected
from tournaments.duels.slips import slips_in_correction, slips_in_sheet
from tournaments.duels.undone import standing_entries
from tournaments.imports.downloads.writing import duel_table
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL, conditions_of
from tournaments.results.projections.strikes import rulings_on
from tournaments.rulings.protests.operations import protesters
from website.duels.forms import SheetForm, initial_of, repeat_answer
from website.duels.names import checked_lines
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.chosen_table import asked_for
from website.kit.downloads import download
from website.kit.duel_versions import duel_version
from website.kit.forms import PlainForm, form_page, version_field
from website.kit.slips import ask_about_slips
from website.programmes.starting import heat_to_start
from website.watching.audience import spectator
from website.watching.duel_page import played_duel


@public_page(duel_version, spectator)
def duel(request: HttpRequest, slug: str) -> HttpResponse:
    row = get_object_or_404(Duel.objects.select_related("club", "championship"), slug=slug)
    if row.scale_name:
        return played_duel(request, row)
    history = store.load(DUEL, row.id)
    results = as_it_stands(row.id, history.state, conditions_of(history.state))
    rule = row.championship.rule if row.championship and not row.voided_by else None
    worth = (
        earnings(rule, results, Occasion(row.round, row.name)) if rule else [None] * len(results)
    )
    ever = {
        line.duellist for entry in history.entries for line in getattr(entry.event, "lines", ())
    }
    duellists = Duellist.with_removed(ever)
    facts = ("team", "score", *TALLIES, "died")
    context = {
        "duel": row,
        "lines": [(r, duellists[r.duellist], w) for r, w in zip(results, worth, strict=True)],
        "has": {fact: any(getattr(r, fact) not in (None, "") for r in results) for fact in facts},
        "recorded_at": history.entries[0].recorded_at,
        "corrections": list(_corrections(history, {id: d.name for id, d in duellists.items()})),
        "rulings": rulings_on(history),
        "counts": rule is not None,
        "may_protest": protesters(caller_of(request).id, history.state).exists(),
        "may": duties(caller_of(request), row.club_id),
    }
    return render(request, "duels/duel.html", context)


def _corrections(history: History[Any], names: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    state = stream.DuelState()
    for entry in standing_entries(history):
        event, recorded_at = entry.event, entry.recorded_at
        if isinstance(event, stream.HeadingCorrected):
            yield recorded_at, heading_changes(state.heading, event.heading)
        elif isinstance(event, stream.SheetCorrected):
            yield recorded_at, sheet_changes(state.lines, event.lines, names)
        stream.evolve(state, event)


@public_page(duel_version, spectator)
def duel_download(request: HttpRequest, slug: str, format: str) -> HttpResponse:
    lanes.take()
    row = get_object_or_404(Duel, slug=slug)
    as_of = asked_for(request).as_of
    table = duel_table(row, as_of)
    if as_of is not None and not may(caller_of(request), Duty.SCORE, row.club_id):
        require_uncorrected([row.id], since=as_of)
    return download(table, format)


@signed_in
def new_duel(request: HttpRequest, slug: str, within: type[Club | Championship]) -> HttpResponse:
    parent: Any = permitted(request, Duty.SCORE, within, slug)
    club, championship = (parent.id, None) if within is Club else (parent.club_id, parent.id)

    start = heat_to_start(request, parent)

    def record(caller: Caller, data: dict[str, Any]) -> Duel | str:
        del data["version"]
        ask_about_slips(request, slips_in_sheet(championship, data["heading"], data["lines"]))
        data["lines"] = checked_lines(request, club, championship, data["lines"])
        data["repeat"] = repeat_answer(request)
        id = operations.record_duel(caller, club=club, championship=championship, **data)
        _warn_if_unplaced(request, data["lines"])
        return start.back or Duel.objects.get(id=id)

    return form_page(
        request,
        SheetForm,
        record,
        initial=start.sheet,
        template="duels/sheet.html",
        title="Record a duel",
        up=parent,
        spellings=name_book_of(club, championship).spellings(),
    )


@signed_in
def correct_duel(request: HttpRequest, slug: str) -> HttpResponse:
    row = permitted(request, Duty.ORGANIZE, Duel, slug)
    if row.scale_name:
        return redirect("duel_settings", slug)
    history, name_book = store.load(DUEL, row.id), name_book_of(row.club_id, row.championship_id)

    def correct(caller: Caller, data: dict[str, Any]) -> Duel:
        ask_about_slips(request, slips_in_correction(row, data["heading"], data["lines"]))
        data["lines"] = checked_lines(request, row.club_id, row.championship_id, data["lines"])
        operations.correct_duel(caller, duel=row.id, **data)
        _warn_if_unplaced(request, data["lines"])
        return row

    return form_page(
        request,
        SheetForm,
        correct,
        initial=initial_of(history.state, history.version, name_book),
        template="duels/sheet.html",
        title="Correct the sheet",
        up=row,
        duel=row,
        spellings=name_book.spellings(),
    )


def _warn_if_unplaced(request: HttpRequest, lines: Sequence[SheetLine]) -> None:
    """A heat's form comes with its names filled in, so it is easily sent with nothing else."""
    if not finishing_places(lines) and any(line.status is Status.FOUGHT for line in lines):
        messages.warning(
            request,
            "That sheet has no places or scores, so nobody won. "
            "An organizer can add them with Correct, on the duel's page.",
        )


class RemovalForm(PlainForm):
    version = version_field()


@signed_in
def remove_duel(request: HttpRequest, slug: str) -> HttpResponse:
    row = permitted(request, Duty.ORGANIZE, Duel, slug)

    def remove(caller: Caller, data: dict[str, Any]) -> Championship | Club:
        operations.remove_duel(caller, slug=slug, **data)
        messages.success(request, f"{row.name} is removed.")
        return row.championship or row.club

    return form_page(
        request,
        RemovalForm,
        remove,
        initial={"version": store.version(DUEL, row.id)},
        title="Remove this duel?",
        lead="For a duel entered by mistake. It leaves every table and career. You can restore "
        "it from your club's Removed page.",
        submit="Remove duel",
        up=row,
    )
