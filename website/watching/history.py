"""What happened to a played duel besides its plays."""

from collections.abc import Iterator
from typing import Any

from duellists.models.roster import Duellist
from eventlog.streams import History
from rules_engine.core.figures import plain
from rules_engine.duel import stream
from rules_engine.duel.docket.effects import Reopen, Rescore
from rules_engine.duel.docket.filed import FiledRuling
from rules_engine.duel.scoring import events, story
from tournaments.duels.correction_words import heading_changes


def corrections(history: History[stream.DuelState]) -> Iterator[tuple[str, list[str]]]:
    """Each undo, reopening and restatement, with the time and what stood before it."""
    ever = {
        getattr(getattr(entry.event, "play", None), "duellist", "") for entry in history.entries
    }
    names = dict(Duellist.objects.filter(id__in=ever).values_list("id", "name"))
    state = stream.DuelState()
    for entry in history.entries:
        event, recorded_at = entry.event, entry.recorded_at
        if state.played and (changes := _changes(state, state.played, event, names)):
            yield recorded_at, changes
        stream.evolve(state, event)


def _changes(
    state: stream.DuelState, played: events.Scoring, event: Any, names: dict[str, str]
) -> list[str]:
    match event:
        case stream.HeadingCorrected():
            return heading_changes(state.heading, event.heading)
        case events.PlayUndone() if event.entry in played.plays:
            # An empty scoreboard has the words, without a replay for each undo.
            play = played.plays[event.entry].play
            return [f"Undone: {story.sentence(played.new_scoreboard(), play, names)}"]
        case events.ScaleRestated():
            return [_restated(played, names)]
        case FiledRuling() if event.has_effect(Rescore):
            return [_restated(played, names)]
        case FiledRuling() if event.has_effect(Reopen):
            return [f"Reopened by ruling {event.number}. It had ended: {_score(played, names)}"]
    return []


def _restated(played: events.Scoring, names: dict[str, str]) -> str:
    return f"The scale was restated. On {played.scale.name} it stood: {_score(played, names)}"


def _score(played: events.Scoring, names: dict[str, str]) -> str:
    return ", ".join(f"{names[p.entrant.duellist]} {plain(p.score)}" for p in played.placings())
