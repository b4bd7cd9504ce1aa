"""The one write path. Pages, the API, the admin site, imports and commands all come through it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.db import transaction
from msgspec.structs import replace

from eventlog import counters, showing, store, summaries, tasks, visibility
from eventlog.chain import sha256
from eventlog.database import execute
from eventlog.errors import Conflict, NotFound
from eventlog.models import Receipt
from eventlog.projection import leaves_rows_alone, project
from eventlog.streams import KINDS, History, Mark, S, StreamKind, new_id
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.removal import Removable

P = ParamSpec("P")


@dataclass(frozen=True)
class Caller:
    """Who asks. A `key` names the command, so that a retry gets the first answer."""

    id: str
    is_administrator: bool = False
    key: str | None = None
    # The command that this is part of, when one operation is carried out by others.
    within: str | None = None


OPERATOR = Caller("operator", is_administrator=True)

# Rules that hold for every command. Each is shown all that one is about to save, and may refuse.
GUARDS: list[Callable[[Sequence[History[Any]]], None]] = []


class Writer:
    """An operation's transaction. Lock first, then load, decide and save."""

    def __init__(self, caller: Caller, held: ExitStack, command: str) -> None:
        self._held = held
        self._command = command
        self.caller = caller
        self.register_turn = 0
        # It added events to the log, and changed no projected row.
        self.only_appended = False
        self._versions: dict[str, int] | None = None
        self._writable: set[str] = set()
        self._saved: dict[str, History[Any]] = {}
        self._outdated: list[History[Any]] = []
        self._marks: list[Iterable[Mark]] = []
        self._renamed = False

    @property
    def delegate(self) -> Caller:
        """For calling other operations, whose events then belong to this one's command."""
        return Caller(self.caller.id, self.caller.is_administrator, within=self._command)

    def hold_register(self) -> None:
        """Ahead of `lock`, for a command that must read before it knows which streams it needs."""
        counters.advance(counters.REGISTER, 0)

    def lock(self, *streams: str, shared: Iterable[str] = (), register: bool = False) -> None:
        """Take every lock in one call. `register` guards names, slugs and numbers."""
        if self._versions is not None:
            raise RuntimeError("Locking twice could break the fixed order.")
        if register:
            self.register_turn = counters.advance(counters.REGISTER)
        self._versions = store.lock(streams, shared)
        self._writable = set(streams)

    def load(self, kind: StreamKind[S], id: str, version: int | None = None) -> History[S]:
        """Replay a stream. Give the `version` that the user saw if the command depends on it.

        A removed stream is refused. To restore one, load it from the store.
        """
        history = self._held.enter_context(store.recalled(kind, id))
        if isinstance(history.state, Removable) and history.state.removed:
            raise NotFound(f"That {kind.name} has been removed.")
        if version is not None and version != history.version:
            raise Conflict(f"Someone changed this {kind.name} after you opened it.")
        return history

    @property
    def locked(self) -> list[str]:
        return list(self._versions or ())

    def is_current(self, history: History[Any]) -> bool:
        """Whether a history loaded before the locks were taken is still the whole stream."""
        return (self._versions or {}).get(history.stream, 0) == history.version

    def save(self, *histories: History[Any]) -> None:
        for history in histories:
            if not history.pending:
                continue
            if history.version and not (
                history.stream in self._writable and self.is_current(history)
            ):
                raise RuntimeError(f"{history.stream} was not locked before it was loaded.")
            if history.version + len(history.pending) > limits.STREAM_EVENTS:
                raise Refused(f"A {history.kind.name} can hold {limits.STREAM_EVENTS:,} events.")
            self._saved[history.stream] = history

    def reproject(self, histories: Iterable[History[Any]]) -> None:
        """Their rows depend on what is being saved. The register keeps `rebuild` from racing."""
        self._outdated.extend(histories)

    def outdate(self, marks: Iterable[Mark]) -> None:
        """Summaries that depend on what is being saved, though no row of its own says so.

        A generator is read after the append, when every earlier command has committed.
        """
        self._marks.append(marks)

    def renamed(self) -> None:
        """A name changed that pages of other streams show, so no cached page can be trusted."""
        self._renamed = True

    def store_now(self) -> None:
        """Store what has been saved so far, for a command whose next event needs its hashes.

        Every other command then waits for this one to end, so do little after it.
        """
        self._flush()
        stored = {stream: history.version for stream, history in self._saved.items()}
        self._versions = (self._versions or {}) | stored
        self._saved, self._outdated, self._marks = {}, [], []

    def _reproject_moved(self, saving: list[History[Any]]) -> None:
        known = {history.stream for history in (*saving, *self._outdated)}
        for kind in KINDS.values():
            moved = kind.moved_by(saving) if kind.moved_by else ()
            if ids := [id for id in moved if kind.stream(id) not in known]:
                self.reproject(store.load_many(kind, ids).values())

    def _flush(self) -> None:
        if not (histories := list(self._saved.values())):
            return
        for guard in GUARDS:
            guard(histories)
        self._reproject_moved(histories)
        store.append(histories, actor=self.caller.id, command=self._command)
        if self._renamed:
            counters.advance(counters.EPOCH)
        # Only if it is alone, since another stream could change what its rows are given.
        alone = len(histories) == 1 and not (self._outdated or self._marks or self._renamed)
        if alone and leaves_rows_alone(histories[0]):
            self.only_appended = True
        elif marks := project([*histories, *self._outdated]).union(*self._marks):
            summaries.mark_stale(marks)
            transaction.on_commit(tasks.nudge, robust=True)


def operation(
    decide: Callable[Concatenate[Writer, P], str],
) -> Callable[Concatenate[Caller, P], str]:
    """Run a function in one transaction, as one command. It returns the id of what it acted on."""

    @wraps(decide)
    def run(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> str:
        # Keep this length. Release 0.1.0's imports are known by their shorter ids.
        command = sha256(f"{caller.id}\n{caller.key or new_id()}".encode())[:32]
        writer = Writer(caller, held := ExitStack(), caller.within or command)
        with _unscreened(writer), visibility.unlimited(), transaction.atomic(), held:
            if caller.key and (
                first := _claim(command, (decide.__name__, args, sorted(kwargs.items())))
            ):
                return first.answer
            answer = decide(writer, *args, **kwargs)
            writer._flush()
            if caller.key:
                Receipt.objects.filter(command=command).update(answer=answer)
            return answer

    return run


@contextmanager
def _unscreened(writer: Writer) -> Iterator[None]:
    """An operation decides from what is stored. Only its refusal is shown."""
    if not (screen := showing.screen()):
        yield
        return
    try:
        with showing.as_stored():
            yield
    except Refused as refusal:
        refusal.args = (screen.message(str(refusal), writer.locked),)
        refusal.problems = [
            replace(one, message=screen.message(one.message, writer.locked))
            for one in refusal.problems
        ]
        raise
    if not writer.only_appended:
        screen.forget()


def _claim(command: str, request: object) -> Receipt | None:
    """Take a command id, or return its receipt. A simultaneous twin waits here for the first."""
    digest = sha256(ascii(request).encode())
    if execute(
        "INSERT INTO eventlog_receipt (command, request, answer) VALUES (%s, %s, '') "
        "ON CONFLICT DO NOTHING RETURNING command",
        (command, digest),
    ):
        return None
    receipt = Receipt.objects.get(command=command)
    if receipt.request != digest:
        raise Conflict("That idempotency key was already used for a different request.")
    return receipt
