"""The pieces that the work is cut into."""

import logging
from collections.abc import Sequence
from typing import Self

import msgspec

from eventlog.database import batched
from eventlog.projection import STREAMS_AT_ONCE
from eventlog.summaries import SITE, Summary

logger = logging.getLogger(__name__)

_BATCHES_PER_SHARE, _MOST_KEYS = 10, 500
# A process that has had a share for this long is stuck, even if it is alive.
LONGEST_SECONDS = 60


class Overtaken(Exception):
    """The site has been written to in a way that leaves this share to the command."""


class Share(msgspec.Struct, tag=True, frozen=True):
    """A fraction of a second's work, which any process on the site's database can do.

    It may be done twice, or after its command has given up waiting for it.
    """

    @property
    def stage(self) -> str:
        """The progress bar that it moves."""
        raise NotImplementedError

    @property
    def size(self) -> int:
        """How far it moves that bar."""
        raise NotImplementedError

    @property
    def is_long(self) -> bool:
        """Then the command does it. On a worker it would hold up live standings."""
        return False

    def do(self) -> list[str]:
        """Returns the faults that it found."""
        raise NotImplementedError


class StreamShare(Share, frozen=True):
    """Some streams of one kind."""

    kind: str
    ids: list[str]

    @classmethod
    def covering(cls, kind: str, ids: Sequence[str]) -> list[Self]:
        return [cls(kind, batch) for batch in batched(ids, STREAMS_AT_ONCE)]

    @property
    def stage(self) -> str:
        return f"Replaying {self.kind}s"

    @property
    def size(self) -> int:
        return len(self.ids)


class KeyShare(Share, frozen=True):
    """Some keys of one summary."""

    summary: str
    keys: list[str]

    @classmethod
    def covering(cls, summary: Summary, keys: Sequence[str]) -> list[Self]:
        size = min(summary.batch * _BATCHES_PER_SHARE, _MOST_KEYS)
        return [cls(summary.name, batch) for batch in batched(keys, size)]

    @property
    def size(self) -> int:
        return len(self.keys)

    @property
    def is_long(self) -> bool:
        return SITE in self.keys


def attempt(share: Share) -> list[str] | None:
    """Does a share for a command in another process. None hands it back.

    If an error was not this process's own, the command will meet it too, and report it.
    """
    try:
        return share.do()
    except Overtaken:
        return None
    except Exception as error:
        logger.info("%s: a share was handed back (%r).", share.stage, error)
        return None
