from duellists.clubs.projection import CLUB
from eventlog import store
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.summary import STANDINGS


def duel_version(slug: str) -> str | None:
    """A duel's pages show its own stream, its club, and its championship's name and rule."""
    duel = Duel._base_manager.filter(slug=slug).first()
    if duel is None:
        return None
    standings = STANDINGS.published(duel.championship_id) if duel.championship_id else 0
    if standings is None:
        return None
    return f"{store.heads([DUEL.stream(duel.id), *streams_around(duel)])} {standings}"


def streams_around(duel: Duel) -> list[str]:
    within = [CHAMPIONSHIP.stream(duel.championship_id)] if duel.championship_id else []
    return [CLUB.stream(duel.club_id), *within]
