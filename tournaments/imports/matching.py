"""Which stored duel each duel in a file is."""

from collections.abc import Sequence

from duellists.careers.models import ResultLine
from duellists.roster.roll import names_of
from rules_engine import duels
from rules_engine.text import name_key
from tournaments.duels.models import Duel
from tournaments.sheets.duels import SheetDuel


def match_duels(championship: str, filed: Sequence[SheetDuel]) -> list[str | None]:
    """The id of the duel that has, or once had, the same round and name."""
    stored = list(Duel.objects.filter(championship=championship).order_by("opened"))
    wanted = {duels.identity(duel.heading): duel for duel in filed}
    ids = {duel.identity: duel.id for duel in stored}
    unmatched: dict[str, list[str]] = {}
    for identity, duel in wanted.items():
        if identity not in ids:
            unmatched.setdefault(name_key(duel.name), []).append(identity)
    for row in stored:
        if row.identity in wanted:
            continue
        former = [old for old in row.former_identities if old in wanted]
        twins = [key for key in unmatched.get(name_key(row.name), ()) if _twin(row, wanted[key])]
        if identity_found := next((key for key in former + twins if key not in ids), None):
            ids[identity_found] = row.id
    return [ids.get(identity) for identity in wanted]


def _twin(row: Duel, duel: SheetDuel) -> bool:
    """A round column was added to the sheet, or dropped: name, day and entrants are the same."""
    if (row.round and duel.round) or len({row.played_on, duel.played_on} - {None}) > 1:
        return False
    lines = ResultLine.objects.filter(duel=row.id).select_related("duellist__hidden_name")
    known = [set(map(name_key, (line.duellist.name, *names_of(line.duellist)))) for line in lines]
    filed = set(map(name_key, duel.names))
    return len(known) == len(filed) and all(names & filed for names in known)
