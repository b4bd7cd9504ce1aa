from duellists.naming import stand_in_id
from eventlog import showing, sight, store
from eventlog.caching import published
from eventlog.database import execute_often
from tournaments.duels.models import Duel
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
    if (screen := showing.screen()) and (stand_in_id(slug) or screen.may_change(slug)):
        # Only the ORM knows of the address that stands in for one with a hidden name.
        duel = Duel.objects.filter(slug=slug).first()
        return store.version(DUEL, duel.id) if duel else None
    sql = (
        f"SELECT h.version, c.id, c.approved FROM {_HEADS}"
        " JOIN duellists_club c ON c.id = d.club_id WHERE d.slug = %s"
    )
    for version, club, approved in execute_often(sql, [slug]):
        if approved or club not in sight.hidden_owners():
            return int(version)
    return None
