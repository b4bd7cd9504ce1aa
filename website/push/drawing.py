"""Keeps each feed's latest message, and draws it again when its topic changes."""

import logging
from collections import defaultdict
from collections.abc import Collection

from duellists.models.clubs import unapproved_clubs
from eventlog import showing, visibility
from eventlog.database import snapshot
from eventlog.errors import NotFound
from eventlog.following import Bookmark, Changes
from tournaments.careers.identity.screen import NameScreen
from website.push.feeds import Feed, Message, Topic

logger = logging.getLogger(__name__)


class Drawings:
    def __init__(self) -> None:
        # A feed whose topic is gone has no message.
        self.latest: dict[Feed, Message] = {}
        # The clubs that only their officials may hear of.
        self.private: set[str] = set()
        self._bookmark = Bookmark()
        self._sources: dict[Topic, object] = {}

    def refresh(self, feeds: Collection[Feed]) -> set[Feed]:
        """Bring these feeds up to date, and forget any other. Returns those that were drawn."""
        changes = self._bookmark.advance({mark for one in feeds for mark in one.topic.summaries})
        self.latest = {
            feed: self.latest[feed]
            for feed in feeds
            if feed in self.latest and not changes.touch(feed.topic.streams, feed.topic.summaries)
        }
        topics = {feed.topic for feed in feeds}
        self._sources = {one: self._sources[one] for one in topics if one in self._sources}
        due = defaultdict(list)
        for feed in feeds:
            if feed not in self.latest:
                due[feed.topic].append(feed)
        if due:
            with snapshot(), showing.through(NameScreen()):
                self.private = unapproved_clubs()
                for topic, its_feeds in due.items():
                    self._draw(topic, its_feeds, changes)
        return {feed for its_feeds in due.values() for feed in its_feeds}

    def _draw(self, topic: Topic, feeds: list[Feed], changes: Changes) -> None:
        try:
            with visibility.limited(lambda: self.private - {topic.club}):
                source = topic.load(self._sources.pop(topic, None), changes)
                self._sources[topic] = source
                for feed in feeds:
                    self.latest[feed] = feed.draw(source)
        except NotFound:
            pass
        except Exception:
            # One duel that cannot be drawn must not silence the whole room.
            logger.exception("Could not draw %s", topic)
