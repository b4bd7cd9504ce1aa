"""The one task of a web process that follows the log, and tells its listeners what has changed."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field
from time import monotonic

from django.conf import settings
from django.db import connections

from website.push.drawing import Drawings
from website.push.feeds import Feed, Message
from website.push.roles import RoleCheck

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    """It holds one message at most, so a slow connection skips to the latest."""

    feed: Feed
    holds_role: RoleCheck | None
    checked_at: float = field(default_factory=monotonic)
    message: Message | None = None
    has_ended: bool = False
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def hear(self, message: Message | None) -> None:
        """With no message, its feed ends."""
        if message is None or message != self.message:
            self.message = message
            self.has_ended |= message is None
            self.has_news.set()


class Follower:
    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        self._task: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "following")
        self._has_stopped = False

    def __len__(self) -> int:
        return len(self._listeners)

    @contextmanager
    def listening(self, feed: Feed, holds_role: RoleCheck | None) -> Iterator[Listener]:
        """Call it on the event loop. With nobody listening, nothing runs."""
        listener = Listener(feed, holds_role)
        self._listeners.add(listener)
        if self._has_stopped:
            listener.hear(None)
        if self._task is None:
            self._task = asyncio.create_task(self._follow(), context=Context())
        try:
            yield listener
        finally:
            self._listeners.remove(listener)

    def stop(self) -> None:
        """The server waits for every response to end before it stops, and a feed never would."""
        self._has_stopped = True
        for listener in self._listeners:
            listener.hear(None)

    async def _follow(self) -> None:
        loop, drawings = asyncio.get_running_loop(), Drawings()
        while listeners := [*self._listeners]:
            began = monotonic()
            try:
                news = await loop.run_in_executor(self._thread, news_for, drawings, listeners)
            except Exception:
                logger.exception("Could not follow the log. Its listeners will connect again.")
                self._thread.submit(connections.close_all)
                news, drawings = dict.fromkeys(listeners), Drawings()
            for listener, message in news.items():
                listener.hear(message)
            await asyncio.sleep(settings.FOLLOW_SECONDS - (monotonic() - began))
        self._task = None
        self._thread.submit(connections.close_all)


def news_for(drawings: Drawings, listeners: Collection[Listener]) -> dict[Listener, Message | None]:
    """What to send to whom. None ends that listener's feed."""
    by_feed = defaultdict(list)
    for listener in listeners:
        by_feed[listener.feed].append(listener)
    drawn = drawings.refresh(by_feed)
    news: dict[Listener, Message | None] = {}
    overdue = monotonic() - settings.ROLE_CHECK_SECONDS
    for feed, its_listeners in by_feed.items():
        message, is_private = drawings.latest.get(feed), feed.topic.club in drawings.private
        for listener in its_listeners:
            is_owed = feed in drawn or listener.message is None
            # Checked after the drawing, so nothing private is sent that is later than a revoking.
            must_check = (is_owed and is_private) or (
                listener.holds_role and listener.checked_at < overdue
            )
            if must_check and not _still_official(listener):
                news[listener] = None
            elif is_owed:
                news[listener] = message
    return news


def _still_official(listener: Listener) -> bool:
    listener.checked_at = monotonic()
    return listener.holds_role is not None and listener.holds_role()


FOLLOWER = Follower()
