"""Gaps in a duel's sheet that would quietly change who won, or by how much."""

from collections.abc import Callable, Sequence

from django.db.models import Q
from msgspec.structs import replace

from duellists.models.careers import ResultLine
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.text import and_list
from rules_engine.duel.sheets import SheetLine, Status
from rules_engine.duel.stream import identity
from tournaments.imports.sheets.duels import Sheet, SheetDuel
from tournaments.results.models.duels import Duel

# A duel, and the lines in it that have the gap.
Case = tuple[SheetDuel, list[SheetLine]]


def ask_about_gaps(championship: str, rule: TableRule, sheet: Sheet) -> None:
    """Changes the sheet by the answers. A gap that was settled in an earlier import stays so."""
    # Elsewhere, a download must give the table that it came from, gaps and all.
    if sheet.is_download and not Duel.objects.filter(championship=championship).exists():
        return
    _ask_about_winners(championship, sheet)
    if rule.counts_scores:
        _ask_about_blank_scores(championship, sheet)


def _ask_about_winners(championship: str, sheet: Sheet) -> None:
    cases = _cases(sheet, _disqualified_from_the_top)
    if not cases:
        return
    moved_up = _stored(championship, Q(status=Status.DQ), firsts__gt=0)
    settled = moved_up | _stored(championship, Q(status=Status.DQ), firsts=0)
    open_cases = [case for case in cases if not _is_among(case[0], settled)]
    answer = ""
    if open_cases:
        answer = sheet.interview.ask(
            "no-winner",
            f"A disqualification leaves nobody in first place: {_named(open_cases)}. "
            "Do the others move up?",
            {"move-up": "Yes, so the next best wins", "stay": "No, nobody won"},
        )
    for duel, barred in cases:
        is_open = not _is_among(duel, settled)
        if _is_among(duel, moved_up) or (is_open and answer == "move-up"):
            # Those behind a disqualified duellist's own place move up by the usual rule.
            for place, line in enumerate(barred, 1):
                at = duel.lines.index(line)
                duel.lines[at] = replace(line, place=place)
                duel.cells[at]["place"] = place


def _disqualified_from_the_top(lines: Sequence[SheetLine]) -> list[SheetLine]:
    """Those with a bare DQ, if there are enough of them to explain the missing first place."""
    barred = [line for line in lines if line.status is Status.DQ and line.place is None]
    missing = min((line.place for line in lines if line.place), default=1) - 1
    return barred[:missing] if missing <= len(barred) else []


def _ask_about_blank_scores(championship: str, sheet: Sheet) -> None:
    cases = _cases(sheet, _unscored_ahead)
    settled = _stored(championship, Q(score=None, place__isnull=False)) if cases else set()
    if open_cases := [case for case in cases if not _is_among(case[0], settled)]:
        sheet.interview.ask(
            "blank-score",
            f"Someone has no score, but is placed ahead of those who have one: "
            f"{_named(open_cases)}. If a score was left out, add it and send the sheet again. "
            "Or is the blank meant?",
            {"meant": "It is meant, and earns no points"},
        )


def _unscored_ahead(lines: Sequence[SheetLine]) -> list[SheetLine]:
    placed = [(line.place, line) for line in lines if line.place and line.status is Status.FOUGHT]
    last_scored = max((place for place, line in placed if line.points), default=0)
    return [line for place, line in placed if line.points is None and place < last_scored]


def _cases(sheet: Sheet, find: Callable[[Sequence[SheetLine]], list[SheetLine]]) -> list[Case]:
    return [(duel, lines) for duel in sheet.duels if (lines := find(duel.lines))]


def _stored(championship: str, line: Q, **duel: int) -> set[tuple[str, object]]:
    """The identities and dates of the stored duels that have such a line."""
    having = ResultLine.objects.filter(line, championship=championship).values("duel")
    return set(Duel.objects.filter(id__in=having, **duel).values_list("identity", "played_on"))


def _is_among(duel: SheetDuel, stored: set[tuple[str, object]]) -> bool:
    is_known = duel.played_on or not duel.unnamed
    return bool(is_known) and (identity(duel.heading), duel.played_on) in stored


def _named(cases: Sequence[Case]) -> str:
    return and_list([f"{lines[0].duellist} in “{duel.name}”" for duel, lines in cases], most=5)
