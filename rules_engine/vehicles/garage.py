"""A duellist's garage. Each design is an event of its own, so that one can be withheld."""

from dataclasses import dataclass, field

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent
from rules_engine.vehicles.design import Design


class DesignSaved(Event, frozen=True):
    """It replaces any earlier design with this `id`."""

    TYPE = "garage.design_saved"
    id: str
    design: Design


class DesignScrapped(Event, frozen=True):
    TYPE = "garage.design_scrapped"
    id: str


EVENTS: tuple[type[Event], ...] = (DesignSaved, DesignScrapped)


@dataclass
class Garage:
    designs: dict[str, Design] = field(default_factory=dict)


def evolve(garage: Garage, event: Event) -> None:
    match event:
        case DesignSaved():
            garage.designs[event.id] = event.design
        case DesignScrapped():
            garage.designs.pop(event.id, None)
        case _:
            raise UnknownEvent(event.TYPE)


def save(garage: Garage, id: str, design: Design) -> list[Event]:
    """An illegal design is kept too: it may be a work in progress."""
    if id not in garage.designs and len(garage.designs) >= limits.GARAGE_DESIGNS:
        raise Refused(f"A garage holds {limits.GARAGE_DESIGNS} designs. Scrap one first.")
    return [] if garage.designs.get(id) == design else [DesignSaved(id, design)]


def scrap(garage: Garage, id: str) -> list[Event]:
    return [DesignScrapped(id)] if id in garage.designs else []
