"""A stream's events with the hidden names blanked."""

from typing import Any, NamedTuple

import msgspec

from duellists.models.naming import stand_in_slug
from duellists.roster.hiding import NameBlanker, texts_in
from eventlog import codec
from eventlog.streams import Entry, History
from rules_engine.duel.staging import id_of


class _Blanked(NamedTuple):
    """A history as far as its `last` entry, with these `spellings` blanked."""

    spellings: str
    version: int
    last: Entry | None
    swaps: dict[str, str]
    # None if there was nothing to blank. Other threads have it too, so it is only copied.
    shown: History[Any] | None

    def leads_to(self, stored: History[Any], blanker: NameBlanker) -> bool:
        """An entry has its position and its time, so one that was rolled back equals no other."""
        there = stored.entries[self.version - 1 : self.version]
        return self.spellings == blanker.spellings and there == [self.last]


def blanked_history(stored: History[Any], blanker: NameBlanker) -> History[Any]:
    """Only the events that are new since it was last blanked are looked at."""
    start = _Blanked(blanker.spellings, 0, None, {}, None)
    earlier = (one for one in stored.screened.newest_first() if one.leads_to(stored, blanker))
    blanked = next(earlier, start)
    if blanked.version < stored.version:
        blanked = _continued(blanked, stored, blanker)
        if not stored.kind.copy:
            return blanked.shown or stored
        stored.screened.add(blanked.version, blanked)
    return blanked.shown.copy() if blanked.shown else stored


def _continued(before: _Blanked, stored: History[Any], blanker: NameBlanker) -> _Blanked:
    entries = stored.entries[before.version :]
    payloads = [codec.encode(entry.event) for entry in entries]
    blanked, swaps = _blanked(payloads, stored.id, blanker, before.swaps)
    now = _Blanked(before.spellings, stored.version, entries[-1], swaps, None)
    if blanked == payloads and not before.shown:
        return now
    # The first blank needs a replay of its own, and a new swap may change earlier events.
    if before.version and (swaps != before.swaps or not before.shown):
        return _continued(_Blanked(before.spellings, 0, None, {}, None), stored, blanker)
    kind = stored.kind
    shown = before.shown.copy() if before.shown else History(kind, stored.id, kind.start())
    for entry, payload in zip(entries, blanked, strict=True):
        event = codec.decode(entry.event.TYPE, entry.event.schema(), payload)
        kind.evolve(shown.state, event)
        shown.entries.append(msgspec.structs.replace(entry, event=event))
    shown.hash = stored.hash
    return now._replace(shown=shown.copy() if kind.copy else shown)


def blanked_payloads(payloads: list[str], id: str, blanker: NameBlanker) -> list[str]:
    """One stream's events."""
    return _blanked(payloads, id, blanker, {})[0]


def _blanked(
    payloads: list[str], id: str, blanker: NameBlanker, swaps: dict[str, str]
) -> tuple[list[str], dict[str, str]]:
    """A thing's id spells its name, and must still match it. `swaps` has those found earlier."""
    shown = [blanker.json(payload) for payload in payloads]
    for before, after in zip(payloads, shown, strict=True):
        if before is not after:
            swaps = swaps | _swaps(msgspec.json.decode(before), msgspec.json.decode(after))
    for old, new in swaps.items():
        shown = [payload.replace(old, new) for payload in shown]
    return [_with_stand_in(payload, id, blanker) for payload in shown], swaps


def _swaps(typed: Any, shown: Any) -> dict[str, str]:
    swaps = {}
    for (path, old), (_, new) in zip(texts_in(typed), texts_in(shown), strict=False):
        if old != new and "features" in path and path[-1] == "name":
            swaps[_quoted(id_of(old))] = _quoted(id_of(new))
    return swaps


def _with_stand_in(payload: str, id: str, blanker: NameBlanker) -> str:
    if '"slug":' not in payload:
        return payload
    event = msgspec.json.decode(payload)
    if not blanker.finds_in_slug(event.get("slug", "")):
        return payload
    return msgspec.json.encode(event | {"slug": stand_in_slug(id)}).decode()


def _quoted(text: str) -> str:
    return msgspec.json.encode(text).decode()
