"""A duel as it stood after any one of its events."""

from typing import Annotated, TypedDict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from msgspec.structs import asdict, replace

from duellists.clubs.roles import may
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from eventlog import store
from eventlog.errors import NotFound
from eventlog.models import StoredEvent
from eventlog.operations import Caller
from eventlog.streams import Entry, History
from rules_engine.core.declaring import Called, as_answer
from rules_engine.core.figures import plain
from rules_engine.duel import stream
from rules_engine.duel.arena import events
from rules_engine.duel.docket.filed import FiledRuling, RulingUndone
from rules_engine.duel.results import Result, as_it_stands
from rules_engine.duel.scoring import events as scoring
from rules_engine.duel.stream import DuelState
from rules_engine.duel.variants.ruleset import RulesetChosen
from tournaments.duels.quiet_corrections import as_corrected
from tournaments.duels.scoring.answers import ShownSlot
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.conditions import replayed_conditions
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.strikes import Strikes
from website.kit.caching import public_page
from website.kit.callers import caller_of
from website.kit.duel_versions import duel_version
from website.watching.audience import spectator

HAPPENED = {
    stream.DuelOpened: "The duel is opened.",
    stream.HeadingCorrected: "Its heading is corrected.",
    stream.SheetRecorded: "The sheet is recorded.",
    stream.SheetCorrected: "The sheet is corrected.",
    RulingUndone: "A ruling goes, with the import that brought it.",
    stream.DuelMoved: "The duel is moved.",
    stream.DuelReaddressed: "The duel gets a new address.",
    stream.DuelRemoved: "The duel is removed.",
    stream.DuelRestored: "The duel is restored.",
    RulesetChosen: "A ruleset is chosen.",
    scoring.ScoringBegan: "Scoring begins.",
    scoring.ScaleRestated: "The scale is restated.",
    scoring.SwitchesSet: "Its settings are changed.",
    scoring.ClockSet: "The clock is set.",
    scoring.PlayUndone: "A play is undone.",
    scoring.DuelClosed: "The duel ends.",
    # Anyone can read these, so they say nothing of a design.
    events.StageSet: "The arena is set up.",
    events.VehicleFielded: "A vehicle is fielded.",
    events.ActionPending: "An action waits on the dice.",
    events.ActionTaken: "An action is resolved.",
    events.DepthDropped: "The duel drops to the plays depth.",
}
_LATEST_PLAYS = 12


@as_answer("duellist", "name", "printed_score")
class StepLine(Result, frozen=True, kw_only=True):
    """A result whose `duellist` is a slug."""

    name: str

    @property
    def printed_score(self) -> Annotated[str | None, Called("score")]:
        return None if self.score is None else plain(self.score)


@as_answer(
    "version",
    "versions",
    "position",
    "recorded_at",
    "happened",
    "corrected",
    "void",
    "struck_by",
    "lines",
)
class Step(TypedDict):
    version: int
    versions: int
    position: Annotated[int, "In the log, as a table's `as_of` takes it."]
    recorded_at: str
    happened: str
    corrected: Annotated[bool, "It is shown without slips that were mended later."]
    void: bool
    struck_by: Annotated[
        list[int], "The championship's rulings that strike a line. At the last step, as of now."
    ]
    lines: list[StepLine]
    # The latest plays, and how many there are in all.
    entries: list[ShownSlot]
    plays: int


@public_page(duel_version, spectator)
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    duel = get_object_or_404(Duel.objects.select_related("championship"), slug=slug)
    if (version := request.GET.get("version")) and not (version.isdecimal() and len(version) < 10):
        raise Http404
    step = step_of(caller_of(request), duel, int(version) if version else None)
    has = {
        "score": any(line.score is not None for line in step["lines"]),
        "kills": any(line.kills is not None for line in step["lines"]),
    }
    # Halfway through a command, such as a move, is a table that the site never had.
    moment = store.command_around(step["position"])[1]
    context = {"duel": duel, "uses_htmx": True, "has": has, "moment": moment, **step}
    return render(request, "watching/replay.html", context)


def step_of(caller: Caller, duel: Duel, version: int | None = None) -> Step:
    versions = store.version(DUEL, duel.id)
    version = versions if version is None else version
    if not 1 <= version <= versions:
        raise NotFound(f"This duel has steps 1 to {versions}.")
    event = StoredEvent.objects.get(stream=DUEL.stream(duel.id), version=version)
    history = store.load(DUEL, duel.id, event.position)
    as_it_stood = version == versions or may(caller, Duty.SCORE, duel.club_id)
    corrected = None if as_it_stood else as_corrected(history)
    history, happened = corrected or history, history.entries[-1]
    view = DuelView(history) if history.state.played else None
    slots = view.played.timeline() if view else []
    entries = view.timeline(reversed(slots[-_LATEST_PLAYS:])) if view else []
    # A strike is no step of the duel's, so the last step has to take in those made since.
    as_of = None if version == versions else event.position
    strikes = Strikes.of(history.state.championship, as_of).on(history.state)
    return {
        "version": version,
        "versions": versions,
        "position": event.position,
        "recorded_at": event.recorded_at,
        "happened": _happened(happened, version, entries),
        "corrected": corrected is not None,
        "void": history.state.docket.voided_by() is not None,
        "lines": result_lines(history, as_of),
        "struck_by": [ruling.number for ruling in strikes],
        "entries": entries,
        "plays": len(slots),
    }


def _happened(entry: Entry, version: int, latest: list[ShownSlot]) -> str:
    if isinstance(event := entry.event, FiledRuling):
        row = Ruling.listed().filter(number=event.number, position=entry.position)
        undone = "An import brings a ruling, and is later undone."
        return next((f"Ruling {one.number}: {one.decision}." for one in row), undone)
    if not isinstance(event, scoring.PlayRecorded):
        return HAPPENED[type(event)]
    own = (slot["text"] for slot in latest if slot["entry"] == version)
    return next(own, "A play is recorded, which was later undone.")


def result_lines(history: History[DuelState], as_of: int | None = None) -> list[StepLine]:
    duel = history.state
    results = as_it_stands(
        history.id, duel, replayed_conditions(duel.club, duel.championship, as_of)
    )
    known = Duellist.with_removed([result.duellist for result in results])
    return [
        StepLine(
            **asdict(replace(result, duellist=known[result.duellist].slug)),
            name=known[result.duellist].name,
        )
        for result in results
    ]
