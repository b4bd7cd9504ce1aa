"""Each duel in a file is recorded, corrected or left as it is."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from duellists.models.tombstones import Tombstone
from eventlog import store
from eventlog.progress import Progress, track
from eventlog.streams import History
from rules_engine.championship.stream import ChampionshipState
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key
from rules_engine.core.text import name_key
from rules_engine.duel.scale import Scale
from rules_engine.duel.stream import DuelState, Heading, identity
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.duels.titles import title
from tournaments.imports.correcting import Corrector
from tournaments.imports.downloads.duel_ids import Sorter
from tournaments.imports.downloads.edits import Edit, EditReader
from tournaments.imports.downloads.rulings import is_vouched_for, rulings_of, to_be_ruled
from tournaments.imports.downloads.typed_over import is_written_over
from tournaments.imports.downloads.unpacking import Destination, Mover
from tournaments.imports.matching.matcher import Match, Matcher
from tournaments.imports.matching.summaries import DuelInFile, DuelOnRecord, some_of
from tournaments.imports.moved_away import MovedAway
from tournaments.imports.plays import record_played, require_same
from tournaments.imports.preview import MOST_SPELT_OUT, ImportPreview
from tournaments.imports.sheets.duels import Sheet, SheetDuel
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL


def decide_duels(
    decider: SheetDecider,
    destination: Destination,
    sheet: Sheet,
    scales: Callable[[str], Scale],
    preview: ImportPreview,
    progress: Progress,
) -> None:
    """Another championship's download may add events to the destination's histories."""
    comparison = _Comparison(decider, destination.championship, sheet, preview)
    mover = Mover(destination, decider, sheet, preview)
    with mover.reporting():
        mover.unpack()
    edits, others = comparison.read_edits()
    matches = comparison.match(others)
    steps: list[Edit | Match] = [*edits, *matches]
    for step in track(steps, "Comparing with the record", len(steps), progress):
        comparison.decide(step, scales)
    comparison.require_distinct()
    with mover.reporting():
        mover.set_up(comparison.recorded_before())
        mover.rule_on_championship(comparison.entrants())
    comparison.carry_rulings(matches, mover)
    mover.finish()
    comparison.summarize()


class _Comparison:
    def __init__(
        self,
        decider: SheetDecider,
        championship: History[ChampionshipState],
        sheet: Sheet,
        preview: ImportPreview,
    ) -> None:
        self._decider, self._championship = decider, championship
        self._sheet, self._preview, self._findings = sheet, preview, sheet.findings()
        self._fixed = championship.state.proceedings.fixed_rounds()
        self._corrector = Corrector(
            decider, sheet.interview, preview, bool(championship.state.closed)
        )
        rows = Duel.objects.filter(championship=championship.id).order_by("opened")
        ids = list(rows.values_list("id", flat=True))
        found = store.load_many(DUEL, ids)
        self._histories = {id: found[id] for id in ids}
        self._moved = MovedAway(championship.id, decider.name_book.aliases.survivor)
        # Each duel that the file gives, new or stored, and the rows that give it.
        self._decided: dict[History[DuelState], SheetDuel] = {}
        # Those whose ids the file has, even on rows that turn out to be another duel's.
        self._named: set[History[DuelState]] = set()

    def read_edits(self) -> tuple[list[Edit], list[SheetDuel]]:
        """The duels that were downloaded from here, and then those that must be matched."""
        # One that went with an undone import is as if it had never been here.
        gone = Tombstone.objects.filter(championship=self._championship.id, along_with="")
        removed = set(gone.values_list("id", flat=True))
        sorter = Sorter(self._sheet)
        stamped, others = sorter.sort(removed.union(self._histories, self._moved.ids))
        self._note_removed([one.first.duel.name for one in stamped if one.stamp.duel in removed])
        moved = (one for one in stamped if one.stamp.duel in self._moved.ids)
        self._moved.left_out += [one.first.duel.name for one in moved]
        stamped = [one for one in stamped if one.stamp.duel in self._histories]
        reader, edits = EditReader(self._decider, sorter, stamped, self._histories), []
        headings = {_key(history.state.heading) for history in self._histories.values()}
        for one in stamped:
            with self._reporting(one.first.duel):
                edit, copies = reader.read(one)
                self._named.add(edit.history)
                taken = _key(edit.filed.heading) in headings
                if is_written_over(
                    edit, self._sheet.interview, taken=taken, alone=len(stamped) == 1
                ):
                    others.append(edit.as_another_duel())
                else:
                    edits.append(edit)
                others += copies
        return edits, others

    def _note_removed(self, names: Sequence[str]) -> None:
        if names:
            self._preview.notes.append(
                f"Left out, as removed on the site since this download: {some_of(names)}. "
                "To add a removed duel again, clear its duel_id cells."
            )

    def match(self, duels: Sequence[SheetDuel]) -> list[Match]:
        if not duels:
            return []
        for duel in duels:
            # One that is written with a blank is matched under the name that it is stored with.
            meant = self._decider.heading(duel.heading)
            duel.name, duel.round = meant.name, meant.round
            duel.division, duel.arena = meant.division, meant.arena
        name_book = self._decider.name_book

        @cache
        def who(name: str) -> str:
            return name_book.aliases.survivor(next(iter(name_book.ids_of([name])), name_key(name)))

        stored = [
            DuelOnRecord(history, name_book.aliases.survivor)
            for history in self._histories.values()
        ]
        named = [one for one in stored if one.history in self._named]
        matcher = Matcher(stored, named, self._fixed)
        filed = self._moved.others([DuelInFile(duel, who) for duel in duels], stored)
        return matcher.match(filed, self._sheet.interview)

    def decide(self, step: Edit | Match, scales: Callable[[str], Scale]) -> None:
        duel = step.duel if isinstance(step, Edit) else step.filed.duel
        with self._reporting(duel):
            if isinstance(step, Edit):
                self._corrector.from_download(step)
                self._decided[step.history] = duel
            elif step.stored:
                self._compare(step, step.stored.history)
                self._decided[step.stored.history] = duel
            else:
                self._decided[self._record(step, scales)] = duel

    def _compare(self, match: Match, history: History[DuelState]) -> None:
        if not match.filed.duel.plays:
            self._corrector.from_sheet(match, history)
            return
        require_same(self._decider, history, match.filed.duel)
        if match.renames:
            self._corrector.rename(match, history)

    def _record(self, match: Match, scales: Callable[[str], Scale]) -> History[DuelState]:
        duel = match.filed.duel
        if not duel.plays:
            return self._decider.record(match.heading, duel.lines)
        duel.name = match.heading.name
        return record_played(self._decider, duel, scales(duel.scale))

    def require_distinct(self) -> None:
        """No two duels may end with one round, name and date."""

        def key(history: History[DuelState]) -> object:
            heading = history.state.heading
            return identity(heading) if round_key(heading.round) in self._fixed else _key(heading)

        counts = Counter(map(key, {*self._histories.values(), *self._decided}))
        for history, duel in self._decided.items():
            if history.pending and counts[key(history)] > 1:
                message = f"Another duel is also “{title(history.state.heading)}”. Rename one."
                duel.report(Refused(message, "duel"), self._findings)
        self._findings.raise_problems()

    def recorded_before(self) -> list[DuelState]:
        return [history.state for history in self._histories.values()]

    def entrants(self) -> set[str]:
        named = {who for history in self._decided for who in history.state.entrants}
        return named | self._decider.name_book.entrants

    def carry_rulings(self, matches: Sequence[Match], mover: Mover) -> None:
        histories = {id(duel): history for history, duel in self._decided.items()}
        duels = [match.filed.duel for match in matches]
        vouched = [duel for duel in duels if is_vouched_for(duel)]
        new = [match.filed.duel for match in matches if not match.stored]
        unvouched = [duel for duel in new if not is_vouched_for(duel)]
        for duel in vouched + to_be_ruled(unvouched, self._sheet.interview):
            with self._reporting(duel):
                mover.rule_on_duel(histories[id(duel)], rulings_of(duel))
        self._findings.raise_problems()

    def summarize(self) -> None:
        preview = self._preview
        new = [history for history in self._decided if not history.version]
        absent = [history for history in self._histories.values() if history not in self._decided]
        names = Counter(
            name_key(one.state.heading.name) for one in [*self._histories.values(), *new]
        )

        def told_apart(histories: Sequence[History[DuelState]]) -> list[str]:
            headings = (history.state.heading for history in histories[:MOST_SPELT_OUT])
            return [title(one) if names[name_key(one.name)] > 1 else one.name for one in headings]

        preview.new_duels, preview.new_duel_names = len(new), told_apart(new)
        preview.absent_duels, preview.absent_duel_names = len(absent), told_apart(absent)
        preview.corrected_duels = sum(bool(one.version and one.pending) for one in self._decided)
        preview.unchanged_duels = sum(not one.pending for one in self._decided)
        preview.notes += self._corrector.notes() + self._moved.notes()

    @contextmanager
    def _reporting(self, duel: SheetDuel) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            duel.report(refusal, self._findings)


def _key(heading: Heading) -> object:
    return identity(heading), heading.played_on
