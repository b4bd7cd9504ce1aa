"""Whom a newcomer might really be."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from duellists.models.clubs import Club
from duellists.models.naming import fold
from duellists.models.roster import Duellist
from duellists.roster.likeness import NameIndex
from duellists.roster.name_book import NameBook, names_of
from rules_engine.core import limits
from rules_engine.core.text import is_printable, name_key, tidy

MOST_OFFERED = 4


@dataclass(frozen=True)
class Lookalike:
    duellist: Duellist
    # What to write on a sheet to mean this duellist.
    written: str
    # Its club's name, if that is not the host.
    elsewhere: str = ""

    def __str__(self) -> str:
        return f"{self.duellist.name} of {self.elsewhere}" if self.elsewhere else self.written


@dataclass(frozen=True)
class Likeness:
    """A newcomer's name, and those whom it looks like."""

    typed: str
    like: list[Lookalike]

    @property
    def name(self) -> str:
        return tidy(self.typed)


class Lookalikes:
    """Looks among those in a name book, and then at the clubs that share a circuit with its club.

    Hidden duellists are left out altogether, since an offer would tell what they are called.
    """

    def __init__(self, name_book: NameBook) -> None:
        self._name_book = name_book

    def of(self, name: str, besides: Collection[str] = ()) -> list[Lookalike]:
        """The likeliest first. `besides` are the ids of those whom it cannot be."""
        found = self._here.like(name, in_part=True) + self._in_circuits.like(name, in_part=False)
        ruled_out = set(map(self._name_book.aliases.survivor, besides)) if found else set()
        offered = [duellist for duellist in dict.fromkeys(found) if duellist.id not in ruled_out]
        return [self._lookalike(duellist) for duellist in offered[:MOST_OFFERED]]

    def among(self, names: Sequence[str], besides: Collection[str] = ()) -> list[Likeness]:
        """For names that were given together, and so are all different people."""
        present = self._name_book.ids_of(names).union(besides)
        found = (
            Likeness(name, self.of(name, present)) for name in names if self._name_book.is_new(name)
        )
        return [likeness for likeness in found if likeness.like]

    def _lookalike(self, duellist: Duellist) -> Lookalike:
        elsewhere = "" if duellist.club_id == self._name_book.club else duellist.club.name
        return Lookalike(duellist, self._name_book.written(duellist), elsewhere)

    @cached_property
    def _here(self) -> "_Names":
        return _Names(self._name_book.known, self._name_book)

    @cached_property
    def _in_circuits(self) -> "_Names":
        members = Duellist.objects.filter(club__in=_neighbours(self._name_book.club))
        return _Names(members.select_related("club"), self._name_book)


class _Names:
    """Duellists by every name that they have had. A merged profile gives way to its survivor."""

    def __init__(self, duellists: Iterable[Duellist], name_book: NameBook) -> None:
        shown = sorted((one for one in duellists if not one.hidden), key=lambda one: one.slug)
        merged = {one.id: name_book.aliases.survivor(one.id) for one in shown if one.merged_into}
        survivors = Duellist.objects.in_bulk(set(merged.values()))
        self._called: dict[str, list[Duellist]] = {}
        for profile in shown:
            duellist = survivors[merged[profile.id]] if profile.merged_into else profile
            if not duellist.hidden:
                for name in names_of(profile, name_book.club):
                    self._called.setdefault(name, []).append(duellist)
        self._index = NameIndex(self._called)

    def like(self, name: str, *, in_part: bool) -> list[Duellist]:
        names = self._index.like(name, in_part=in_part)
        return [duellist for other in names for duellist in self._called[other]]


def are_members(club: str, names: Collection[str]) -> bool:
    """A quick way to see that nobody is new, which is usual, without reading every name."""
    typed = {name_key(name) for name in names if not re.fullmatch(r"\[[a-z0-9-]+\]", name)}
    if len(typed) > limits.DUEL_ENTRANTS or not all(map(is_printable, typed)):
        return False
    members = Duellist.objects.filter(club=club, sort_name__in=[fold(name) for name in typed])
    return typed <= set(map(name_key, members.values_list("name", flat=True)))


def _neighbours(club: str) -> set[str]:
    """The other clubs that run, or host a leg of, a circuit that this club runs or is in."""
    runs, hosts = "circuits", "championships__circuit_legs__circuit"
    own = Club.objects.filter(id=club)
    circuits = {*own.values_list(runs, flat=True), *own.values_list(hosts, flat=True)} - {None}
    if not circuits:
        return set()
    joined = Q(circuits__in=circuits) | Q(championships__circuit_legs__circuit__in=circuits)
    return set(Club.objects.filter(joined).values_list("id", flat=True).distinct()) - {club}
