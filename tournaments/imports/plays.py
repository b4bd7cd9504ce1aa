"""A play sheet's duels, decided: each is begun, played through and closed."""

from collections.abc import Iterator, Sequence

from duellists.roster.likeness import look_alike, nearest
from duellists.roster.name_book import NameBook
from eventlog.streams import History
from rules_engine.core.errors import Invalid, Problem, Refused
from rules_engine.core.text import name_key
from rules_engine.duel.deciding import plays
from rules_engine.duel.play import code
from rules_engine.duel.scale import Scale
from rules_engine.duel.scoring.checks import clean_play
from rules_engine.duel.scoring.events import Scoring, Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.stream import DuelState, evolve
from tournaments.duels.scales.library import shipped_scale
from tournaments.duels.scoring.operations import scoring_of
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.imports.sheets.duels import SheetDuel
from tournaments.imports.sheets.implied_entrants import has_implied_entries


def record_played(decider: SheetDecider, duel: SheetDuel, scale: Scale) -> History[DuelState]:
    _enter_once(decider.name_book, duel)
    history = decider.begin(duel.heading, scale, Switches(plays.counts_shots(duel.plays, scale)))
    try:
        decider.play(history, duel.plays)
    except Invalid as invalid:
        raise Invalid(_with_names(invalid.problems, decider.name_book, duel)) from invalid
    return history.add(plays.close(scoring_of(history), Call(), history.state.fight))


def require_same(decider: SheetDecider, history: History[DuelState], duel: SheetDuel) -> None:
    """A closed duel's plays are never changed quietly, so a file can only repeat them."""
    if history.state.played is None:
        raise Refused("This duel is already recorded as a result sheet.", "duel")
    _enter_once(decider.name_book, duel)
    if not any(_repeats(decider, duel, played) for played in _as_closed(history)):
        raise Refused(
            "This duel is already recorded, with other plays or another scale. "
            "A referee can rule on its plays, or reopen it.",
            "duel",
        )


def _who(name_book: NameBook, name: str) -> str:
    """Equal for two ways of writing one duellist."""
    return next(map(name_book.aliases.survivor, name_book.ids_of([name])), name_key(name))


def _enter_once(name_book: NameBook, duel: SheetDuel) -> None:
    """Two spellings each imply an entry, and may have turned out to be one duellist's."""
    if not has_implied_entries(duel):
        return
    entered, kept = set(), []
    for play, row in zip(duel.plays, duel.rows, strict=True):
        who = _who(name_book, play.duellist)
        if play.kind != "enter" or who not in entered:
            kept.append((play, row))
        entered.add(who)
    duel.plays, duel.rows = [play for play, _ in kept], [row for _, row in kept]


def _with_names(
    problems: Sequence[Problem], name_book: NameBook, duel: SheetDuel
) -> Iterator[Problem]:
    """The rules know only ids. This quotes each unknown name, once, in place of their refusal."""
    entrants = [play.duellist for play in duel.plays if play.kind == "enter"]
    entered, quoted = {_who(name_book, name) for name in entrants}, set()
    for problem in problems:
        play = duel.plays[(problem.row or 1) - 1]
        named = [("duellist", play.duellist), ("target", play.target)]
        named += [("shared_with", name) for name in play.shared_with]
        unknown = [
            (field, name) for field, name in named if name and _who(name_book, name) not in entered
        ]
        if not unknown:
            yield problem
        for field, name in unknown:
            if name_key(name) not in quoted:
                quoted.add(name_key(name))
                yield Problem(_unknown(name, entrants, duel), field, problem.row)


def _unknown(name: str, entrants: list[str], duel: SheetDuel) -> str:
    closest = nearest(name, entrants)
    if has_implied_entries(duel) and look_alike(name, closest):
        return (
            f"Is “{name}” the same duellist as “{closest}”? If so, spell them alike. "
            "If not, give everyone in this duel an “enter” row."
        )
    return f"“{name}” has not entered this duel. The nearest name that has is “{closest}”."


def _as_closed(history: History[DuelState]) -> Iterator[Scoring]:
    """The duel each time that it closed, so that an old file still matches after a correction."""
    state = DuelState()
    for entry in history.entries:
        evolve(state, entry.event)
        if state.played and state.played.closed:
            yield state.played


def _repeats(decider: SheetDecider, duel: SheetDuel, played: Scoring) -> bool:
    named = shipped_scale(duel.scale)
    if duel.scale and code(named.name if named else duel.scale) != code(played.scale.name):
        return False
    try:
        entrants = list(played.scoreboard.entrants)
        filed = [
            clean_play(played.scoreboard, decider.with_ids(play, entrants)) for play in duel.plays
        ]
    except Refused:
        return False
    return filed == [recorded.play for recorded in played.recorded.values()]
