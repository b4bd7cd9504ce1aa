"""Each duel in a file is recorded, corrected or left as it is."""

from collections.abc import Callable

from msgspec.structs import replace

from eventlog import store
from eventlog.progress import Progress, track
from eventlog.streams import History
from rules_engine.championships import ChampionshipState
from rules_engine.duels import DuelState, Heading
from rules_engine.errors import Refused
from rules_engine.rounds import round_label
from rules_engine.scales.scale import Scale
from tournaments.duels.changes import heading_changes, sheet_changes
from tournaments.duels.clerk import Clerk
from tournaments.duels.projection import DUEL
from tournaments.imports.matching import match_duels
from tournaments.imports.plays import record_played, require_same
from tournaments.imports.preview import Correction, Preview
from tournaments.sheets.duels import Sheet, SheetDuel

_MOST_SPELT_OUT = 100


def decide_duels(
    clerk: Clerk,
    championship: History[ChampionshipState],
    sheet: Sheet,
    scales: Callable[[str], Scale],
    preview: Preview,
    progress: Progress,
) -> None:
    findings = sheet.findings()
    matches = match_duels(championship.id, sheet.duels)
    stored = store.load_many(DUEL, filter(None, matches))
    pairs = zip(sheet.duels, matches, strict=True)
    for duel, id in track(pairs, "Comparing with the record", len(matches), progress):
        try:
            if id and duel.plays:
                require_same(clerk, stored[id], duel)
                preview.unchanged_duels += 1
            elif id:
                _correct(clerk, stored[id], duel, preview)
            elif duel.plays:
                record_played(clerk, duel, scales(duel.scale))
            else:
                clerk.record(duel.heading, duel.lines)
            preview.new_duels += not id
        except Refused as refusal:
            duel.report(refusal, findings)
    findings.raise_problems()


def _correct(clerk: Clerk, history: History[DuelState], duel: SheetDuel, preview: Preview) -> None:
    old_heading, old_lines = history.state.heading, history.state.lines
    if clerk.correct_from_file(history, _updated(old_heading, duel), duel.lines):
        preview.notes.append(f"“{old_heading.name}” keeps the corrections made to it by hand.")
    if not history.pending:
        preview.unchanged_duels += 1
        return
    preview.corrected_duels += 1
    if len(preview.corrections) < _MOST_SPELT_OUT:
        changes = heading_changes(old_heading, history.state.heading)
        changes += sheet_changes(old_lines, history.state.lines, clerk.roll.names)
        preview.corrections.append(Correction(old_heading.name, changes))


def _updated(heading: Heading, duel: SheetDuel) -> Heading:
    """The stored name and round stay, and so does anything that the sheet does not give."""
    return replace(
        heading,
        round=heading.round or round_label(duel.round),
        played_on=duel.played_on or heading.played_on,
        kind=duel.kind or heading.kind,
        division=duel.division or heading.division,
        arena=duel.arena or heading.arena,
    )
