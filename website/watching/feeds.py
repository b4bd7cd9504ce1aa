"""A duel as a topic to listen to, and what its page, projector and consoles are sent."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.urls import reverse

from eventlog import counters, store
from eventlog.chain import sha256
from eventlog.errors import NotFound
from eventlog.following import Changes
from eventlog.streams import Mark
from rules_engine.duel.arena.events import ActionPending, ActionTaken
from rules_engine.duel.scoring.events import ClockSet, PlayRecorded
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.kit.duel_versions import streams_around
from website.push.feeds import Feed, Listening, Message, page_message

# These change only the parts of a page that its feed sends. Any other event may change the rest.
_IN_PLAY = (PlayRecorded, ClockSet, ActionPending, ActionTaken)


@dataclass
class WatchedDuel:
    duel: Duel
    view: DuelView

    @classmethod
    def of(cls, duel: Duel) -> "WatchedDuel":
        return cls(duel, DuelView(store.load(DUEL, duel.id)))

    @property
    def version(self) -> int:
        return self.view.history.version

    @cached_property
    def basis(self) -> str:
        entries = reversed(self.view.history.entries)
        upheaval = next(one.position for one in entries if not isinstance(one.event, _IN_PLAY))
        around = store.heads(streams_around(self.duel))
        return sha256(repr((counters.read(counters.EPOCH), around, upheaval)).encode())[:16]

    def after_plays(self) -> "WatchedDuel | None":
        """The duel now, with no query but for its new events. None if those need more."""
        view = DuelView(store.load(DUEL, self.duel.id))
        new = view.history.entries[self.version :]
        if (
            not all(isinstance(entry.event, _IN_PLAY) for entry in new)
            # Each of these changes the duel's row.
            or view.history.state.entrants != self.view.history.state.entrants
            or any(one.outcome.removal for one in view.told)
        ):
            return None
        later = WatchedDuel(self.duel, view)
        view.duellists, later.basis = self.view.duellists, self.basis
        return later

    def listening(self, route: str) -> Listening:
        return Listening(reverse(route, args=[self.duel.slug]), self.basis, self.version)

    def showing(self, template: str, context: dict[str, Any]) -> Message:
        return page_message(self.basis, self.version, render_to_string(template, context))


@dataclass(frozen=True)
class DuelTopic:
    id: str
    club: str
    around: tuple[str, ...]
    summaries: tuple[Mark, ...] = ()

    @property
    def streams(self) -> tuple[str, ...]:
        return DUEL.stream(self.id), *self.around

    def load(self, earlier: WatchedDuel | None, changes: Changes) -> WatchedDuel:
        if earlier and not changes.touch(self.around, ()) and (later := earlier.after_plays()):
            return later
        duel = Duel.objects.filter(id=self.id).first()
        if duel is None:
            raise NotFound("The duel was removed.")
        return WatchedDuel.of(duel)


def duel_feed(duel: Duel, draw: Callable[[WatchedDuel], Message]) -> Feed:
    if not duel.scale_name:
        raise NotFound("This duel was recorded as a sheet, so there is nothing to follow.")
    return Feed(DuelTopic(duel.id, duel.club_id, tuple(streams_around(duel))), draw)


def as_notice(watched: WatchedDuel) -> Message:
    """For those whose page shows more than a visitor's. Each fetches their own, as themselves."""
    return page_message(watched.basis, watched.version)


def as_json(watched: WatchedDuel) -> Message:
    """What `live/SLUG/` answers, which is the same for all who can see the duel."""
    return Message(watched.version, msgspec.json.encode(watched.view.live()))
