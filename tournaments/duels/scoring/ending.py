"""What a scorer should know before ending a duel: who wins, and what is held for the referee."""

from collections.abc import Iterable
from contextlib import suppress

from rules_engine.core.errors import Refused
from rules_engine.duel.deciding import plays
from rules_engine.duel.scoring.placing import Call
from tournaments.duels.scoring.answers import EndingNow
from tournaments.duels.scoring.models import HeldTap
from tournaments.duels.scoring.operations import entry_named
from tournaments.duels.scoring.parties import among_entrants
from tournaments.duels.scoring.shown import DuelView, who_won
from tournaments.duels.scoring.taps import Tap

# Each one that is tried scores the duel again.
_MOST_TRIED = 20


def ending_now(view: DuelView) -> EndingNow:
    now = who_won(view.standing(if_called=Call()))
    rows = HeldTap.objects.filter(duel=view.history.id, settled=False)[:_MOST_TRIED]
    taps = {row.tap: row.body for row in rows}

    def change(*counted: Tap) -> str:
        then = _who_would_win(view, counted) if counted else now
        return "" if then == now else then

    changes = {id: change(tap) for id, tap in taps.items()}
    return {
        "who_wins": now,
        "held": [
            {"text": one["text"], "if_counted": changes.get(one["tap"], "")} for one in view.held()
        ],
        "if_all_counted": "" if any(changes.values()) else change(*taps.values()),
    }


def _who_would_win(view: DuelView, taps: Iterable[Tap]) -> str:
    """If a referee made room for each tap and added it. One that is impossible is passed over."""
    trial = DuelView(history := view.history.copy())
    trial.duellists = view.duellists
    for tap in taps:
        with suppress(Refused):
            if tap.play is None:
                history.add(plays.undo(history.state, entry_named(trial.played, tap.undo)))
            elif (play := among_entrants(tap.play, trial.names)).duellist in trial.names:
                while rival := plays.contradicted_by(trial.played, play):
                    history.add(plays.undo(history.state, rival))
                history.add(plays.record(history.state, play))
    return who_won(trial.standing(if_called=Call()))
