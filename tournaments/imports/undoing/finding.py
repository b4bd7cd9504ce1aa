"""The imports that have been made, for their organizers."""

from duellists.clubs.roles import may
from duellists.models.accounts import username_of
from duellists.models.clubs import Duty
from duellists.models.naming import called
from eventlog.database import batched
from eventlog.errors import NotFound
from eventlog.models import StoredEvent
from eventlog.operations import OPERATOR, Caller
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from tournaments.imports.models import PastImport
from tournaments.imports.undoing.earlier import earlier_import, earlier_imports, unsaved_row
from tournaments.results.models.championships import Championship


def imports_into(championship: str) -> list[PastImport]:
    """Newest first, with those that have been undone."""
    rows = {id: unsaved_row(id, one) for id, one in earlier_imports(championship).items()}
    rows |= {row.id: row for row in PastImport.objects.filter(championship=championship)}
    return sorted(rows.values(), key=lambda row: -row.began)


def import_for(caller: Caller, id: str) -> PastImport:
    """It need not be the caller's own, so long as they organize its club."""
    row = PastImport.objects.filter(id=id).first()
    if row is None and (recorded := earlier_import(id)):
        row = unsaved_row(id, recorded)
    if row is None or not may(caller, Duty.ORGANIZE, row.club):
        raise NotFound("Your clubs have no such import.")
    return row


def with_makers(rows: list[PastImport]) -> list[PastImport]:
    """Sets when each was made, and by whom."""
    events = StoredEvent.objects.annotate(username=username_of("actor")).defer("payload")
    for batch in batched(rows):
        found = events.in_bulk([row.began for row in batch])
        for row in batch:
            event = found[row.began]
            operator = "the site's operator" if event.actor == OPERATOR.id else ""
            row.made_at, row.made_by = event.recorded_at, event.username or operator
    return rows


def next_to_undo(championship: str, club: str | None = None) -> PastImport:
    """Each is a name, slug or id, but the `club` is an id."""
    if row := next((row for row in _into(championship, club) if not row.undone), None):
        return row
    raise NotFound(f"“{championship}” has no import left to undo.")


def next_to_restore(championship: str, club: str | None = None) -> PastImport:
    undone = [row for row in _into(championship, club, gone=True) if row.undone]
    if not undone:
        raise NotFound(f"No import into “{championship}” has been undone.")
    return max(undone, key=lambda row: row.undone or 0)


def _into(name: str, club: str | None, gone: bool = False) -> list[PastImport]:
    """`gone` adds the imports into a championship of that name that is no longer there."""
    within = {"club": club} if club else {}
    found = called(Championship.objects.filter(**within), name)
    rows = imports_into(found.id) if found else []
    if found and not gone:
        return rows
    others = PastImport.objects.filter(**within).exclude(
        championship__in=Championship.objects.values("id")
    )
    rows += (row for row in others if name_key(row.into) == name_key(name))
    if not (found or rows):
        raise NotFound(f"There is no championship called “{name}”.")
    if not gone and len({row.club for row in rows if not row.undone}) > 1:
        raise Refused(f"More than one club has imported into “{name}”. Say which with --club.")
    return rows
