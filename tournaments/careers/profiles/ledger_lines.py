"""Ledger lines as a reader sees them."""

from fractions import Fraction
from typing import NamedTuple

from rules_engine.core.figures import dollars, plain, signed
from rules_engine.people.postings import CASH, Posting
from tournaments.careers.profiles.profile import Profile
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel


class LedgerLine(NamedTuple):
    """`balance` is its account's, after it."""

    posting: Posting
    balance: Fraction
    duel: Duel | None
    championship: Championship | None
    story: str

    @property
    def printed(self) -> tuple[str, str]:
        amount = self.posting.amount
        if self.posting.account == CASH:
            return ("+" if amount > 0 else "") + dollars(amount), dollars(self.balance)
        return signed(amount), plain(self.balance)


def ledger_lines(profile: Profile) -> list[LedgerLine]:
    """Oldest first."""
    duels = {appearance.duel.id: appearance.duel for appearance in profile.appearances}
    incidents = profile.incidents
    balances: dict[str, Fraction] = {}
    lines = []
    for posting in profile.ledgers.postings:
        balances[posting.account] = balance = balances.get(posting.account, 0) + posting.amount
        story = incidents[posting.entry].story if posting.entry in incidents else ""
        within = profile.championships.get(posting.championship)
        lines.append(LedgerLine(posting, balance, duels.get(posting.duel), within, story))
    return lines
