"""A duel's plays in plain sentences, each with what it did."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.duel.play import FIREPOWER, MOBILITY, Play, kind_of, spelt_out
from rules_engine.duel.scale import Removal
from rules_engine.duel.scoring.checks import check_possible
from rules_engine.duel.scoring.placing import Ending
from rules_engine.duel.scoring.scoreboard import PlayOutcome, Scoreboard, ScoredEntrant


class DoubtReason(StrEnum):
    """Why a play that was entered unaware of another scorer's needs a look."""

    NONE = ""
    TWIN = "twin"
    CREDIT = "credit"
    # A ruling lets it stand, though it makes no sense.
    EXCUSED = "excused"


ENDINGS = {
    Ending.LAST_RUNNING: "the last one running",
    Ending.TARGET_SCORE: "the target score",
    Ending.TURN_LIMIT: "the turn limit",
    Ending.DECIDED: "the deciding play",
    # Any scorer can end a duel so. Only a referee can go on to name its winner.
    Ending.REFEREE: "a call at the table",
}
SENSELESS = "This no longer makes sense."
GROUNDS = "This is grounds for disqualification. Disqualify the duellist, or let it stand."
_FLAGS = {
    DoubtReason.TWIN: "Another scorer entered the same play. Is it here twice?",
    DoubtReason.CREDIT: (
        "It arrived after another scorer's play on this vehicle. Check who has the kill."
    ),
}


class ScoredPlay(NamedTuple):
    entry: int
    play: Play
    tap: str
    outcome: PlayOutcome
    doubt: str

    @property
    def is_senseless(self) -> bool:
        """Whether its doubt is that a later change has made it impossible."""
        return self.doubt.startswith(SENSELESS)

    @property
    def is_referred(self) -> bool:
        """Whether its doubt is that a referee may disqualify its duellist for it."""
        return self.doubt == GROUNDS


def tell(scoreboard: Scoreboard, entry: int, play: Play, tap: str, flag: DoubtReason) -> ScoredPlay:
    """Apply a play. One that a later change has made impossible stands, in doubt."""
    doubt = _FLAGS.get(flag, "")
    try:
        check_possible(scoreboard, play)
    except Refused as refusal:
        doubt = "" if flag is DoubtReason.EXCUSED else f"{SENSELESS} {refusal}"
    outcome = scoreboard.apply(play)
    if not doubt and outcome.removal is Removal.REFEREE:
        doubt = GROUNDS
    return ScoredPlay(entry, play, tap, outcome, doubt)


def sentence(
    scoreboard: Scoreboard, play: Play, names: Mapping[str, str], kill: bool = False
) -> str:
    known = scoreboard.plays.get(play.kind)
    label = known.label if known else spelt_out(play.kind)
    kind = kind_of(play)
    form = kind.sentence_with_target if play.target and kind.sentence_with_target else kind.sentence
    text = form.format(who=names[play.duellist], target=names.get(play.target), label=label)
    if play.thing:
        text += "".join(f" ({one.name})" for one in scoreboard.things() if one.id == play.thing)
    if play.team:
        text += f" for {play.team}"
    if play.method:
        text += " on foot" if play.method == "on_foot" else f" by {spelt_out(play.method)}"
    if play.amount != 1 and play.kind != "award":
        text += f", {play.amount:.0f} times"
    if kill and play.kind in (MOBILITY, FIREPOWER):
        text += ", which completes the kill"
    if play.shared_with:
        text += f", sharing the credit with {' and '.join(names[who] for who in play.shared_with)}"
    return f"{text}: {play.note}" if play.note else f"{text}."


def condition(entrant: ScoredEntrant) -> str:
    states = {
        "Expelled": entrant.expelled,
        "Disqualified": entrant.removed,
        "Dead": entrant.dead,
        "Finished": entrant.finished_at,
        "Surrendered": entrant.surrendered,
        "Exited": entrant.exited,
        "Destroyed": not entrant.halves,
        "Cannot move": MOBILITY not in entrant.halves,
        "Cannot fire": FIREPOWER not in entrant.halves,
    }
    return next((state for state, holds in states.items() if holds), "Running")
