"""A name whose entry was removed cannot sign up again. An organizer can still enter it."""

from duellists.models.naming import slug_words
from duellists.roster.projection import DUELLIST
from eventlog import store
from rules_engine.championship.programmes.proceedings import Proceedings


def is_barred(proceedings: Proceedings, name: str, duellist: str) -> bool:
    """`duellist` is whom the name finds. Other capitals, spaces or stops make no new name."""
    if duellist in proceedings.barred:
        return True
    removed = store.load_many(DUELLIST, proceedings.barred).values()
    names = (one for who in removed for one in (who.state.name, *who.state.former_names))
    return _letters(name) in map(_letters, names)


def _letters(name: str) -> str:
    return slug_words(name).replace("-", "") or name
