from eventlog.caching import published
from eventlog.database import execute_often
from tournaments.duels.projection import DUEL
from tournaments.standings.summary import STANDINGS

_HEADS = f"tournaments_duel d JOIN eventlog_head h ON h.stream = '{DUEL.stream('')}' || d.id"
# A duel's pages show its own stream, and its championship's name and rule.
DUEL_VERSION = (
    "SELECT h.hash || CASE WHEN d.championship_id IS NULL THEN 0"
    f" ELSE {published(STANDINGS, 'd.championship_id')} END FROM {_HEADS} WHERE d.slug = asked.slug"
)


def stream_version(slug: str) -> int | None:
    """Every spectator asks for this every second."""
    rows = execute_often(f"SELECT h.version FROM {_HEADS} WHERE d.slug = %s", [slug])
    return int(rows[0][0]) if rows else None
