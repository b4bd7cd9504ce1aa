"""Shares that are done by Celery workers, on any machine.

A share goes out as a task. The worker replies on a Redis list of that share's own: a pulse when it
starts and every second after, and then the faults. Silence, whatever its cause, hands the share
back to the command. Celery's own results cannot tell a slow task from a dead one.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from typing import TYPE_CHECKING

import msgspec
from celery import current_app
from django.conf import settings

from eventlog import process_locks
from eventlog.spreading.shares import LONGEST_SECONDS, Share, attempt
from eventlog.streams import new_id

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)

TASK = "eventlog.do_share"
SILENCE_SECONDS = 5.0
# Another share is sent only when a worker starts one. That keeps any number of workers busy, and
# live standings never queue behind more than these.
MOST_QUEUED = 2

_PULSE_SECONDS = 1
_REPLIES_KEPT_SECONDS = 60
_PULSE, _STRANGER = b"pulse", b"stranger"
_RELEASE = version("duelmaster")


class Workers:
    """The command's end. Many threads ask at once."""

    most_at_once = 64

    def __init__(self) -> None:
        self.are_gone = False
        self._app = current_app._get_current_object()  # type: ignore[attr-defined]
        self._held = ExitStack()
        self._queue_places = threading.Semaphore(MOST_QUEUED)
        self._giving_up = threading.Lock()
        self._last_heard = float("-inf")
        # A worker that sees this turn taken is on our database, and knows that we still wait.
        self._turn = f"shares-{new_id()}"
        self._held.enter_context(process_locks.turn(self._turn, once=True))
        try:
            self._redis = self._held.enter_context(_redis())
        except ValueError:
            self._give_up("The broker is not one that workers can reply through")

    def ask(self, share: Share) -> list[str] | None:
        """Waits for the share's faults. None if it was not done."""
        replies = f"duelmaster-share-{new_id()}"
        try:
            with self._queue_places:
                if self.are_gone:
                    return None
                arguments = msgspec.json.encode(share).decode(), self._turn, _RELEASE, replies
                self._app.send_task(TASK, arguments, retry=False, ignore_result=True)
                reply = self._next(replies)
            deadline = time.monotonic() + LONGEST_SECONDS
            while reply == _PULSE:
                reply = self._next(replies) if time.monotonic() < deadline else None
        except Exception as error:  # kombu, redis and the socket each have their own.
            self._give_up(f"The broker cannot be used ({error})")
            return None
        if reply == _STRANGER:
            self._give_up("A worker has another database or release")
            return None
        return msgspec.json.decode(reply, type=list[str] | None) if reply else None

    def close(self) -> None:
        self.are_gone = True
        self._held.close()

    def _next(self, replies: str) -> bytes | None:
        began = time.monotonic()
        while time.monotonic() < began + SILENCE_SECONDS and not self.are_gone:
            if found := self._redis.blpop([replies], _PULSE_SECONDS):
                self._last_heard = time.monotonic()
                return bytes(found[1])
        if self._last_heard < began:
            self._give_up("No worker answers")
        return None

    def _give_up(self, reason: str) -> None:
        with self._giving_up:
            if not self.are_gone:
                logger.warning("%s, so this machine does the rest.", reason)
            self.are_gone = True


def answer(share: Share, turn: str, release: str, replies: str) -> None:
    """The worker's end."""
    with _redis() as redis:
        # Say that `verify` is run on a restored copy, with the live site's broker still set.
        if release != _RELEASE or not process_locks.is_taken(turn):
            _reply(redis, replies, _STRANGER)
            return
        with _pulsing(redis, replies):
            faults = attempt(share)
        _reply(redis, replies, msgspec.json.encode(faults))


@contextmanager
def _pulsing(redis: "Redis", replies: str) -> Iterator[None]:
    finished = threading.Event()

    def pulse() -> None:
        while not finished.wait(_PULSE_SECONDS):
            _reply(redis, replies, _PULSE)

    _reply(redis, replies, _PULSE)
    thread = threading.Thread(target=pulse, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _reply(redis: "Redis", replies: str, reply: bytes) -> None:
    from redis import RedisError

    # If this is lost, the command does the share itself.
    with suppress(RedisError), redis.pipeline() as together:
        together.rpush(replies, reply)
        together.expire(replies, _REPLIES_KEPT_SECONDS)
        together.execute()


def _redis() -> "Redis":
    # Imported late, or every command would load it, with a broker or without.
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return Redis.from_url(
        settings.REDIS_URL,
        socket_connect_timeout=_PULSE_SECONDS,
        socket_timeout=3 * _PULSE_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )
