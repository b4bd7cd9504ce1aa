"""The one place that decides what is sealed from whom. Ask it before a role shows a secret."""

from collections.abc import Collection
from functools import cached_property

from django.db.models import Q, QuerySet

from duellists.models.aliases import Aliases
from duellists.models.claims import Claim, FormerPlayer, acts_for
from eventlog.errors import Forbidden
from eventlog.operations import Caller
from tournaments.duels.seals.contests import Contest, entered_by, opened_before, running
from tournaments.duels.seals.models import Unsealing


class Sealed(Forbidden):
    """The caller has the role, but would have to unseal this contest first."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        super().__init__(
            f"You compete in {contest.whole.row()}, so your rivals' designs and damage are sealed "
            f"from you. You can unseal them at {contest.get_absolute_url()}, and the entrants "
            "will see that you did."
        )


class Seals:
    """What is sealed from one caller. It remembers its answers, so keep it for one request."""

    def __init__(self, caller: Caller) -> None:
        self._account = caller.id
        self._entrants: dict[Contest, str | None] = {}

    @cached_property
    def own(self) -> frozenset[str]:
        """The duellists whose designs are the caller's own, and so are never sealed."""
        if not self._account:
            return frozenset()
        return frozenset(acts_for(self._account).values_list("id", flat=True))

    def entrant_in(self, contest: Contest) -> str | None:
        """The duellist as whom the caller competes there, while its designs are secret."""
        if not self._has_played:
            return None
        if (whole := contest.whole) not in self._entrants:
            self._entrants[whole] = self._entered([whole] if whole.is_running else []).get(whole)
        return self._entrants[whole]

    def is_sealed(self, contest: Contest, duellist: str = "") -> bool:
        """Whether that duellist's secrets there are sealed, or with none given, any rival's."""
        if not self.entrant_in(contest) or duellist in self.own:
            return False
        return self.unsealed.isdisjoint({contest.id, contest.whole.id})

    def require_unsealed(self, contest: Contest, duellist: str = "") -> None:
        if self.is_sealed(contest, duellist):
            raise Sealed(contest)

    def on_garage(self, duellist: str) -> Contest | None:
        """A garage belongs to no contest, so any in which its owner is a rival seals it."""
        if not self.contests or duellist in self.own:
            return None
        shared = entered_by(self._aliases.kin(duellist), self.contests)
        return next((one for one in self.contests if one in shared), None)

    def require_garage_unsealed(self, duellist: str) -> None:
        if contest := self.on_garage(duellist):
            raise Sealed(contest)

    @cached_property
    def contests(self) -> list[Contest]:
        """Every whole contest that is sealed."""
        if not self._has_played:
            return []
        still_sealed = [one for one in running() if one.id not in self.unsealed]
        entered = self._entered(still_sealed)
        return [one for one in still_sealed if one in entered]

    @cached_property
    def unsealed(self) -> set[str]:
        """The ids of the contests that the caller has unsealed, and not sealed again."""
        rows = Unsealing.objects.filter(account=self._account, sealed_at="")
        return set(rows.values_list("contest", flat=True))

    def _entered(self, among: Collection[Contest]) -> dict[Contest, str]:
        """Giving up a duellist lifts no seal from a contest that had already begun."""
        found: dict[Contest, str] = {}
        for former in self._given_up:
            begun = opened_before(former.ended, among)
            found |= entered_by(self._aliases.kin(former.duellist_id), begun)
        for duellist in self._claimed:
            found |= entered_by(self._aliases.kin(duellist), among)
        return found

    @property
    def _has_played(self) -> bool:
        return bool(self._account and (self._claimed or self._given_up))

    @cached_property
    def _claimed(self) -> list[str]:
        """A claim that awaits approval counts: the caller says that they play the duellist."""
        claims = Claim.objects.filter(account=self._account).order_by("approved", "duellist_id")
        return list(claims.values_list("duellist", flat=True))

    @cached_property
    def _given_up(self) -> list[FormerPlayer]:
        return list(FormerPlayer.objects.filter(account=self._account).order_by("ended"))

    @cached_property
    def _aliases(self) -> Aliases:
        return Aliases()


def unsealings_in(contest: Contest) -> QuerySet[Unsealing]:
    """A championship's include those of its duels, and a duel's those of its whole championship."""
    if contest.duel:
        within = Q(contest__in={contest.id, contest.whole.id})
    else:
        within = Q(championship=contest.championship)
    return Unsealing.objects.filter(within).select_related("duellist", "duel", "championship")
