from collections.abc import Iterator

from eventlog.streams import History, StreamKind
from rules_engine.championship import imports
from tournaments.imports.models import PastImport


def import_row(id: str, recorded: imports.ImportRecorded, position: int) -> PastImport:
    return PastImport(
        id=id,
        club=recorded.club,
        championship=recorded.championship,
        into=recorded.into,
        filename=recorded.filename,
        added=recorded.added,
        corrected=recorded.corrected,
        totals=recorded.totals,
        began=recorded.span(position).first,
    )


def _rows(history: History[imports.ImportState]) -> Iterator[PastImport]:
    first = history.entries[0]
    assert isinstance(first.event, imports.ImportRecorded)
    row = import_row(history.id, first.event, first.position)
    row.undone = history.entries[-1].position if history.state.undone else None
    yield row


IMPORT = StreamKind(
    name="import",
    events=imports.EVENTS,
    start=imports.ImportState,
    evolve=imports.evolve,
    tables={PastImport: "id"},
    rows=_rows,
)
