from eventlog import store
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.summary import STANDINGS
from website.kit.caching import published


def duel_version(slug: str) -> str | None:
    """A duel's pages show its own stream, and its championship's name and rule."""
    duel = Duel._base_manager.filter(slug=slug).first()
    if duel is None:
        return None
    standings = published(STANDINGS, duel.championship_id) if duel.championship_id else 0
    if standings is None:
        return None
    stream = DUEL.stream(duel.id)
    return f"{store.heads([stream])[stream]} {standings}"


def stream_version(slug: str) -> int | None:
    id = Duel.objects.filter(slug=slug).values_list("id", flat=True).first()
    return store.version(DUEL, id) if id else None
