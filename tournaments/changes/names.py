"""What things are called today. Rows arrive screened, so no name here is a hidden one."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from duellists.models.accounts import Account
from duellists.models.claims import Claim, FormerPlayer
from duellists.models.clubs import ClubRole
from duellists.models.tombstones import Tombstone
from eventlog.operations import OPERATOR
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
        officials = ClubRole.objects.filter(club=self._club).values("account")
        return {
            account
            for rows in (Claim.objects, FormerPlayer.objects)
            for account in rows.filter(duellist__hidden=True)
            .exclude(account__in=officials)
            .values_list("account", flat=True)
        }
