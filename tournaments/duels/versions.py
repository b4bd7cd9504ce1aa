from typing import Any

from eventlog.caching import published
from eventlog.database import execute_often
from tournaments.duels.projection import DUEL
from tournaments.standings.summary import STANDINGS

_BY_SLUG = (
    f"FROM tournaments_duel d JOIN eventlog_head h ON h.stream = '{DUEL.stream('')}' || d.id"
    " WHERE d.slug = %s"
)
_SHOWN = (
    "SELECT h.hash, CASE WHEN d.championship_id IS NULL THEN 0"
    f" ELSE {published(STANDINGS, 'd.championship_id')} END {_BY_SLUG}"
)


def duel_version(slug: str, **kwargs: Any) -> int | None:
    """A duel's pages show its own stream, and its championship's name and rule."""
    for last_hash, position in execute_often(_SHOWN, [slug]):
        return None if position is None else int(last_hash, 16) + int(position)
    return None


def stream_version(slug: str) -> int | None:
    """Every spectator asks for this every second."""
    rows = execute_often(f"SELECT h.version {_BY_SLUG}", [slug])
    return int(rows[0][0]) if rows else None
