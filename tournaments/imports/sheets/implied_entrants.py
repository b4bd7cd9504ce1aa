"""Who is in a play sheet's duel when no row says so."""

from duellists.roster.likeness import NameIndex
from rules_engine.core.text import name_key
from rules_engine.duel.play import Play
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.duels import SheetDuel
from tournaments.imports.sheets.records import SourceRow


def enter_everyone(duel: SheetDuel) -> None:
    """Enters those with a play, and then those who are only a target or share a credit.

    One of the latter who looks like someone else in the duel may be a misspelling. That name is
    not entered, so the import stops at it.
    """
    first: dict[str, tuple[str, SourceRow]] = {}
    for play, row in zip(duel.plays, duel.rows, strict=True):
        first.setdefault(name_key(play.duellist), (play.duellist, row))
    entered = NameIndex(name for name, _ in first.values())
    for play, row in zip(duel.plays, duel.rows, strict=True):
        for name in play.parties:
            if not (name_key(name) in first or cells.is_missing(name) or entered.like(name)):
                first[name_key(name)] = name, row
                entered.add(name)
    teams = {name_key(play.duellist): play.team for play in duel.plays if play.team}
    duel.plays[:0] = [Play("enter", name, team=teams.get(k, "")) for k, (name, _) in first.items()]
    duel.rows[:0] = [row for _, row in first.values()]


def has_implied_entries(duel: SheetDuel) -> bool:
    """An entry that no row spells out has the row of the play that implies it."""
    return bool(duel.plays) and duel.rows[0] in duel.rows[1:]
