"""What happened to a played duel besides its plays."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from duellists.models.roster import Duellist
from eventlog.streams import History
from rules_engine.core.figures import plain
from rules_engine.duel.docket.effects import Reopen
from rules_engine.duel.docket.filed import FiledRuling
from rules_engine.duel.scoring import story
from rules_engine.duel.stream import DuelState, HeadingCorrected
from tournaments.duels.correction_words import heading_changes
from tournaments.duels.scoring.operations import scoring_of
from tournaments.duels.undone import standing_entries


def corrections(history: History[DuelState]) -> Iterator[tuple[str, list[str]]]:
    """Each undo, reopening and restatement, with the time and what stood before it."""
    for entry, changes in sorted([*_headings(history), *_revisions(history)]):
        if changes:
            yield history.entries[entry - 1].recorded_at, changes


def _headings(history: History[DuelState]) -> Iterator[tuple[int, list[str]]]:
    if not history.state.former_headings:
        return
    standing = {entry.position for entry in standing_entries(history)}
    corrected = (
        (entry, stored.event.heading)
        for entry, stored in enumerate(history.entries, 1)
        if isinstance(stored.event, HeadingCorrected) and stored.position in standing
    )
    for before, (entry, after) in zip(history.state.former_headings, corrected, strict=False):
        yield entry, heading_changes(before, after)


def _revisions(history: History[DuelState]) -> Iterator[tuple[int, list[str]]]:
    played = scoring_of(history)
    named = {who for one in played.superseded for who, _ in one.scores}
    named.update(who for one in played.superseded if one.undone for who in one.undone.parties)
    names = {id: duellist.name for id, duellist in Duellist.with_removed(named).items()}
    # An empty scoreboard has the words for its scale's plays.
    for scale, superseded in groupby(played.superseded, attrgetter("scale")):
        wording = played.new_scoreboard(scale)
        for entry, _, undone, scores in superseded:
            event = history.entries[entry - 1].event
            stood = ", ".join(f"{names[who]} {plain(score)}" for who, score in scores)
            if undone:
                yield entry, [f"Undone: {story.sentence(wording, undone, names)}"]
            elif isinstance(event, FiledRuling) and event.has_effect(Reopen):
                yield entry, [f"Reopened by ruling {event.number}. It had ended: {stood}"]
            else:
                yield entry, [f"The scale was restated. On {scale.name} it stood: {stood}"]
