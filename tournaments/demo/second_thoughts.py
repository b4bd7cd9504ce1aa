"""A slip that is undone from the club's recent changes, and a ruling on a closed championship."""

from duellists.models.careers import ResultLine
from duellists.models.roster import Duellist
from duellists.roster.operations import rename_duellist
from eventlog.operations import OPERATOR
from rules_engine.duel.rulings.on_duellists import Warned
from tournaments.changes.change import changes_of
from tournaments.changes.operations import undo_change
from tournaments.results.models.championships import Championship
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import make_ruling


def second_thoughts(club: str) -> None:
    season = Championship.objects.filter(club=club).exclude(closed=None).earliest("opened")
    last = ResultLine.objects.filter(championship=season.id).latest("opened", "order")
    draft = Warned(last.duellist_id, reason="The record sheet was handed in a month late.")
    make_ruling(OPERATOR, scope=Scope.of(season), draft=draft, reopen=True)

    name = Duellist.objects.get(id=last.duellist_id).name
    rename_duellist(OPERATOR, duellist=last.duellist_id, name=name.upper())
    undo_change(OPERATOR, club=club, change=changes_of(club)[:1][0].id)
