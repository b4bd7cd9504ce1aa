"""What things are called today. Rows arrive screened, so no name here is a hidden one."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from duellists.models.accounts import Account
from duellists.models.clubs import ClubRole
from duellists.models.roster import HiddenName
from duellists.models.tombstones import Tombstone
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.operations import OPERATOR
from rules_engine.people.duellists import ClaimApproved, ClaimMade
from tournaments.removals.kinds import REMOVABLE


class Names:
    """Each is looked up once. `kind` is the name of a kind of stream."""

    def __init__(self, club: str) -> None:
        self._club = club
        self._rows: dict[str, Any] = {}
        self._accounts = {OPERATOR.id: "the site's operator", "": "a visitor"}

    def row(self, kind: str, id: str) -> Any:
        """None if it has been removed, or is out of the reader's sight."""
        if id not in self._rows:
            self._rows[id] = REMOVABLE[kind].model.objects.filter(id=id).first()
        return self._rows[id]

    def of(self, kind: str, id: str) -> str:
        found = self.row(kind, id) or self._removed.filter(id=id).first()
        return str(getattr(found, "own_name", found)) if found else f"a removed {kind}"

    def account(self, id: str) -> str:
        if id not in self._accounts:
            found = Account.objects.filter(pk=id).values_list("username", flat=True).first()
            self._accounts[id] = found or "a deleted account"
        return "a player" if id in self._unnamed else self._accounts[id]

    @property
    def _removed(self) -> QuerySet[Tombstone]:
        return Tombstone.objects.filter(club=self._club)

    @cached_property
    def _unnamed(self) -> set[str]:
        """A player's username could give a hidden duellist away. An official's is public."""
        # The log is asked, since a removed duellist has no rows for its claims.
        hidden = store.load_many(DUELLIST, HiddenName.objects.values_list("pk", flat=True))
        events = (entry.event for history in hidden.values() for entry in history.entries)
        players = {one.account for one in events if isinstance(one, ClaimMade | ClaimApproved)}
        officials = ClubRole.objects.filter(club=self._club).values_list("account", flat=True)
        return players.difference(officials) if players else players
