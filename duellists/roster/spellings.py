"""Other spellings of a duellist's name, which a club has confirmed for its imports."""

from typing import Annotated, Any

from duellists.clubs.roles import require
from duellists.models.aliases import profile_among
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist, Spelling
from duellists.roster.name_book import NameBook
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import IdOf, Name, as_input
from rules_engine.core.text import name_key
from rules_engine.people import duellists


class Spellings:
    """One club's. What it is told to remember waits in the name book, to be saved later."""

    def __init__(self, name_book: NameBook) -> None:
        self._name_book = name_book
        rows = Spelling.objects.filter(club=name_book.club).select_related("duellist")
        self._meant = {name_key(row.name): row.duellist for row in rows}

    def meant_by(self, name: str) -> Duellist | None:
        return self._meant.get(name_key(name))

    def remember(self, name: str, duellist: str) -> None:
        history = self._history(duellist)
        history.add(duellists.remember_spelling(history.state, self._name_book.club, name))

    def _history(self, duellist: str) -> History[Any]:
        for history in (*self._name_book.respelt, *self._name_book.newcomers):
            if history.id == duellist:
                return history
        self._name_book.respelt.append(store.load(DUELLIST, duellist))
        return self._name_book.respelt[-1]


@as_input("name", "duellist")
@operation
def forget_spelling(
    writer: Writer,
    *,
    club: str,
    duellist: Annotated[str, IdOf(Duellist), "Whom it means."],
    name: Annotated[Name, "As the club's files write it."],
) -> str:
    """Results stay where they are. The next import with that spelling asks again."""
    spelt = Spelling.objects.filter(club=club, name=name).values_list("duellist", flat=True)
    duellist = profile_among(duellist, set(spelt))
    writer.lock(DUELLIST.stream(duellist), register=True)
    require(writer.caller, Duty.ORGANIZE, club)
    history = writer.load(DUELLIST, duellist)
    writer.save(history.add(duellists.forget_spelling(history.state, club, name)))
    return duellist
