from eventlog.streams import Entry, History
from rules_engine.duel.deciding.corrections import undone_corrections
from rules_engine.duel.stream import DuelState


def standing_entries(history: History[DuelState]) -> list[Entry]:
    """Without the corrections of imports that have been undone, or the events that undid them."""
    undone = undone_corrections([entry.event for entry in history.entries])
    return [entry for at, entry in enumerate(history.entries) if at not in undone]
