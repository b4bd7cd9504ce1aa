"""Who is in a play sheet's duel when no row says so."""

from rules_engine.plays.play import Play
from rules_engine.text import name_key
from tournaments.sheets.duels import SheetDuel


def enter_everyone(duel: SheetDuel) -> None:
    """A name that is only ever a target may be a misspelling, so it is not entered."""
    first: dict[str, tuple[str, int]] = {}
    for play, row in zip(duel.plays, duel.rows, strict=True):
        first.setdefault(name_key(play.duellist), (play.duellist, row))
    teams = {name_key(play.duellist): play.team for play in duel.plays if play.team}
    duel.plays[:0] = [Play("enter", name, team=teams.get(k, "")) for k, (name, _) in first.items()]
    duel.rows[:0] = [row for _, row in first.values()]
