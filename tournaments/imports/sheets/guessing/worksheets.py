"""Which of a workbook's tabs hold results. One that sums up the others would count them twice."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from pathlib import PurePath

from rules_engine.core.errors import Refused
from rules_engine.core.text import and_list, name_key
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.guessing.layout import Layout
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.tabs import Tab

_SUMMARY = (
    r"standings?|table|totals?|summary|overall|leaderboard|rankings?|ladder|stats|roster|members"
    r"|players|drivers|entrants|points|scoring|rules|notes|pivot|template|example"
)
_OF_THE_SEASON = r"season|league|championship|current|final|club|the|\d{4}"
_MAY_SUM_UP = re.compile(rf"\b({_SUMMARY})\b(?! \d\d?$)", re.I)
_SUMS_UP = re.compile(rf"(({_OF_THE_SEASON}) )*({_SUMMARY})( ({_SUMMARY}|\d{{4}}))*", re.I)
_A_COPY = re.compile(r"\b(copy|backup|draft|test|practice)\b|\bold\)?$|\(\d\)$", re.I)


class _Candidate:
    """A tab, reduced to what it is compared by."""

    def __init__(self, tab: Tab, layout: Layout) -> None:
        self.tab, self.layout, self.name = tab, layout, tab.name
        self.names_duels = bool(tab.first("duel", "date", "round"))
        has_a_result = bool(tab.first("place", "points", "winner", "status"))
        self.has_results = has_a_result or layout is not Layout.ENTRANTS

    @property
    def shape(self) -> tuple[object, ...]:
        results = () if self.names_duels else ("place", "points", "total")
        return self.layout, self.names_duels, [bool(self.tab.first(field)) for field in results]

    @cached_property
    def rows(self) -> set[frozenset[tuple[str, str]]]:
        columns = self.tab.columns
        return {
            frozenset((column.heading, text) for column in columns if (text := column.text(row)))
            for row in self.tab.rows
        }

    @cached_property
    def dated_entries(self) -> set[tuple[str, ...]]:
        columns = [self.tab.first(field) for field in ("date", "round", "duel", "heat", "duellist")]
        entries = (tuple(c.text(row) if c else "" for c in columns) for row in self.tab.rows)
        return {entry for entry in entries if entry[0] and entry[-1]}

    @cached_property
    def scores(self) -> dict[str, Decimal]:
        names, points = self.tab.first("duellist"), self.tab.first("points")
        scores: dict[str, Decimal] = {}
        for name, text in zip(names.texts, points.texts, strict=True) if names and points else ():
            if (entry := column_clues.entry_of(text)) and entry.figure:
                scores[name_key(name)] = scores.get(name_key(name), Decimal()) + entry.figure
        return scores


def tabs_of_results(layouts: Mapping[Tab, Layout], interview: Interview) -> list[Tab]:
    if len(layouts) == 1:
        return list(layouts)
    candidates = _without_sums([_Candidate(tab, layout) for tab, layout in layouts.items()])
    main = min(candidates, key=_preference)
    read = [main]
    for one in candidates:
        if one is not main and _is_wanted(one, read, interview):
            read.append(one)
    wanted = {one.tab for one in read}
    if skipped := [cells.quoted(tab.name) for tab in layouts if tab not in wanted]:
        main.tab.notes.append(f"Left out, as a summary, a copy or no results: {and_list(skipped)}.")
    return [tab for tab in layouts if tab in wanted]


def require_results(layouts: Mapping[Tab, Layout]) -> None:
    """A bare list of names must not become a duel that nobody won."""
    candidates = (_Candidate(tab, layout) for tab, layout in layouts.items())
    if not any(one.names_duels or one.has_results for one in candidates):
        raise Refused(
            "This sheet has names, but no places or scores. If it is a finishing order, "
            "put each place before its name, as in “1st - Mona Overdrive”."
        )


def ask_if_a_season(tab: Tab, layout: Layout, filename: str, interview: Interview) -> None:
    """A league table has the same columns as one duel's result. Only its name gives it away."""
    titles = (PurePath(filename).stem.replace("_", " "), tab.name, tab.title)
    title = next(filter(_SUMS_UP.fullmatch, titles), "")
    is_one_table = layout is Layout.ENTRANTS and not _Candidate(tab, layout).names_duels
    if title and is_one_table and tab.first("points"):
        interview.ask(
            "one-duel",
            f"{cells.quoted(title)} may be a season's totals, which cannot be imported without the "
            "results behind them. Is it a single duel?",
            {"yes": "Yes, it is one duel's result"},
        )


def _without_sums(candidates: list[_Candidate]) -> list[_Candidate]:
    """If one tab adds up the rest, it holds half of each person's points in the workbook."""
    scored = [one for one in candidates if one.scores]
    if len(scored) < 3 and not any(one.names_duels for one in scored):
        return candidates
    halves: dict[str, Decimal] = {}
    for one in scored:
        for name, points in one.scores.items():
            halves[name] = halves.get(name, Decimal()) + points / 2
    return [one for one in candidates if one.names_duels or not one.scores or one.scores != halves]


def _preference(one: _Candidate) -> tuple[bool, ...]:
    """The first tab that plainly has results is what the others are compared with."""
    return (
        not (one.layout is Layout.ENTRANTS and one.tab.first("duel") and one.has_results),
        one.layout is Layout.TOTALS or not one.has_results,
        bool(_MAY_SUM_UP.search(one.name) or _A_COPY.search(one.name)),
    )


def _is_wanted(one: _Candidate, read: Sequence[_Candidate], interview: Interview) -> bool:
    is_alike = one.shape == read[0].shape
    if not (is_alike and one.names_duels):
        is_totals = one.layout is Layout.TOTALS and not is_alike
        if is_totals or _SUMS_UP.fullmatch(one.name) or not one.has_results:
            return False
    repeats = not one.rows.difference(*(one.rows & other.rows for other in read))
    if not one.rows or (repeats and (one.tab.first("date") or _A_COPY.search(one.name))):
        return False
    if not (why := _ambiguity(one, read)):
        return True
    question = f"The tab {cells.quoted(one.name)} {why}. Does it hold more results?"
    choices = {"read": "Yes, import it too", "skip": "No, leave it out"}
    return interview.ask(f"tab:{one.name}", question, choices) == "read"


def _ambiguity(one: _Candidate, read: Sequence[_Candidate]) -> str:
    main = read[0]
    # Two months can have the same result, but a named duel is seldom in two tabs by right.
    repeats = (one.rows <= o.rows if one.names_duels else one.rows == o.rows for o in read)
    if any(repeats) and not column_clues.is_stage(one.name):
        return "has only rows that are in another tab too"
    if _A_COPY.search(one.name):
        return "may be a copy or a trial"
    if any(one.dated_entries & other.dated_entries for other in read):
        return "has a duel that another tab has too"
    if _MAY_SUM_UP.search(one.name) and not _MAY_SUM_UP.search(main.name):
        return "may sum up the others"
    if one.shape != main.shape:
        return f"is laid out differently from {cells.quoted(main.name)}"
    return ""
