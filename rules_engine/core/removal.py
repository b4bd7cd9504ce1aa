"""Removing something that was made by mistake, and restoring it. Both are in its own stream."""

from dataclasses import dataclass

from rules_engine.core.event import Event


class Removed(Event, frozen=True):
    """`along_with` is the id of whatever took it along, and will bring it back."""

    along_with: str = ""


class Restored(Event, frozen=True):
    """Its old slug may have been given to another meanwhile."""

    slug: str


@dataclass
class Removable:
    """The state of a stream that can be removed."""

    slug: str = ""
    removed: bool = False

    def remove_or_restore(self, event: Removed | Restored) -> None:
        self.removed = isinstance(event, Removed)
        if isinstance(event, Restored):
            self.slug = event.slug
