"""Which of a workbook's tabs hold results. One that sums up the others would count them twice."""

import re
from collections.abc import Mapping

from rules_engine.text import and_list
from tournaments.sheets import cells
from tournaments.sheets.guessing.layout import Layout
from tournaments.sheets.questions import Interview
from tournaments.sheets.tabs import Tab

_NO_RESULTS = re.compile(
    r"\b(standings?|table|totals?|summary|overall|leaderboard|rankings?|ladder|stats|roster|members"
    r"|players|drivers|entrants|points|scoring|rules|notes|pivot|template|example)\s*$",
    re.I,
)
_A_COPY = re.compile(r"\b(copy|old|backup|draft|test|practice)\b|\(\d\)$", re.I)


def tabs_of_results(layouts: Mapping[Tab, Layout], interview: Interview) -> list[Tab]:
    main = min(layouts, key=lambda tab: _preference(tab, layouts[tab]))
    read = [main]
    for tab, layout in layouts.items():
        if tab is not main:
            is_alike = layout is layouts[main] and _names_duels(tab) == _names_duels(main)
            if _is_wanted(tab, layout, is_alike, read, interview):
                read.append(tab)
    if skipped := [tab for tab in layouts if tab not in read]:
        names = and_list([cells.quoted(tab.name) for tab in skipped])
        main.notes.append(f"Left out, as a summary, a copy or no results: {names}.")
    return [tab for tab in layouts if tab in read]


def _preference(tab: Tab, layout: Layout) -> tuple[bool, ...]:
    """The first tab that plainly has results is what the others are compared with."""
    return (
        not (layout is Layout.ENTRANTS and tab.first("duel") and _has_results(tab, layout)),
        layout is Layout.TOTALS or not _has_results(tab, layout),
        bool(_NO_RESULTS.search(tab.name)),
    )


def _has_results(tab: Tab, layout: Layout) -> bool:
    return layout is not Layout.ENTRANTS or bool(tab.first("place", "points", "winner", "status"))


def _names_duels(tab: Tab) -> bool:
    return bool(tab.first("duel", "date", "round"))


def _is_wanted(
    tab: Tab, layout: Layout, is_alike: bool, read: list[Tab], interview: Interview
) -> bool:
    if not tab.rows or (not is_alike and layout is Layout.TOTALS):
        return False
    if not _has_results(tab, layout) and not (is_alike and _names_duels(tab)):
        return False
    if _NO_RESULTS.search(tab.name) and not (is_alike and _names_duels(tab)):
        return False
    repeats = _rows(tab) <= set().union(*map(_rows, read))
    if repeats and (tab.first("date") or _A_COPY.search(tab.name)):
        return False
    if repeats:
        why = "has only rows that are in another tab too"
    elif _A_COPY.search(tab.name):
        why = "may be a copy or a trial"
    elif _shares_a_dated_duel(tab, read):
        why = "has a duel that another tab has too"
    elif not is_alike:
        why = f"is laid out differently from {cells.quoted(read[0].name)}"
    else:
        return True
    question = f"The tab {cells.quoted(tab.name)} {why}. Does it hold more results?"
    choices = {"read": "Yes, import it too", "skip": "No, leave it out"}
    return interview.ask(f"tab:{tab.name}", question, choices) == "read"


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
