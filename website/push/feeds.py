"""What can be listened to. Each subject's folder declares its own."""

import json
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, Protocol

from eventlog.following import Changes
from eventlog.streams import Mark


class Message(NamedTuple):
    """The whole of what a feed now shows, so a listener who misses one needs only the next."""

    id: int
    # JSON on one line, so that no text in it can pass for a field of the feed.
    data: bytes


class Topic(Protocol):
    """A duel or a championship. Equal topics must hash alike."""

    @property
    def club(self) -> str: ...

    @property
    def streams(self) -> Collection[str]:
        """It is drawn again when one of these grows."""

    @property
    def summaries(self) -> Collection[Mark]:
        """It is drawn again when one of these is published."""

    def load(self, earlier: Any, changes: Changes) -> Any:
        """What its feeds draw from. Raises `NotFound` once it is gone.

        `earlier` is what it gave before these `changes`, or None.
        """


class Feed(NamedTuple):
    """One way to show a topic. It is drawn once for all who listen, so it knows of no viewer."""

    topic: Topic
    draw: Callable[[Any], Message]


class Listening(NamedTuple):
    """What a page tells `live.js`: where its feed is, and what it was drawn from.

    A new `version` changes only the parts that the feed sends. A new `basis` may change anything,
    so the page is fetched again.
    """

    address: str
    basis: str
    version: int


def page_message(basis: str, version: int, parts: str = "") -> Message:
    """`parts` is HTML, and each of its elements replaces the page's element with the same id."""
    return Message(version, json.dumps({"basis": basis, "parts": parts}).encode())
