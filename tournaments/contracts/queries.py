from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, cast

from django.db.models import Q, QuerySet
from django.urls import reverse

from duellists.clubs.roles import Duty, clubs_where
from duellists.roster.models import Duellist
from duellists.roster.veil import Veil
from eventlog.operations import Caller
from rules_engine import contracts
from rules_engine.careers.postings import Posting
from rules_engine.contracts import ContractEnded, ContractState, Status, Year
from tournaments.contracts.models import Contract
from tournaments.contracts.wins import Wins
from tournaments.sponsors.models import Backing, Sponsor
from tournaments.sponsors.queries import backings_of, survivors


@dataclass
class Deal:
    """A contract as it stands on a day. `flag` says why its source no longer holds."""

    contract: Contract
    duellist: Duellist
    on: date
    flag: str
    veil: Veil

    @property
    def id(self) -> str:
        return self.contract.id

    @property
    def sponsor(self) -> Sponsor:
        return cast(Sponsor, self.contract.sponsor)

    @cached_property
    def state(self) -> ContractState:
        """For showing: hidden names are blanked in what the two sides typed."""
        state, ended = self.contract.state, self.contract.state.ended
        return replace(
            state,
            entries=[replace(entry, what=self.veil(entry.what)) for entry in state.entries],
            ended=ended and ContractEnded(ended.day, self.veil(ended.reason)),
        )

    @property
    def status(self) -> Status:
        return self.state.status(self.on)

    @cached_property
    def year(self) -> Year | None:
        return self.state.year(self.on)

    @cached_property
    def postings(self) -> list[Posting]:
        return contracts.postings(self.state, self.id, self.sponsor.name, self.on)

    @property
    def earned(self) -> Fraction:
        return sum((line.amount for line in self.postings if line.amount > 0), Fraction())

    @property
    def spent(self) -> Fraction:
        return -sum((line.amount for line in self.postings if line.amount < 0), Fraction())


@dataclass
class Option:
    """A win that may yet be turned into a contract."""

    backing: Backing
    duellist: Duellist
    won_on: date | None

    @property
    def sponsor(self) -> Sponsor:
        return cast(Sponsor, self.backing.sponsor)

    @property
    def won(self) -> Any:
        return self.backing.backed

    def get_absolute_url(self) -> str:
        where = (self.sponsor.slug, self.backing.kind, self.won.slug, self.duellist.slug)
        return reverse("option", args=where)


@dataclass
class Dealings:
    """All that one duellist has to do with sponsors, on a day."""

    on: date
    contracts: list[Deal]
    options: list[Option]
    backers: list[Sponsor]

    def __bool__(self) -> bool:
        return bool(self.contracts or self.options or self.backers)

    @property
    def postings(self) -> list[Posting]:
        """Oldest first."""
        lines = [line for deal in reversed(self.contracts) for line in deal.postings]
        return sorted(lines, key=lambda line: line.day or date.min)

    @property
    def option_names(self) -> list[str]:
        return [option.sponsor.name for option in self.options]


def dealings(duellists: Sequence[str], on: date) -> Dealings:
    """For the ids of one duellist, in nine queries, and one for each club's hidden names."""
    wins = Wins(duellists=duellists)
    held = list(Contract.listed().filter(duellist__in=duellists))
    people = survivors(wins.aliases, duellists)
    people |= {person.id: person for person in people.values()}
    offered = wins.among(Backing.listed().filter(option=True))
    return Dealings(
        on=on,
        contracts=list(_deals(held, people, wins, on)),
        options=list(_unused(offered, wins, held, people)),
        backers=[backing.sponsor for backing in backings_of(duellists)],
    )


def deals(rows: Iterable[Contract], on: date) -> list[Deal]:
    held = list(rows)
    wins = Wins(sources={one.source for one in held if one.source})
    people = survivors(wins.aliases, (one.duellist_id for one in held))
    return list(_deals(held, people, wins, on))


def _deals(
    held: Iterable[Contract], people: Mapping[str, Duellist], wins: Wins, on: date
) -> Iterator[Deal]:
    veil = cache(Veil.in_clubs)
    for one in held:
        who = people[one.duellist_id]
        clubs = frozenset([one.sponsor.club_id, who.club_id, *dict(who.former_clubs)])
        yield Deal(one, who, on, wins.flag(one), veil(clubs))


def options_of(backings: QuerySet[Backing]) -> list[Option]:
    """The unused options that these backings give."""
    offered = backings.filter(option=True)
    sources = offered.values("target")
    wins = Wins(sources=sources)
    rows = list(wins.among(offered))
    people = survivors(wins.aliases, (who for row in rows for who in wins.winners(row.target)))
    used = Contract.objects.filter(source__in=sources).defer("state_json")
    return list(_unused(rows, wins, used, people))


def _unused(
    backings: Iterable[Backing],
    wins: Wins,
    held: Iterable[Contract],
    people: Mapping[str, Duellist],
) -> Iterator[Option]:
    used = {(one.sponsor_id, one.source, wins.aliases.survivor(one.duellist_id)) for one in held}
    for backing in backings:
        winners = wins.winners(backing.target)
        for who in sorted(winners, key=lambda who: (people[who].sort_name, who)):
            if (backing.sponsor_id, backing.target, who) not in used:
                yield Option(backing, people[who], winners[who])


def flagged(caller: Caller, on: date) -> list[Deal]:
    """For the desk of each club concerned, until the contract is ended or expires."""
    rows = Contract.listed().filter(accepted=True, ended=False, source__isnull=False)
    if not caller.is_administrator:
        concerned, clubs = Q(), clubs_where(caller.id, Duty.RULE)
        for party in ("sponsor", "duellist", "duel", "championship"):
            concerned |= Q(**{f"{party}__club__in": clubs})
        rows = rows.filter(concerned)
    return [deal for deal in deals(rows, on) if deal.flag and deal.status is not Status.EXPIRED]
