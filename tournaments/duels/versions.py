from typing import Any

from eventlog import store
from eventlog.caching import summary_version
from tournaments.duels.models import Duel
from tournaments.duels.projection import DUEL
from tournaments.standings.summary import STANDINGS


def duel_version(slug: str, **kwargs: Any) -> int | None:
    """A duel's pages show its own stream, and its championship's name and rule."""
    found = Duel.objects.filter(slug=slug).values_list("id", "championship").first()
    if found is None:
        return None
    position = store.last_position(DUEL, found[0])
    published = summary_version(STANDINGS, found[1]) if found[1] else position
    return None if published is None else hash((position, published))
