"""What someone who has just signed up can be told."""

from duellists.roster.keepers import plays
from eventlog.operations import Caller
from rules_engine.core.text import name_key
from tournaments.championships.entries.listing import name_book_of
from tournaments.championships.entries.models import Application
from tournaments.results.models.championships import Championship


def will_play(caller: Caller, championship: Championship, name: str) -> bool:
    """Whether the caller is that name's player, or will be once its sign-up is approved."""
    name_book = name_book_of(championship.club_id, championship.id)
    if not name_book.is_new(name):
        return plays(caller, name_book.resolve(name))
    waiting = Application.objects.filter(championship=championship.id, key=name_key(name))
    return waiting.filter(player=caller.id).exists()
