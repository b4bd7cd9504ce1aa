"""Giving something a new address, when its old one spells a mistake."""

from dataclasses import dataclass

from rules_engine.core.event import Event
from rules_engine.core.removal import Removable


class Readdressed(Event, frozen=True):
    slug: str


@dataclass
class Readdressable(Removable):
    """The state of a stream whose slug can change. Its former slugs still lead to it."""

    former_slugs: frozenset[str] = frozenset()

    def readdress(self, event: Readdressed) -> None:
        self.former_slugs = (self.former_slugs | {self.slug}) - {event.slug}
        self.slug = event.slug
