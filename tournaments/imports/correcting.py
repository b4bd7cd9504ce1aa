"""Corrects a stored duel from a file, without undoing what was corrected on the site."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventlog.streams import History
from rules_engine.core.errors import Invalid, Refused
from rules_engine.core.rounds import round_label
from rules_engine.duel.deciding.corrections import Copy, Merge, as_last_filed
from rules_engine.duel.sheets import REPORTED, SheetLine, Status, sheet_problems
from rules_engine.duel.stream import DuelState, Heading, clean_heading
from tournaments.duels.correction_words import heading_changes, sheet_changes
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.duels.titles import title
from tournaments.imports.downloads.edits import Edit
from tournaments.imports.matching.asking import question_key
from tournaments.imports.matching.matcher import Match
from tournaments.imports.matching.summaries import some_of
from tournaments.imports.preview import MOST_SPELT_OUT, Correction, ImportPreview
from tournaments.imports.sheets.duels import SheetDuel
from tournaments.imports.sheets.questions import Interview

_MOST_CHANGES_QUOTED = 6
# Many a file lacks these, and one that does is not saying that they are gone.
_EXTRAS = (*REPORTED, "mobility_kills", "firepower_kills")


class Corrector:
    def __init__(
        self, decider: SheetDecider, interview: Interview, preview: ImportPreview, closed: bool
    ) -> None:
        self._decider, self._interview, self._preview = decider, interview, preview
        self._closed = closed
        self._kept: list[str] = []

    def from_download(self, edit: Edit) -> None:
        stored = Copy.of(edit.history.state)
        merge = Merge([edit.downloaded, edit.imported], edit.filed, stored)
        merged = merge.result()
        if merge.clashes:
            site_wins = Merge(merge.bases, edit.filed, stored, file_wins=False).result()
            if self._ask_which(stored.heading, site_wins, merged) != "file":
                merged = site_wins
        undone = _with_cells_put_back(edit, merged)
        if _differ(merged, undone) and self._ask_to_undo(stored.heading, merged, undone) == "file":
            merged = undone
        self._correct(edit.history, edit.filed, merged, edit.version)

    def from_sheet(self, match: Match, history: History[DuelState]) -> None:
        """With no version to go by, whatever differs from the last file is the file's change."""
        duel, stored = match.filed.duel, Copy.of(history.state)
        base = as_last_filed([entry.event for entry in history.entries])
        if history.state.played:
            base = base._replace(lines=stored.lines)
        entrants = [*history.state.entrants, *base.by_duellist()]
        lines = self._decider.identified(duel.lines, entrants, {})
        filed = Copy(_heading(match, history.state), self._completed(lines, duel, stored))
        filed = self._decider.with_names_restored(
            self._decider.with_names_restored(filed, stored), base
        )
        merged = Merge([base], filed, stored).result()
        if match.renames:
            merged = merged._replace(heading=filed.heading)
        if merged.lines != stored.lines and any(sheet_problems(merged.lines)):
            merged = merged._replace(lines=filed.lines)
        self._correct(history, filed, merged)

    def rename(self, match: Match, history: History[DuelState]) -> None:
        renamed = Copy(_heading(match, history.state), history.state.lines)
        self._correct(history, renamed, renamed)

    def notes(self) -> list[str]:
        if not self._kept:
            return []
        return [
            f"What was corrected on the site, by hand or by another file, is kept in "
            f"{some_of(self._kept)}. To undo that, edit a fresh download."
        ]

    def _completed(
        self, lines: Sequence[SheetLine], duel: SheetDuel, stored: Copy
    ) -> tuple[SheetLine, ...]:
        recorded, columns = stored.by_duellist(), duel.cells[0] if duel.cells else {}
        completed = []
        for line in lines:
            if (old := recorded.get(line.duellist)) and old != line:
                unsaid = [fact for fact in _EXTRAS if self._closed or fact not in columns]
                line = replace(line, **{fact: getattr(old, fact) for fact in unsaid})
                # A closed table stays as it is, even one from when a bye was read as a no-show.
                if self._closed and (old.status, line.status) == (Status.DNS, Status.BYE):
                    line = replace(line, status=Status.DNS)
            completed.append(line)
        return tuple(completed)

    def _ask_which(self, heading: Heading, site_wins: Copy, file_wins: Copy) -> str:
        changes = self._changes(site_wins, file_wins)
        text = (
            f"Since this download, “{title(heading)}” has been corrected, and the "
            f"file changes the same thing differently. The file would change: "
            f"{'; '.join(changes[:_MOST_CHANGES_QUOTED])}. Which is right?"
        )
        choices = {"file": "The file", "site": "The site"}
        return self._interview.ask(question_key("edit", heading), text, choices)

    def _ask_to_undo(self, heading: Heading, kept: Copy, undone: Copy) -> str:
        """The file may as well be a second copy of the download, in which nobody made that edit."""
        changes = self._changes(kept, undone)
        text = (
            f"An edit to “{title(heading)}” was imported from this same download, and this file "
            f"does not have it. Taking it back would change: "
            f"{'; '.join(changes[:_MOST_CHANGES_QUOTED])}. Should it be taken back?"
        )
        choices = {"file": "Yes, this file is right", "site": "No, keep the earlier edit"}
        return self._interview.ask(question_key("undo", heading), text, choices)

    def _changes(self, old: Copy, new: Copy) -> list[str]:
        names = self._decider.name_book.names
        return heading_changes(old.heading, new.heading) + sheet_changes(
            old.lines, new.lines, names
        )

    def _correct(
        self, history: History[DuelState], filed: Copy, merged: Copy, downloaded: int | None = None
    ) -> None:
        before = Copy.of(history.state)
        if _differ(filed, merged):
            self._kept.append(before.heading.name)
        try:
            self._decider.correct_from_file(history, merged, downloaded)
        except Refused as refusal:
            raise _at_rows_of(filed, merged, refusal) from refusal
        if history.pending and len(self._preview.corrections) < MOST_SPELT_OUT:
            changes = self._changes(before, Copy.of(history.state))
            self._preview.corrections.append(Correction(before.heading.name, changes))


def _differ(one: Copy, other: Copy) -> bool:
    """The order of the lines means nothing."""
    return (one.heading, set(one.lines)) != (other.heading, set(other.lines))


def _with_cells_put_back(edit: Edit, merged: Copy) -> Copy:
    """Undoes the download's earlier edits that the file lacks, unless they were corrected since."""
    # The file differs from this only in the cells that say again what was downloaded.
    every_edit = Merge([edit.downloaded], edit.filed, edit.last_filed).result()
    return Merge([every_edit], edit.filed, merged, file_wins=False).result()


def _heading(match: Match, duel: DuelState) -> Heading:
    """Whatever the sheet does not give stays. So do the name and round, unless it renames."""
    given, now = match.filed.duel, duel.heading
    round = round_label(given.round)
    heading = Heading(
        name=given.name if match.renames else now.name,
        round=(round or now.round) if match.renames else (now.round or round),
        played_on=given.played_on or now.played_on,
        kind=given.kind or now.kind,
        division=given.division or now.division,
        arena=given.arena or now.arena,
    )
    return heading if heading == now else clean_heading(heading)


def _at_rows_of(filed: Copy, merged: Copy, refusal: Refused) -> Invalid:
    """A problem counts the merged lines, but the user needs the file's row."""
    rows = {line.duellist: row for row, line in enumerate(filed.lines, 1)}
    in_file = {at: rows.get(line.duellist) for at, line in enumerate(merged.lines, 1)}
    return Invalid(replace(one, row=in_file.get(one.row or 0)) for one in refusal.problems)
