"""Who sits where in one round, and who should not be sitting together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

# One round: its heats, each in gate order. A heat of one is a bye.
Seating = tuple[tuple[str, ...], ...]


class Clash(NamedTuple):
    """Two who share a heat. `heat` counts from 0, and `kind` is "rematch" or "club-mates"."""

    heat: int
    first: str
    second: str
    kind: str


def heat_sizes(entrants: int, heat_size: int) -> list[int]:
    """The fewest heats, largest first, with sizes that differ by at most one."""
    heats = -(-entrants // heat_size)
    return [(entrants + heats - 1 - heat) // heats for heat in range(heats)]


def club_mates(entrants: Iterable[str], clubs: Mapping[str, str]) -> list[list[str]]:
    """Each club's entrants, or nothing if the whole field is one club and cannot be parted."""
    members: dict[str | None, list[str]] = defaultdict(list)
    for entrant in entrants:
        members[clubs.get(entrant) or None].append(entrant)
    return [mates for club, mates in members.items() if club is not None and len(members) > 1]


def clashes(seating: Seating, past: Sequence[Seating], clubs: Mapping[str, str]) -> list[Clash]:
    """In heat and gate order. Club-mates who have met before are listed once for each kind."""
    sat_in: dict[str, set[int]] = defaultdict(set)
    for number, heat in enumerate(heat for earlier in past for heat in earlier):
        for entrant in heat:
            sat_in[entrant].add(number)
    parted = club_mates((entrant for heat in seating for entrant in heat), clubs)
    club = {entrant: number for number, mates in enumerate(parted) for entrant in mates}
    found = []
    for number, heat in enumerate(seating):
        for first, second in combinations(heat, 2):
            if not sat_in[first].isdisjoint(sat_in[second]):
                found.append(Clash(number, first, second, "rematch"))
            if first in club and club[first] == club.get(second):
                found.append(Clash(number, first, second, "club-mates"))
    return found
