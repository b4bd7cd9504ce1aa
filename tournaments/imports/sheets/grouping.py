"""Sorts records into duels, wherever in the file each record is."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from rules_engine.core import limits
from rules_engine.core.divisions import division_label
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key, round_label, round_title
from rules_engine.core.text import name_key, tidy
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.dates import Dates, date_in, spelt
from tournaments.imports.sheets.duels import SheetDuel
from tournaments.imports.sheets.headings import RESULTS
from tournaments.imports.sheets.questions import NOTATIONS, Interview
from tournaments.imports.sheets.records import EntrantCells, Findings

_UNNAMED_TAB = re.compile(r"(sheet|tabelle|feuil|hoja|blad|foglio|tab) ?\d*|", re.I)


@dataclass
class Gathered:
    duel: SheetDuel
    records: list[EntrantCells] = field(default_factory=list)


def gather(
    records: Sequence[EntrantCells], filename: str, findings: Findings, interview: Interview
) -> list[Gathered]:
    stem = tidy(PurePath(filename).stem.replace("_", " "))
    _date_by_titles(records, stem)
    days = _days(records, findings, interview)
    by_id, rest = _by_id(records, days)
    groups = [part for group in _by_heading(rest, days) for part in _by_heat(group)]
    groups = [run for group in groups for run in _by_restart(group, interview)]
    groups = _joined_to_ids(by_id, groups, days)
    found = [Gathered(_duel(group, days, findings), group) for group in groups]
    _name_the_nameless(found, stem)
    _name_heats(found)
    _tell_apart(found)
    return found


# Each record's date, by the record's identity.
Days = dict[int, date | None]


def _date_by_titles(records: Sequence[EntrantCells], stem: str) -> None:
    """A duel with no column for its name or date may have a date in its caption, tab or file."""
    for record in records:
        if record.cells.keys().isdisjoint({"duel", "date"}):
            titles = (record.caption, record.origin.tab, stem)
            if title := next(filter(date_in, titles), ""):
                record.cells["date"], record.caption = date_in(title), record.caption or title


def _days(records: Sequence[EntrantCells], findings: Findings, interview: Interview) -> Days:
    written = [record.cells.get("date") for record in records]
    distinct = list(dict.fromkeys(written))
    dates = Dates(distinct, interview.options.date_order or None)
    if ambiguity := dates.ambiguity(distinct):
        dates = Dates([], interview.ask("date_order", ambiguity, NOTATIONS["date_order"]) or "dmy")
    days: Days = {}
    for record, cell in zip(records, written, strict=True):
        try:
            days[id(record)] = None if cells.is_missing(cell) else dates.read(cell)
        except Refused as refusal:
            days[id(record)] = None
            findings.problem(str(refusal), "date", record.origin)
    if dates.mixed:
        note = "some dates from here on have the day first, and some the month. Check them."
        findings.note(note, records[0].origin)
    return days


def _label(cell: Any) -> str:
    return "" if cells.is_missing(cell) else cells.text(cell)


def _called(record: EntrantCells) -> tuple[str, str]:
    row = record.cells
    return round_key(_label(row.get("round"))), name_key(cells.text(row.get("duel")))


def _grouped(
    records: Iterable[EntrantCells], key: Callable[[EntrantCells], Hashable]
) -> list[list[EntrantCells]]:
    groups: dict[Hashable, list[EntrantCells]] = {}
    for record in records:
        groups.setdefault(key(record), []).append(record)
    return list(groups.values())


def _by_heading(records: Sequence[EntrantCells], days: Days) -> Iterator[list[EntrantCells]]:
    """A date tells duels apart. A row with none goes with the row of that name above it."""
    groups: dict[Hashable, list[EntrantCells]] = {}
    latest: dict[Hashable, date | None] = {}
    keys = [(record.origin.tab, record.game, *_called(record)) for record in records]
    for key, record in zip(reversed(keys), reversed(records), strict=True):
        latest[key] = days[id(record)] or latest.get(key)
    for key, record in zip(keys, records, strict=True):
        latest[key] = days[id(record)] or latest[key]
        groups.setdefault((key, latest[key]), []).append(record)
    yield from groups.values()


def _by_heat(group: list[EntrantCells]) -> list[list[EntrantCells]]:
    """A column such as Table parts a duel, unless one order of places runs through it all."""
    if "heat" not in group[0].cells:
        return [group]
    parts = _grouped(group, lambda record: record.cells["heat"])
    if _has_a_name_twice(group):
        return parts
    if "place" not in group[0].cells:
        return parts if len(parts) < len(group) else [group]
    is_one_order = _is_one_order(_places(group)) and not all(map(_has_a_head, parts))
    return [group] if is_one_order else parts


def _places(records: Sequence[EntrantCells]) -> list[int]:
    places = (column_clues.place_in(cells.text(record.cells.get("place"))) for record in records)
    return [place for place in places if place]


def _is_one_order(places: list[int]) -> bool:
    """Each tie leaves room behind it, as in 1, 1, 3."""
    ordered = sorted(places)
    return all(place > bisect_left(ordered, place) for place in ordered)


def _has_a_head(part: list[EntrantCells]) -> bool:
    """Whether its places start from the top, allowing for those who have none."""
    places = _places(part)
    return column_clues.is_ranking(
        [Decimal(max(1, place - len(part) + len(places))) for place in places]
    )


def _by_restart(group: list[EntrantCells], interview: Interview) -> list[list[EntrantCells]]:
    """Places that run 1, 2, 1, 2 may be two games under one name, or two teams."""
    if "team" in group[0].cells or len(group) < 4:
        return [group]
    runs: list[list[EntrantCells]] = [[]]
    has_a_second = False
    for record in group:
        place = _places([record])
        if place == [1] and has_a_second:
            runs.append([])
            has_a_second = False
        has_a_second = has_a_second or place == [2]
        runs[-1].append(record)
    if len(runs) == 1 or not all({1, 2} <= set(_places(run)) for run in runs):
        return [group]
    answer = interview.ask(
        "places-restart",
        f"At row {runs[1][0].origin.row} the places start again from 1, with nothing to say that "
        "it is another duel. Is it?",
        {"yes": "Yes, wherever they start again", "no": "No, those are ties in one duel"},
    )
    return [group] if answer == "no" else runs


def _has_a_name_twice(group: Sequence[EntrantCells]) -> bool:
    return len({name_key(cells.text(record.cells["duellist"])) for record in group}) < len(group)


def _by_id(
    records: Sequence[EntrantCells], days: Days
) -> tuple[list[list[EntrantCells]], list[EntrantCells]]:
    """A download's rows go by their duel's id, so that an edit to one row does not part them.

    Rows that were copied to start another duel have the same id, and show by naming someone twice.
    """
    with_id = [record for record in records if cells.text(record.cells.get("duel_id"))]
    groups: list[list[EntrantCells]] = []
    for group in _grouped(with_id, lambda record: cells.text(record.cells["duel_id"])):
        groups += _by_heading(group, days) if _has_a_name_twice(group) else [group]
    return groups, [record for record in records if not cells.text(record.cells.get("duel_id"))]


def _joined_to_ids(
    by_id: list[list[EntrantCells]], others: list[list[EntrantCells]], days: Days
) -> list[list[EntrantCells]]:
    """A row that was added to a download has no id, and joins the duel that it names."""
    if not by_id:
        return others
    named = {
        (*_called(r), day): group for group in by_id for r in group for day in (None, days[id(r)])
    }
    groups = list(by_id)
    for other in others:
        if group := named.get((*_called(other[0]), days[id(other[0])])):
            group += other
        else:
            groups.append(other)
    return sorted(groups, key=lambda group: group[0].origin.row)


_FACTS: dict[str, Callable[[Any], Any]] = {
    "kind": cells.kind,
    "division": lambda cell: division_label(_label(cell)),
    "arena": _label,
    "scale": lambda cell: name_key(cells.text(cell)),
}


def _duel(group: list[EntrantCells], days: Days, findings: Findings) -> SheetDuel:
    first = group[0].cells
    duel = SheetDuel(cells.text(first.get("duel")), _label(first.get("round")))
    duel.played_on = next(filter(None, (days[id(record)] for record in group)), None)
    duel.named_after_arena = RESULTS.field(group[0].origin.headings.get("duel", "")) == "arena"
    for fact, read in _FACTS.items():
        for record in group if fact in first else ():
            try:
                _agree(duel, fact, read(record.cells[fact]), is_download="duel_id" in first)
            except Refused as refusal:
                findings.problem(str(refusal), fact, record.origin)
    return duel


def _agree(duel: SheetDuel, fact: str, value: Any, *, is_download: bool) -> None:
    """In a download, rows that differ are an edit, which is found against the stored duel."""
    earlier = getattr(duel, fact)
    if earlier and value and name_key(earlier) != name_key(value) and not is_download:
        raise Refused(
            f"An earlier row of {cells.quoted(duel.name)} says {earlier}, and this says {value}. "
            "If they are two duels, give them different names, rounds or dates."
        )
    setattr(duel, fact, earlier or value)


def _name_the_nameless(found: Sequence[Gathered], stem: str) -> None:
    """After its caption, date or round. Failing those, after its tab or its file."""
    tabs = {one.records[0].origin.tab for one in found}
    in_tab = Counter(one.records[0].origin.tab for one in found)
    for one in (one for one in found if not one.duel.name):
        duel, first = one.duel, one.records[0]
        tab = first.origin.tab
        captioned = first.caption if in_tab[tab] > 1 or not (stem or tab) else ""
        if captioned:
            duel.name = tidy(captioned.replace(date_in(captioned), "").strip(" ,-:()"))
        if duel.name:
            continue
        if duel.played_on and not first.caption:
            duel.name, duel.unnamed = spelt(duel.played_on), True
        elif duel.round:
            duel.name = round_title(round_label(duel.round))
        elif any(first.cells.get("heat", ())) and in_tab[tab] > 1:
            duel.name = _heat_name(first.cells["heat"])
        else:
            is_own_tab = len(tabs) > 1 or not (stem or _UNNAMED_TAB.fullmatch(tab))
            duel.name = (tab if is_own_tab else stem) or "Duel"
            duel.unnamed = True
        duel.name = duel.name[: limits.NAME_LENGTH - 10]


def _heat_name(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))


def _name_heats(found: Sequence[Gathered]) -> None:
    """A heat goes into a duel's name where that name would otherwise stand for several."""
    alike: dict[Hashable, list[Gathered]] = {}
    for one in found:
        if "heat" in one.records[0].cells:
            alike.setdefault((one.records[0].origin.tab, _identity(one.duel)), []).append(one)
    for group in alike.values():
        heats = [one.records[0].cells["heat"] for one in group]
        differing = [len(set(parts)) > 1 for parts in zip(*heats, strict=True)]
        for one, heat in zip(group, heats, strict=True):
            telling = _heat_name(part for part, tells in zip(heat, differing, strict=True) if tells)
            if telling:
                one.duel.name = f"{one.duel.name}, {telling}"
            elif (whole := _heat_name(heat)) != one.duel.name:
                one.duel.heat = whole


def _identity(duel: SheetDuel) -> Hashable:
    return round_key(duel.round), name_key(duel.name), duel.played_on


def _tell_apart(found: Sequence[Gathered]) -> None:
    """A name that is in two tabs takes each tab for its round. Any others are numbered."""
    tabs: dict[Hashable, set[str]] = {}
    for one in found:
        tabs.setdefault(_identity(one.duel), set()).add(one.records[0].origin.tab)
    if any(len(names) > 1 for names in tabs.values()):
        for one in found:
            tab = one.records[0].origin.tab
            if not one.duel.round:
                one.duel.round = tab
            elif len(tabs[_identity(one.duel)]) > 1:
                one.duel.round = f"{tab}, {round_title(round_label(one.duel.round))}"
    seen: Counter[Hashable] = Counter()
    for one in (one for one in found if "duel_id" not in one.records[0].cells):
        seen[identity := _identity(one.duel)] += 1
        if seen[identity] > 1:
            one.duel.name = f"{one.duel.name} ({seen[identity]})"
            one.duel.unnamed = True
