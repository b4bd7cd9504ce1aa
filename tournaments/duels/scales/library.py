"""The scales that a club can pick from: those shipped, and those of its own duels."""

from django.db.models import QuerySet

from eventlog import store
from rules_engine.core.errors import Refused
from rules_engine.duel.play import code
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import shipped
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL


def played_duels(club: str) -> QuerySet[Duel]:
    return Duel.objects.filter(club=club).exclude(scale_name="")


def scale_of(duel: Duel) -> Scale:
    played = store.load(DUEL, duel.id).state.played
    if played is None:
        raise Refused("That duel has no scale.", "scale")
    return played.scale


def shipped_scale(name: str) -> Scale | None:
    """By its key, or else its name."""
    keys = {code(key): scale for key, scale in shipped().items()}
    return keys.get(code(name)) or {code(s.name): s for s in shipped().values()}.get(code(name))


def find_scale(name: str, club: str, given: Scale | None = None) -> Scale:
    """The one given in a file, then a shipped one, then the club's latest of that name."""
    if given and code(name) in ("", code(given.name)):
        return given
    if found := shipped_scale(name):
        return found
    for duel in played_duels(club).only("scale_name").iterator():
        if code(duel.scale_name) == code(name):
            return scale_of(duel)
    cause = f"There is no scale called “{name[:100]}”" if name else "No scale is named"
    raise Refused(f"{cause}. Give a scale file, or name one of: {', '.join(shipped())}.", "scale")
