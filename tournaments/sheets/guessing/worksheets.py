"""Which of a workbook's tabs hold results. One that sums up the others would count them twice."""

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from pathlib import PurePath

from rules_engine.errors import Refused
from rules_engine.text import and_list, name_key
from tournaments.sheets import cells, looks
from tournaments.sheets.guessing.layout import Layout
from tournaments.sheets.questions import Interview
from tournaments.sheets.tabs import Tab

_SUMMARY = (
    r"standings?|table|totals?|summary|overall|leaderboard|rankings?|ladder|stats|roster|members"
    r"|players|drivers|entrants|points|scoring|rules|notes|pivot|template|example"
)
_OF_THE_SEASON = r"season|league|championship|current|final|club|the|\d{4}"
_MAY_SUM_UP = re.compile(rf"\b({_SUMMARY})\b(?! \d\d?$)", re.I)
_SUMS_UP = re.compile(rf"(({_OF_THE_SEASON}) )*({_SUMMARY})( ({_SUMMARY}|\d{{4}}))*", re.I)
_A_COPY = re.compile(r"\b(copy|backup|draft|test|practice)\b|\bold\)?$|\(\d\)$", re.I)


def tabs_of_results(layouts: Mapping[Tab, Layout], interview: Interview) -> list[Tab]:
    candidates = [tab for tab in layouts if not _adds_up_the_others(tab, layouts)]
    main = min(candidates, key=lambda tab: _preference(tab, layouts[tab]))
    read = [main]
    for tab in candidates:
        if tab is not main and _is_wanted(tab, read, layouts, interview):
            read.append(tab)
    if skipped := [tab for tab in layouts if tab not in read]:
        names = and_list([cells.quoted(tab.name) for tab in skipped])
        main.notes.append(f"Left out, as a summary, a copy or no results: {names}.")
    return [tab for tab in layouts if tab in read]


def require_results(layouts: Mapping[Tab, Layout]) -> None:
    """A bare list of names must not become a duel that nobody won."""
    if not any(_names_duels(tab) or _has_results(tab, layout) for tab, layout in layouts.items()):
        raise Refused(
            "This sheet has names, but no places or scores. If it is a finishing order, "
            "put each place before its name, as in “1st - Mona Overdrive”."
        )


def ask_if_a_season(tab: Tab, layout: Layout, filename: str, interview: Interview) -> None:
    """A league table has the same columns as one duel's result. Only its name gives it away."""
    titles = (PurePath(filename).stem.replace("_", " "), tab.name, tab.title)
    title = next(filter(_SUMS_UP.fullmatch, titles), "")
    if title and layout is Layout.ENTRANTS and tab.first("points") and not _names_duels(tab):
        interview.ask(
            "one-duel",
            f"{cells.quoted(title)} may be a season's totals, which cannot be imported without the "
            "results behind them. Is it a single duel?",
            {"yes": "Yes, it is one duel's result"},
        )


def _adds_up_the_others(tab: Tab, tabs: Collection[Tab]) -> bool:
    if len(tabs) < 2 or _names_duels(tab):
        return False
    others = [other for other in tabs if other is not tab and other.first("points")]
    if len(others) < 2 and not any(map(_names_duels, others)):
        return False
    return bool(own := _scores([tab])) and own == _scores(others)


def _scores(tabs: Iterable[Tab]) -> dict[str, Decimal]:
    scores: dict[str, Decimal] = {}
    for tab in tabs:
        name, points = tab.first("duellist"), tab.first("points")
        for who, text in zip(name.texts, points.texts, strict=True) if name and points else ():
            if (entry := looks.entry_of(text)) and entry.figure:
                scores[name_key(who)] = scores.get(name_key(who), Decimal()) + entry.figure
    return scores


def _preference(tab: Tab, layout: Layout) -> tuple[bool, ...]:
    """The first tab that plainly has results is what the others are compared with."""
    return (
        not (layout is Layout.ENTRANTS and tab.first("duel") and _has_results(tab, layout)),
        layout is Layout.TOTALS or not _has_results(tab, layout),
        bool(_MAY_SUM_UP.search(tab.name) or _A_COPY.search(tab.name)),
    )


def _has_results(tab: Tab, layout: Layout) -> bool:
    return layout is not Layout.ENTRANTS or bool(tab.first("place", "points", "winner", "status"))


def _names_duels(tab: Tab) -> bool:
    return bool(tab.first("duel", "date", "round"))


def _is_wanted(
    tab: Tab, read: list[Tab], layouts: Mapping[Tab, Layout], interview: Interview
) -> bool:
    main = read[0]
    is_alike = layouts[tab] is layouts[main] and _shape(tab) == _shape(main)
    if not (is_alike and _names_duels(tab)):
        is_totals = layouts[tab] is Layout.TOTALS and not is_alike
        if is_totals or _SUMS_UP.fullmatch(tab.name) or not _has_results(tab, layouts[tab]):
            return False
    repeats = _rows(tab) <= set().union(*map(_rows, read))
    if not tab.rows or (repeats and (tab.first("date") or _A_COPY.search(tab.name))):
        return False
    if not (why := _doubt(tab, read, is_alike=is_alike)):
        return True
    question = f"The tab {cells.quoted(tab.name)} {why}. Does it hold more results?"
    choices = {"read": "Yes, import it too", "skip": "No, leave it out"}
    return interview.ask(f"tab:{tab.name}", question, choices) == "read"


def _shape(tab: Tab) -> tuple[bool, ...]:
    if _names_duels(tab):
        return (True,)
    return tuple(bool(tab.first(field)) for field in ("place", "points", "total"))


def _doubt(tab: Tab, read: list[Tab], *, is_alike: bool) -> str:
    main, rows = read[0], _rows(tab)
    # Two months can have the same result, but a named duel is seldom in two tabs by right.
    repeats = any(
        rows <= _rows(other) if _names_duels(tab) else rows == _rows(other) for other in read
    )
    if repeats and not looks.is_stage(tab.name):
        return "has only rows that are in another tab too"
    if _A_COPY.search(tab.name):
        return "may be a copy or a trial"
    if _shares_a_dated_duel(tab, read):
        return "has a duel that another tab has too"
    if _MAY_SUM_UP.search(tab.name) and not _MAY_SUM_UP.search(main.name):
        return "may sum up the others"
    return "" if is_alike else f"is laid out differently from {cells.quoted(main.name)}"


def _rows(tab: Tab) -> set[frozenset[tuple[str, str]]]:
    return {
        frozenset((column.heading, column.text(row)) for column in tab.columns if column.text(row))
        for row in tab.rows
    }


def _shares_a_dated_duel(tab: Tab, others: list[Tab]) -> bool:
    def entries(one: Tab) -> set[tuple[str, ...]]:
        columns = [one.first(field) for field in ("date", "round", "duel", "heat", "duellist")]
        return {tuple(c.text(row) if c else "" for c in columns) for row in one.rows}

    dated = {entry for entry in entries(tab) if entry[0] and entry[-1]}
    return any(dated & entries(other) for other in others)
