"""The one place that decides what is sealed from whom. Ask it before a role shows a secret."""

from collections.abc import Collection
from functools import cached_property

from django.db.models import Q, QuerySet

from duellists.models.aliases import Aliases
from duellists.models.claims import Claim, FormerPlayer, acts_for
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.errors import Forbidden
from eventlog.operations import Caller
from eventlog.streams import History
from rules_engine.people.duellists import ClaimApproved, ClaimMade, DuellistState
from tournaments.duels.seals.contests import SealedContest, entered_by, opened_before, running
from tournaments.duels.seals.models import Unsealing


class Sealed(Forbidden):
    """The caller has the role, but would have to unseal this contest first."""

    def __init__(self, contest: SealedContest) -> None:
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
        self._entrants: dict[SealedContest, str | None] = {}
        self._first_entrants: dict[SealedContest, str] = {}

    @cached_property
    def own(self) -> frozenset[str]:
        """The duellists that the caller plays. Ask `own_in` whose secrets they may see."""
        if not self._account:
            return frozenset()
        return frozenset(acts_for(self._account).values_list("id", flat=True))

    def own_in(self, contest: SealedContest) -> frozenset[str]:
        """Those of `own` that are not sealed there.

        An organizer approves their own claims, so claiming a second entrant must open nothing.
        """
        if len(self._played) < 2 or not self.is_sealed(contest):
            return self.own
        if (whole := contest.whole) not in self._first_entrants:
            entered = (one for one in self._in_claim_order if self._entered_as(one, [whole]))
            self._first_entrants[whole] = next(entered, "")
        kept = self._aliases.kin(self._first_entrants[whole])
        later = (one for one in self._self_approved if one not in kept)
        return self.own.difference(*map(self._aliases.kin, later))

    def entrant_in(self, contest: SealedContest) -> str | None:
        """The duellist as whom the caller competes there, while its designs are secret."""
        if not self._played:
            return None
        if (whole := contest.whole) not in self._entrants:
            self._entrants[whole] = self._entered([whole] if whole.is_running else []).get(whole)
        return self._entrants[whole]

    def is_sealed(self, contest: SealedContest, duellist: str = "") -> bool:
        """Whether that duellist's secrets there are sealed, or with none given, any rival's."""
        if not self.entrant_in(contest) or self.unsealed & {contest.id, contest.whole.id}:
            return False
        return not duellist or duellist not in self.own_in(contest)

    def require_unsealed(self, contest: SealedContest, duellist: str = "") -> None:
        if self.is_sealed(contest, duellist):
            raise Sealed(contest)

    def on_garage(self, duellist: str) -> SealedContest | None:
        """A garage belongs to no contest, so any in which its owner is a rival seals it."""
        if not (sealing := [one for one in self.contests if duellist not in self.own_in(one)]):
            return None
        shared = entered_by(self._aliases.kin(duellist), sealing)
        return next((one for one in sealing if one in shared), None)

    def require_garage_unsealed(self, duellist: str) -> None:
        if contest := self.on_garage(duellist):
            raise Sealed(contest)

    @cached_property
    def contests(self) -> list[SealedContest]:
        """Every whole contest that is sealed."""
        if not self._played:
            return []
        still_sealed = [one for one in running() if one.id not in self.unsealed]
        entered = self._entered(still_sealed)
        return [one for one in still_sealed if one in entered]

    @cached_property
    def unsealed(self) -> set[str]:
        """The ids of the contests that the caller has unsealed, and not sealed again."""
        rows = Unsealing.objects.filter(account=self._account, sealed_at="")
        return set(rows.values_list("contest", flat=True))

    def _entered(self, among: Collection[SealedContest]) -> dict[SealedContest, str]:
        """Of several duellists, it names the one with the strongest claim, and then the first."""
        found: dict[SealedContest, str] = {}
        for duellist in sorted(self._in_claim_order, key=self._weakness):
            found = self._entered_as(duellist, among) | found
        return found

    def _weakness(self, duellist: str) -> int:
        if duellist not in self._claimed:
            return 2
        return 0 if self._claimed[duellist] else 1

    def _entered_as(
        self, duellist: str, among: Collection[SealedContest]
    ) -> dict[SealedContest, str]:
        """Giving up a duellist lifts no seal from a contest that had already begun."""
        if duellist not in self._claimed:
            among = opened_before(self._given_up[duellist], among)
        return entered_by(self._aliases.kin(duellist), among)

    @cached_property
    def _played(self) -> set[str]:
        return {*self._claimed, *self._given_up} if self._account else set()

    @cached_property
    def _in_claim_order(self) -> list[str]:
        if len(self._played) < 2:
            return list(self._played)
        claims = sorted(
            (entry.position, id)
            for id, history in self._histories.items()
            for entry in history.entries
            if entry.event == ClaimMade(self._account)
        )
        return list(dict.fromkeys(id for _, id in claims))

    @cached_property
    def _self_approved(self) -> list[str]:
        approvers = {
            id: entry.actor
            for id, history in self._histories.items()
            for entry in history.entries
            if entry.event == ClaimApproved(self._account)
        }
        return [id for id, approver in approvers.items() if approver == self._account]

    @cached_property
    def _histories(self) -> dict[str, History[DuellistState]]:
        return store.load_many(DUELLIST, self._played)

    @cached_property
    def _claimed(self) -> dict[str, bool]:
        """Whether each is approved. One that is not counts too: the caller says they play it."""
        return dict(Claim.objects.filter(account=self._account).values_list("duellist", "approved"))

    @cached_property
    def _given_up(self) -> dict[str, int]:
        """Each duellist, with the position in the log at which it was last given up."""
        former = FormerPlayer.objects.filter(account=self._account).order_by("ended")
        return dict(former.values_list("duellist", "ended"))

    @cached_property
    def _aliases(self) -> Aliases:
        return Aliases()


def unsealings_in(contest: SealedContest) -> QuerySet[Unsealing]:
    """A championship's include those of its duels, and a duel's those of its whole championship."""
    if contest.duel:
        within = Q(contest__in={contest.id, contest.whole.id})
    else:
        within = Q(championship=contest.championship)
    return Unsealing.objects.filter(within).select_related("duellist", "duel", "championship")
