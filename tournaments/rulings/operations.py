"""Each operation returns the new ruling's number."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from eventlog import counters, lanes, showing, visibility
from eventlog.database import snapshot
from eventlog.errors import Conflict
from eventlog.operations import Caller, Writer, operation
from eventlog.streams import StreamKind
from rules_engine.core.errors import Refused
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_duellists import Disqualified
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.rulings.ruling import Ruling
from tournaments.championships.closing import closing_of, reopened_championships
from tournaments.duels.operations import parent_lock
from tournaments.results.models.championships import Championship
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.rulings import CLUB_DOCKET
from tournaments.rulings.hearing import Hearing, Scope, hear
from tournaments.rulings.preview import RulingPreview, foresee
from tournaments.rulings.protests.projection import PROTEST
from tournaments.rulings.worlds import Reclosing, worlds

_STREAMS: dict[Level, StreamKind[Any]] = {
    Level.DUEL: DUEL,
    Level.CHAMPIONSHIP: CHAMPIONSHIP,
    Level.CLUB: CLUB_DOCKET,
}


class PreviewOutdated(Conflict):
    """The ruling would now do something other than what its official saw."""

    def __init__(self, preview: RulingPreview) -> None:
        super().__init__("The record or the ruling changed after the preview. Check it again.")
        self.preview = preview


def preview_ruling(
    caller: Caller, *, scope: Scope, draft: Ruling, protest: str | None = None
) -> RulingPreview:
    lanes.take(lanes.Lane.OFFICIALS)
    with snapshot():
        return foresee(hear(caller, scope, draft, protest))


@dataclass
class _Foreseen:
    """A preview, and what it rests on. With neither in its repr, a retry is the same request."""

    preview: RulingPreview | None = field(default=None, repr=False)
    # The register's next turn, and the last hash of the ruling's stream.
    holds_at: tuple[int, str] | None = field(default=None, repr=False)


def make_ruling(
    caller: Caller,
    *,
    scope: Scope,
    draft: Ruling,
    protest: str | None = None,
    seen: str | None = None,
    reopen: bool = False,
) -> str:
    """`seen` is from a preview. That is made again to check it, before any lock is taken.

    A closed championship is reopened and closed again if the preview said so, or with `reopen`.
    """
    foreseen = _Foreseen()
    if seen is not None:
        lanes.take(lanes.Lane.OFFICIALS, writes=True)
        # A refusal is left to the operation, which knows a retry from a new request.
        with suppress(Refused), showing.as_stored(), visibility.unlimited(), snapshot():
            hearing = hear(caller, scope, draft, protest)
            turn = counters.read(counters.REGISTER)
            foreseen = _Foreseen(foresee(hearing), (turn + 1, hearing.history.hash))
    return _make_ruling(caller, scope, draft, protest, seen, foreseen, reopen or seen is not None)


@operation
def _make_ruling(
    writer: Writer,
    scope: Scope,
    draft: Ruling,
    protest: str | None,
    seen: str | None,
    foreseen: _Foreseen,
    reopen: bool,
) -> str:
    """Results change only under the register, so a preview holds until someone else takes that."""
    _lock(writer, scope, protest)
    hearing = hear(writer.caller, scope, draft, protest, reopen)
    if seen is not None:
        holds = foreseen.holds_at == (writer.register_turn, hearing.history.hash)
        preview = foreseen.preview if holds and foreseen.preview else foresee(hearing)
        if preview.seen != seen:
            raise PreviewOutdated(preview)
    writer.save(*hearing.histories)
    if hearing.may_close:
        _close_again(writer, hearing)
    return str(hearing.ruling.number)


def _lock(writer: Writer, scope: Scope, protest: str | None) -> None:
    """A running championship is only shared, so that its other duels can still be scored."""
    writer.hold_register()
    streams = [_STREAMS[scope.level].stream(scope.id)]
    if protest:
        streams.append(PROTEST.stream(protest))
    parent = parent_lock(scope.id)
    ever_closed = Championship.objects.exclude(closed=None) | reopened_championships()
    if ever_closed.filter(duels=scope.id).exists():
        streams += parent
    writer.lock(*streams, shared=parent, register=True)


def _close_again(writer: Writer, hearing: Hearing) -> None:
    before, after = worlds(hearing)
    if hearing.championship and after.played and Reclosing.of(hearing, before, after).closes:
        # The closing holds the last hash of the duel that was ruled on.
        writer.store_now()
        writer.save(hearing.championship.add(closing_of(after.played)))


def disqualify_from_duel(
    caller: Caller, *, duel: str, duellist: str, reason: str, reopen: bool = False
) -> str:
    draft = Disqualified(duellist, reason=reason)
    return make_ruling(caller, scope=Scope(Level.DUEL, duel), draft=draft, reopen=reopen)


def disqualify_from_championship(
    caller: Caller,
    *,
    championship: str,
    duellist: str,
    reason: str,
    struck: bool = False,
    reopen: bool = False,
) -> str:
    scope = Scope(Level.CHAMPIONSHIP, championship)
    draft = Disqualified(duellist, struck, reason=reason)
    return make_ruling(caller, scope=scope, draft=draft, reopen=reopen)


def overturn(caller: Caller, *, ruling: int, reason: str, reopen: bool = False) -> str:
    draft = Overturned(ruling, reason=reason)
    return make_ruling(caller, scope=Scope.of_ruling(ruling), draft=draft, reopen=reopen)
