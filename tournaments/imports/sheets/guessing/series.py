"""Whether columns of figures are each a duel or a player, and whether they are places or points."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rules_engine.core import limits
from rules_engine.core.text import and_list, name_key
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.dates import is_date
from tournaments.imports.sheets.headings import IGNORE, Certainty
from tournaments.imports.sheets.layouts.games import SEATS
from tournaments.imports.sheets.layouts.own_table import Sums, rows_of_results
from tournaments.imports.sheets.layouts.wide import OF_A_DUEL, OF_A_PLAYER, duel_and_fact
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.tabs import Column, Tab

_NAMES = ("duellist", "first_name", "last_name")
_NAMING_A_DUEL = ("duel", "heat", "round", "date")
_EXTRA = re.compile("bonus|penalt|adjust|extra|deduct", re.I)
_PLACES_OR_POINTS = {
    "places": "Places: 1 is the winner",
    "points": "Points that each player scored",
}


def guess_player_columns(tab: Tab, interview: Interview) -> None:
    """With no column of names, a row for each game may have a column for each player."""
    if tab.first(*_NAMES, "order", "players", "finisher", "opponent", "duel_order"):
        return
    if any(
        column_clues.mostly(_is_person, column.values) for column in tab.unknown()[:2]
    ) and not tab.first(*_NAMING_A_DUEL):
        return
    labels = [column for column in tab.unknown()[:1] if _labels_games(tab, column)]
    players = [c for c in _of_figures(tab) if _is_person(c.heading) and c not in labels]
    chosen = tab.first(*OF_A_PLAYER)
    if not chosen and (len(players) < 2 or not (labels or tab.first(*_NAMING_A_DUEL))):
        return
    for column in labels:
        column.guess("date" if all(map(is_date, column.values)) else "duel")
    for column in tab.holding(*SEATS, "total", "place", "points"):
        column.guess(IGNORE)
    games = [[column_clues.entry_of(c.text(row)) for c in players] for row in rows_of_results(tab)]
    kind = chosen.field.removeprefix("player_") if chosen else _by_cells(games)
    _assign(players, "player", kind, interview)


def _labels_games(tab: Tab, column: Column) -> bool:
    """Bare numbers may be a player's results, unless they count up under no name."""
    if tab.first(*_NAMING_A_DUEL) or not all(map(column_clues.is_stage, column.values)):
        return False
    if any(map(column_clues.is_result, column.values)):
        return not column.heading and column.values == [
            str(n + 1) for n in range(len(column.values))
        ]
    return True


def _is_person(heading: str) -> bool:
    return column_clues.is_name(heading) and not (
        column_clues.is_stage(heading) or duel_and_fact(heading)[1]
    )


def guess_duel_columns(tab: Tab, interview: Interview) -> None:
    names = tab.holding(*_NAMES)
    if not (names and (tab.unknown() or tab.first(*OF_A_DUEL))):
        return
    columns = _of_figures(tab)
    if not Sums(tab, columns, tab.holding("total", "points")).adding_up():
        # Figures before the names are mostly ranks, or the cars' numbers.
        columns = [c for c in columns if c.position > names[0].position or _is_staged(c)]
    if not tab.first(*OF_A_DUEL) and not _is_wide(tab, columns, interview):
        return
    columns = sorted([*columns, *_unsure_stages(tab)], key=lambda column: column.position)
    _join_facts_to_duels(tab, columns)
    for column in tab.holding("place"):
        column.guess("rank")
    for column in tab.holding("points"):
        column.guess("total")
    columns = [column for column in columns if column.field not in OF_A_DUEL]
    columns = _without_summaries(tab, columns, interview)
    plain = []
    for column in columns:
        fact = duel_and_fact(column.heading)[1]
        if fact:
            column.guess(next(field for field, gives in OF_A_DUEL.items() if gives == fact))
        else:
            plain.append(column)
    if plain:
        _assign(plain, "duel", _kind_of(tab, plain), interview)


def _join_facts_to_duels(tab: Tab, duels: Sequence[Column]) -> None:
    """In "R1, Pts, R2, Pts", each "Pts" belongs to the duel before it."""
    for fact, other in (("points", "duel_places"), ("kills", "")):
        found = [c for c in tab.holding(fact) if duels and c.position > duels[0].position]
        pairs = list(zip(duels, found, strict=False))
        positions = [column.position for pair in pairs for column in pair]
        if 1 < len(duels) == len(pairs) and positions == sorted(positions):
            for duel, column in pairs:
                column.heading = f"{duel.heading} {fact}"
                column.guess(f"duel_{fact}")
                if other:
                    duel.guess(other)


def _of_figures(tab: Tab) -> list[Column]:
    rows = rows_of_results(tab) if tab.unknown() else []
    return [
        column
        for column in tab.unknown()
        if column_clues.mostly(_is_figure, [column.text(row) for row in rows])
    ]


def _is_figure(text: str) -> bool:
    return column_clues.is_result(text) or cells.is_error(text)


def _is_staged(column: Column) -> bool:
    name, fact = duel_and_fact(column.heading)
    if column_clues.is_place(name) and not name.isdecimal():
        # Under "1st" and "2nd" there may be a count of such finishes.
        return bool(fact)
    return column_clues.is_stage(name)


def _unsure_stages(tab: Tab) -> list[Column]:
    """Heat or Arena over figures may say which duel a row is in, or be a duel of its own."""
    columns = tab.holding("duel", "heat", "round", "arena")
    return [c for c in columns if not c.chosen and column_clues.mostly(_is_figure, c.values)]


def _is_wide(tab: Tab, columns: Sequence[Column], interview: Interview) -> bool:
    unsure = _unsure_stages(tab)
    if not columns or any(c.values and c not in unsure for c in tab.holding(*_NAMING_A_DUEL)):
        return False
    if not _has_a_row_each(tab) and not all(map(_is_staged, columns)):
        return False
    totals = tab.holding("total", "points")
    staged = any(map(_is_staged, columns))
    if unsure:
        return _ask_of_stage(tab, unsure[0], columns, interview)
    if staged or (len(columns) > 1 and Sums(tab, columns, totals).adding_up()):
        return True
    if len(columns) > 1 and _have_places(tab, columns):
        return True
    has_own_result = tab.first("place", "points", "duels", "wins")
    if len(columns) > 1 and not has_own_result and _are_alike(columns):
        return True
    if len(columns) < 2 or tab.first("duels"):
        return False
    names = and_list([cells.quoted(column.key) for column in columns], most=4)
    choices = {"yes": "Yes, each is a duel", "no": "No, leave those columns out"}
    answer = interview.ask("columns-are-duels", f"Are {names} each a duel of their own?", choices)
    for column in columns if answer == "no" else ():
        column.field, column.chosen = IGNORE, True
    return answer == "yes"


def _are_alike(columns: Sequence[Column]) -> bool:
    """Duels are scored on one scale. Counts of fish beside their weights are not."""
    if any(column_clues.is_place(column.heading) for column in columns):
        return False
    entries = ([column_clues.entry_of(value) for value in column.values] for column in columns)
    figures = [[entry.figure for entry in found if entry and entry.figure] for found in entries]
    tops = [max(found) for found in figures if found]
    have_fractions = {any(figure % 1 for figure in found) for found in figures if found}
    return len(have_fractions) == 1 and max(tops) <= 2 * min(tops)


def _have_places(tab: Tab, columns: Sequence[Column]) -> bool:
    if any(column_clues.is_place(column.heading) for column in columns):
        return False
    has_a_dnf = any(cells.outcome(value) for column in columns for value in column.values)
    has_winners = all("1" in column.values for column in columns)
    return (has_a_dnf and has_winners) or Sums(tab, columns, []).are_rankings()


def _has_a_row_each(tab: Tab) -> bool:
    names = [
        name_key(" ".join(column.text(row) for column in tab.holding(*_NAMES)))
        for row in rows_of_results(tab)
        if row.lone_cell is None
    ]
    return len(set(names)) == len(names)


def _ask_of_stage(tab: Tab, stage: Column, others: Sequence[Column], interview: Interview) -> bool:
    """In a row for each entrant, the places start again with each duel."""
    place = tab.first("place")
    if place and place.texts.count("1") >= len(stage.values):
        return False
    totals = tab.holding("total", "points")
    if Sums(tab, [stage, *others], totals).adding_up():
        return True
    if not (any(map(_is_staged, others)) or Sums(tab, others, totals).are_rankings()):
        return False
    heading, rest = cells.quoted(stage.key), and_list([cells.quoted(c.key) for c in others], most=4)
    interview.ask_of_columns(
        f"What do the numbers under {heading} mean?",
        {
            (stage.key, "duel_places"): f"Places in a duel called {heading}, as under {rest}",
            (stage.key, "duel_points"): f"Points in a duel called {heading}, as under {rest}",
            (stage.key, "duel"): "Which duel each player was in",
        },
    )
    return False


def _without_summaries(tab: Tab, columns: list[Column], interview: Interview) -> list[Column]:
    """Sets aside a total under a heading that we do not know, and other figures for the season."""
    chosen = tab.holding("duel_points")
    for column in (columns[-1], columns[0]) if len(columns) > 2 else ():
        rest = [other for other in (*columns, *chosen) if other is not column]
        if not _is_staged(column) and Sums(tab, rest, [column]).adding_up():
            column.guess("total")
            columns = [other for other in columns if other is not column]
            break
    staged = [column for column in columns if _is_staged(column)]
    others = [c for c in columns if c not in staged and not duel_and_fact(c.heading)[1]]
    totals = tab.holding("total")
    if len(staged) > 1 and others and Sums(tab, [*staged, *chosen], totals).adding_up():
        return staged
    for column in others:
        if _EXTRA.search(column.heading) or (
            len(staged) > 1 and _is_out_of_line(tab, column, staged)
        ):
            interview.ask_of_columns(
                f"Is {cells.quoted(column.key)} a duel?",
                {
                    (column.key, IGNORE): "No, leave it out",
                    (column.key, "duel_points"): "Count its points as a duel of their own",
                    (column.key, "duel_places"): "Yes, and it has places",
                },
            )
            columns = [other for other in columns if other is not column]
    return columns


def _is_out_of_line(tab: Tab, column: Column, staged: Sequence[Column]) -> bool:
    """After R1 and R2, "Gala" is a third duel if it has places as they do, or adds to the total."""
    if column.claim > Certainty.NONE:
        return False
    together = Sums(tab, [*staged, column], tab.holding("total"))
    return not (together.are_rankings() or together.adding_up())


def _kind_of(tab: Tab, columns: Sequence[Column]) -> str:
    """Either "places" or "points", or "" if the sheet does not settle it."""
    chosen = {column.field for column in tab.holding("duel_places", "duel_points") if column.chosen}
    if len(chosen) == 1 and not any(_EXTRA.search(c.heading) for c in tab.holding(*chosen)):
        return chosen.pop().removeprefix("duel_")
    sums = Sums(tab, [*columns, *tab.holding("duel_points")], tab.holding("total"))
    rows = rows_of_results(tab)
    duels = [[column_clues.entry_of(column.text(row)) for row in rows] for column in columns]
    if any(entry and entry.is_place for duel in duels for entry in duel):
        return "places"
    if sums.adding_up():
        return "points"
    by_cells, direction = _by_cells(duels), sums.direction()
    if direction == 0 or by_cells == "points":
        return by_cells
    by_order = "points" if direction > 0 else "places"
    return by_order if by_cells in ("", by_order) else ""


def _by_cells(duels: Sequence[Sequence[column_clues.WideCell | None]]) -> str:
    entries = [[entry for entry in duel if entry] for duel in duels]
    if any(entry.is_place for duel in entries for entry in duel):
        return "places"
    figures = [[entry.figure for entry in duel if entry.figure is not None] for duel in entries]
    if all(map(column_clues.is_ranking, figures)):
        return "places"
    if any(figure < 0 or figure % 1 for duel in figures for figure in duel):
        return "points"
    # Places may have gaps where not everyone is listed, but the winners would be there.
    with_a_first = sum(1 in duel for duel in figures)
    return "points" if 2 * with_a_first < len(figures) or _are_sparse(figures) else ""


def _are_sparse(figures: Sequence[Sequence[Decimal]]) -> bool:
    """Whether the figures run far past any place that so few players could have had."""
    highest = max((figure for duel in figures for figure in duel), default=0)
    return highest > max(limits.DUEL_ENTRANTS, 3 * max(map(len, figures)))


def _assign(columns: Sequence[Column], each: str, kind: str, interview: Interview) -> None:
    if not columns:
        return
    answer = ""
    if not kind or "cells" in interview.options.answers:
        names = and_list([cells.quoted(column.key) for column in columns], most=4)
        answer = interview.ask("cells", f"What are the figures under {names}?", _PLACES_OR_POINTS)
    for column in columns:
        column.guess(f"{each}_{answer or kind or 'points'}")
        column.chosen = bool(answer)


def guess_order_columns(tab: Tab) -> None:
    """A row for each place, and a column of names for each duel."""
    if tab.first(*_NAMES, *SEATS, *_NAMING_A_DUEL):
        return
    columns = [
        c
        for c in tab.unknown()
        if c.heading and column_clues.mostly(column_clues.is_name, c.values)
    ]
    first = tab.columns[0]
    if len(columns) < 2 or first.field not in ("", "place", IGNORE):
        return
    share_names = set(columns[0].values) & set(columns[1].values)
    if column_clues.mostly(column_clues.is_place, first.values) and (
        share_names or all(map(_is_staged, columns))
    ):
        first.guess("place")
        for column in columns:
            column.guess("duel_order")
