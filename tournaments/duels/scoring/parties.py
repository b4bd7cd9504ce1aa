"""From what a play calls its duellists to their ids."""

from collections.abc import Iterable

from msgspec.structs import replace

from duellists.models.roster import Duellist
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from rules_engine.duel.play import Play


def among_entrants(play: Play, entrants: Iterable[str]) -> Play:
    """Each may be an id, a slug or a name. One that is nobody's is left for the rules to refuse."""
    ids = set(entrants)
    if {play.duellist, play.target, *play.shared_with} <= ids | {""}:
        return play
    known = Duellist.objects.filter(id__in=ids)

    def resolve(written: str, field: str) -> str:
        found = [one.id for one in known if written in (one.id, one.slug)]
        found = found or [one.id for one in known if name_key(one.name) == name_key(written)]
        if len(found) > 1:
            raise Refused("Two entrants have this name. Give the slug.", field)
        return found[0] if found else written

    return replace(
        play,
        duellist=resolve(play.duellist, "duellist"),
        target=resolve(play.target, "target"),
        shared_with=tuple(resolve(who, "shared_with") for who in play.shared_with),
    )
