"""From what a play calls its duellists to their ids."""

from collections.abc import Iterable

from msgspec.structs import replace

from duellists.models.aliases import Aliases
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
        found = _called(written, known) or _merged_with(written, ids)
        if len(found) > 1:
            raise Refused("Two entrants have this name. Give the slug.", field)
        return found[0] if found else written

    return replace(
        play,
        duellist=resolve(play.duellist, "duellist"),
        target=resolve(play.target, "target"),
        shared_with=tuple(resolve(who, "shared_with") for who in play.shared_with),
    )


def _called(written: str, known: Iterable[Duellist]) -> list[str]:
    found = [one.id for one in known if written in (one.id, one.slug, one.own_slug)]
    return found or [one.id for one in known if name_key(one.own_name) == name_key(written)]


def _merged_with(written: str, entrants: set[str]) -> list[str]:
    """An entrant is shown under its survivor's name and slug, so those must find it."""
    if not written:
        return []
    aliases = Aliases()
    entrant_of = {profile: who for who in entrants for profile in aliases.kin(who)}
    others = Duellist.objects.filter(id__in=entrant_of.keys() - entrants)
    return list({entrant_of[profile] for profile in _called(written, others)})
