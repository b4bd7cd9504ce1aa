from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar, cast

from django.db.models import Q, QuerySet
from django.urls import reverse

from duellists.models.clubs import Duty, clubs_where
from duellists.models.roster import Duellist
from duellists.output.lazy_list import LazyList
from eventlog.operations import Caller
from rules_engine.people import contracts
from rules_engine.people.contracts import ContractState, ContractStatus, Year
from rules_engine.people.postings import Posting
from tournaments.sponsors.contracts.career_days import career_days
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.wins import Wins, dated
from tournaments.sponsors.models import Backing, Sponsor
from tournaments.sponsors.queries import backings_of, survivors

B = TypeVar("B")


@dataclass
class ContractOnDay:
    """A contract as it stands on a day. `flag` says why its source no longer holds."""

    contract: Contract
    duellist: Duellist
    on: date
    flag: str

    @property
    def id(self) -> str:
        return self.contract.id

    @property
    def sponsor(self) -> Sponsor:
        return cast(Sponsor, self.contract.sponsor)

    @property
    def state(self) -> ContractState:
        return self.contract.state

    @property
    def status(self) -> ContractStatus:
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
    contracts: list[ContractOnDay]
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
    """For the ids of one duellist, in the same few queries however long their career."""
    wins = Wins(duellists=duellists)
    held = list(Contract.listed().filter(duellist__in=duellists))
    people = survivors(wins.aliases, duellists)
    people |= {person.id: person for person in people.values()}
    offered = dated(wins.among(Backing.listed().filter(option=True)))
    backed = [(one, one.sponsor_id, one.target) for one in offered]
    answered = [(one.sponsor_id, one.source, one.duellist_id) for one in held]
    unused = _unused(backed, answered, wins)
    return Dealings(
        on=on,
        contracts=list(_deals(held, people, wins, on)),
        options=[Option(backing, people[who], backing.won_on) for backing, who in unused],
        backers=[backing.sponsor for backing in backings_of(duellists)],
    )


def deals(rows: Iterable[Contract], on: date | None = None) -> list[ContractOnDay]:
    """With no day, each is as it stands on its own duellist's career's day."""
    held = list(rows)
    wins = Wins(sources={one.source for one in held if one.source})
    people = survivors(wins.aliases, (one.duellist_id for one in held))
    return list(_deals(held, people, wins, on))


def _deals(
    held: Iterable[Contract], people: Mapping[str, Duellist], wins: Wins, on: date | None
) -> Iterator[ContractOnDay]:
    days = {} if on else career_days(people.values(), wins.aliases)
    for one in held:
        who = people[one.duellist_id]
        yield ContractOnDay(one, who, on or days[who.id], wins.flag(one))


def options_of(
    backings: QuerySet[Backing], duellists: Sequence[str] | None = None
) -> LazyList[Option]:
    """The unused options that these backings give, to anyone or to the ids of one duellist."""
    offered = backings.filter(option=True)
    sources = offered.values("target")
    wins = Wins(duellists=duellists, sources=sources)
    # A whole site's can be thousands, so they are counted from ids alone.
    backed = list(offered.values_list("pk", "sponsor", "target"))
    answered = Contract.objects.filter(source__in=sources).values_list(
        "sponsor", "source", "duellist"
    )
    held = list(_unused(backed, answered, wins))

    def between(start: int, stop: int) -> list[Option]:
        shown = held[start:stop]
        rows = dated(Backing.listed()).in_bulk({id for id, _ in shown})
        people = survivors(wins.aliases, (who for _, who in shown))
        # Those who share a win come by name, which was not known until now.
        places = {id: place for place, (id, _) in enumerate(shown)}
        shown.sort(key=lambda one: (places[one[0]], people[one[1]].sort_name))
        return [Option(rows[id], people[who], rows[id].won_on) for id, who in shown]

    return LazyList(len(held), between)


def _unused(
    backed: Iterable[tuple[B, str, str]],
    answered: Iterable[tuple[str, str | None, str]],
    wins: Wins,
) -> Iterator[tuple[B, str]]:
    """Each backing with each of its winners who has yet to answer.

    `backed` holds a backing, its sponsor and target, and `answered` a sponsor, source and duellist.
    """
    used = {(sponsor, source, wins.aliases.survivor(who)) for sponsor, source, who in answered}
    for backing, sponsor, target in backed:
        winners = sorted(wins.winners(target))
        yield from ((backing, who) for who in winners if (sponsor, target, who) not in used)


def flagged(caller: Caller) -> list[ContractOnDay]:
    """For the desk of each club concerned, until the contract is ended or expires."""
    rows = Contract.listed().filter(accepted=True, ended=False, source__isnull=False)
    if not caller.is_administrator:
        concerned, clubs = Q(), clubs_where(caller.id, Duty.RULE)
        for party in ("sponsor", "duellist", "duel", "championship"):
            concerned |= Q(**{f"{party}__club__in": clubs})
        rows = rows.filter(concerned)
    return [deal for deal in deals(rows) if deal.flag and deal.status is not ContractStatus.EXPIRED]
