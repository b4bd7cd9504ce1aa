"""A download may have been used as a blank form, with another night typed over a duel's rows."""

from rules_engine.duel.stream import identity, on_other_days
from tournaments.duels.titles import title
from tournaments.imports.downloads.edits import Edit
from tournaments.imports.matching.asking import SAME, SAME_OR_ANOTHER, question_key
from tournaments.imports.matching.summaries import finishing_order, mostly_shared
from tournaments.imports.sheets.questions import Interview


def is_written_over(edit: Edit, interview: Interview, *, taken: bool, alone: bool) -> bool:
    """`taken` if a stored duel has the edited heading, and `alone` if the file has no other id."""
    was, filed, now = edit.downloaded.heading, edit.filed.heading, edit.history.state.heading
    if any(identity(h) == identity(filed) and h.played_on == filed.played_on for h in (was, now)):
        return False
    entrants = (frozenset(copy.by_duellist()) for copy in (edit.downloaded, edit.filed))
    reordered = finishing_order(edit.downloaded.lines) != finishing_order(edit.filed.lines)
    elsewhen = on_other_days(was, filed) or (alone and identity(was) != identity(filed))
    if mostly_shared(*entrants) and not (reordered and elsewhen):
        return False
    if taken:
        return True
    text = (
        f"The rows that were downloaded as “{title(was)}” now say “{title(filed)}”, "
        "with other results. Is it the same duel?"
    )
    return interview.ask(question_key("duel", was), text, SAME_OR_ANOTHER) != SAME
