"""A duellist. The name is in this stream alone; everything else uses the id."""

from dataclasses import dataclass, field

from rules_engine.event import Event, UnknownEvent
from rules_engine.text import clean_name


class DuellistRegistered(Event, frozen=True):
    TYPE = "duellist.registered"
    club: str
    slug: str
    name: str


class DuellistRenamed(Event, frozen=True):
    TYPE = "duellist.renamed"
    name: str


EVENTS = (DuellistRegistered, DuellistRenamed)


@dataclass
class DuellistState:
    club: str = ""
    slug: str = ""
    name: str = ""
    former_names: list[str] = field(default_factory=list)


def evolve(duellist: DuellistState, event: Event) -> None:
    match event:
        case DuellistRegistered():
            duellist.club, duellist.slug, duellist.name = event.club, event.slug, event.name
        case DuellistRenamed():
            duellist.former_names.append(duellist.name)
            duellist.name = event.name
        case _:
            raise UnknownEvent(event.TYPE)


def register(*, club: str, slug: str, name: str) -> list[Event]:
    return [DuellistRegistered(club, slug, clean_name(name))]


def rename(duellist: DuellistState, name: str) -> list[Event]:
    name = clean_name(name)
    return [] if name == duellist.name else [DuellistRenamed(name)]
