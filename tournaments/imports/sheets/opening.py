"""What reading results and reading plays share: opening a file, and the last checks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rules_engine.championship import stream
from rules_engine.core.errors import Invalid, Problem, Refused
from rules_engine.core.text import name_key
from rules_engine.duel import stream as duels
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.columns import name_columns, unknown_notes, users_choices
from tournaments.imports.sheets.duels import Sheet, SheetDuel
from tournaments.imports.sheets.files import ENCODINGS, grids
from tournaments.imports.sheets.headers import Header, find_header
from tournaments.imports.sheets.headings import Vocabulary
from tournaments.imports.sheets.numbers import Numbers
from tournaments.imports.sheets.questions import NOTATIONS, Interview
from tournaments.imports.sheets.records import EntrantCells, Findings
from tournaments.imports.sheets.tabs import Tab

_MARKS = {"point": ".", "comma": ","}


def open_tabs(
    data: bytes,
    vocabulary: Vocabulary,
    interview: Interview,
    read: Callable[[Sequence[Header]], Tab],
) -> list[Tab]:
    """`read` is given the ways to read one table: a worksheet, or text under each separator."""
    found = (find_header(grid, vocabulary) for grid in grids(data, interview.options.encoding))
    headers = [header for header in found if header]
    if not headers:
        raise Refused("The sheet is empty.")
    ways = [[header] for header in headers] if headers[0].grid.worksheet else [headers]
    interview.tabs = [read(one) for one in ways]
    choices = users_choices(interview.tabs, vocabulary, interview)
    for tab in interview.tabs:
        name_columns(tab, vocabulary, choices)
    return interview.tabs


def likeliest(headers: Sequence[Header]) -> Header:
    return max(headers, key=lambda header: (header.certainty, header.known, len(header.headings)))


def no_column(tab: Tab, missing: str) -> Refused:
    seen = ", ".join(cells.quoted(column.heading) for column in tab.columns[:12] if column.heading)
    message = f"No column is headed {missing}."
    if seen:
        message += f" The likeliest header reads {seen}."
    return Invalid([Problem(message, row=tab.header_row or 1)])


def decimal_marks(
    records: Sequence[EntrantCells], fields: Iterable[str], interview: Interview
) -> tuple[str | None, str]:
    """The mark that the user stated, if any, and the one that is usual in such a file."""
    # Semicolons are the separator of countries that write 1.250 for 1250.
    usual = "" if interview.tabs[0].grid.separator == ";" else "."
    stated = interview.options.decimal_mark
    for field in () if stated else fields:
        written: list[Any] = list(dict.fromkeys(record.cells.get(field) for record in records))
        if ambiguity := Numbers(written, None, usual).ambiguity(written):
            stated = interview.ask("decimal_mark", ambiguity, NOTATIONS["decimal_mark"]) or "point"
    return _MARKS.get(stated), usual


def finished(found: list[SheetDuel], findings: Findings, interview: Interview) -> Sheet:
    for duel in found:
        try:
            duels.clean_heading(duel.heading)
        except Refused as refusal:
            if duel.rows:
                duel.report(refusal, findings)
    findings.raise_problems()
    if not found:
        raise Refused("The sheet has a header, but no results under it.")
    names = {name for duel in found for name in duel.names}
    stream.check_field(len({name_key(name) for name in names}))
    rows = len({origin[:2] for duel in found for origin in duel.rows})
    return Sheet(found, list(notes_on(names, findings, interview)), rows, interview)


def notes_on(names: Iterable[str], findings: Findings, interview: Interview) -> Iterator[str]:
    if interview.tabs[0].grid.encoding in ENCODINGS and not interview.options.encoding:
        example = next((f" as in “{name}”" for name in sorted(names) if not name.isascii()), "")
        yield (
            f"The file is not Unicode, so accents were read as Western European{example}. "
            "If they look wrong, choose another encoding."
        )
    notes = (note for tab in interview.tabs for note in (*unknown_notes(tab), *tab.notes))
    yield from dict.fromkeys(notes)
    yield from findings.notes()
