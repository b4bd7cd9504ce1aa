"""A file's first rows, for a preview: as they are written, and as they were read."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import asdict

from rules_engine.duel.play import Play
from rules_engine.duel.sheets import SheetLine
from tournaments.imports.preview import ImportPreview, ShownColumn, ShownTab
from tournaments.imports.sheets.duels import Sheet, SheetDuel
from tournaments.imports.sheets.headings import IGNORE
from tournaments.imports.sheets.lines import written_facts
from tournaments.imports.sheets.questions import Interview

_ROWS_AS_WRITTEN = 5
_ROWS_AS_READ = 10
_LONGEST_CELL = 60


def tabs_as_written(interview: Interview) -> list[ShownTab]:
    """A column that several tabs have is shown once, since a choice for it holds for them all."""
    shown = []
    seen: set[str] = set()
    for tab in interview.tabs:
        columns = [
            ShownColumn(
                key=column.key,
                field=column.field or IGNORE,
                cells=[text[:_LONGEST_CELL] for text in column.texts[:_ROWS_AS_WRITTEN]],
            )
            for column in tab.columns
            if column.values and column.key.casefold() not in seen
        ]
        seen.update(column.key.casefold() for column in columns)
        if columns:
            shown.append(ShownTab(tab.name, columns))
    return shown


def add_rows_as_read(sheet: Sheet, preview: ImportPreview) -> None:
    rows: Iterator[tuple[SheetDuel, SheetLine | Play]] = (
        (duel, row) for duel in sheet.duels for row in duel.lines or duel.plays
    )
    read = [_as_read(duel, row) for duel, row in islice(rows, _ROWS_AS_READ)]
    if not read:
        return
    headings = sheet.duels[0].rows[0].headings
    fields = [field for field in headings if field in read[0]]
    fields[:0] = [field for field in ("duel", "duellist") if field not in fields]
    if "place" not in fields and any(row.get("place") or row.get("status") for row in read):
        fields.append("place")
    preview.columns = {field: headings.get(field, field) for field in fields}
    for row in read:
        if "status" not in fields and row.get("status"):
            row["place"] = f"{row['place'] or ''} {row['status']}".strip()
        preview.sample.append(["" if row[field] is None else str(row[field]) for field in fields])


def _as_read(duel: SheetDuel, row: SheetLine | Play) -> dict[str, Any]:
    if isinstance(row, Play):
        facts = asdict(row) | {"play": row.kind, "shared_with": " & ".join(row.shared_with)}
    else:
        facts = written_facts(row)
    return facts | {
        "duellist": row.duellist,
        "duel": duel.name,
        "round": duel.round,
        "date": duel.played_on and f"{duel.played_on.day} {duel.played_on:%b %Y}",
        "kind": duel.heading.kind,
        "division": duel.division,
        "arena": duel.arena,
        "scale": duel.scale,
    }
