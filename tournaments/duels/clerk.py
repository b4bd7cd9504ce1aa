"""Decides result sheets, typed or imported, without storing them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from duellists.careers.models import ResultLine
from duellists.naming import Slugs
from duellists.roster.roll import Roll
from eventlog.streams import History
from rules_engine import championships, duels, limits
from rules_engine.championships import ChampionshipState
from rules_engine.duels import DuelState, Heading
from rules_engine.errors import Invalid, Problem, Refused
from rules_engine.sheets import SheetLine
from tournaments.duels.models import Duel
from tournaments.duels.projection import DUEL


class Clerk:
    """Takes sheets for one championship, or for a club's stand-alone duels.

    In the lines it is given, `duellist` is a name as written. Its decisions hold for as long as
    nobody else takes the register lock.
    """

    def __init__(self, club: str, championship: History[ChampionshipState] | None) -> None:
        self._club = club
        self._championship = championship.id if championship else None
        self._stem = championship.state.slug[:35] if championship else ""
        self._slugs = Slugs(Duel)
        self._duels: list[History[DuelState]] = []
        self.roll = Roll(club, self._championship)

    def record(self, heading: Heading, lines: Sequence[SheetLine]) -> History[DuelState]:
        heading = duels.clean_heading(heading)
        events = duels.record(
            club=self._club,
            championship=self._championship,
            slug=self._slugs.take(f"{self._stem} {heading.round} {heading.name}"),
            heading=heading,
            lines=self._resolved(lines),
        )
        self._duels.append(DUEL.new().add(events))
        return self._duels[-1]

    def correct(
        self, duel: History[DuelState], heading: Heading, lines: Sequence[SheetLine]
    ) -> None:
        self._duels.append(duel.add(duels.correct(duel.state, heading, self._resolved(lines))))

    def correct_from_file(
        self, duel: History[DuelState], heading: Heading, lines: Sequence[SheetLine]
    ) -> bool:
        """Takes only what is new in the file. True if that kept a correction made by hand."""
        resolved, state = self._resolved(lines), duel.state
        filed_heading, filed_lines = duels.as_last_filed(entry.event for entry in duel.entries)
        old_date = (heading.played_on, heading.kind) == (
            filed_heading.played_on,
            filed_heading.kind,
        )
        old_lines = set(resolved) == set(filed_lines)
        wanted = (
            replace(state.heading, round=heading.round) if old_date else heading,
            state.lines if old_lines else resolved,
        )
        events = duels.correct(state, *wanted)
        self._duels.append(duel.add(replace(event, by_import=True) for event in events))
        return wanted[0] != heading or set(wanted[1]) != set(resolved)

    def finish(self) -> list[History[Any]]:
        """Everything to be saved, once the field is known to be within its limit."""
        named = {line.duellist for duel in self._duels for line in duel.state.lines}
        if self._championship and len(named | self.roll.entrants) > limits.CHAMPIONSHIP_ENTRANTS:
            # A correction may have dropped someone, so count exactly.
            restated = {duel.id for duel in self._duels}
            lines = ResultLine.objects.filter(championship=self._championship)
            others = lines.values_list("duel", "duellist")
            championships.check_field(
                len(named | {who for id, who in others if id not in restated})
            )
        return [*self.roll.newcomers, *(duel for duel in self._duels if duel.pending)]

    def _resolved(self, lines: Sequence[SheetLine]) -> list[SheetLine]:
        resolved, problems = [], []
        for row, line in enumerate(lines, 1):
            try:
                resolved.append(replace(line, duellist=self.roll.resolve(line.duellist)))
            except Refused as refusal:
                problems.append(Problem(str(refusal), "duellist", row))
        if problems:
            raise Invalid(problems)
        return resolved
