"""A stream's events with the hidden names blanked."""

from typing import Any

import msgspec

from duellists.models.naming import stand_in_slug
from duellists.roster.hiding import NameBlanker, texts_in
from rules_engine.duel.staging import id_of


def blanked_payloads(payloads: list[str], id: str, blanker: NameBlanker) -> list[str]:
    """One stream's events. A thing's id spells its name, and must still match it."""
    shown = [blanker.json(payload) for payload in payloads]
    swaps: dict[str, str] = {}
    for before, after in zip(payloads, shown, strict=True):
        if before is not after:
            swaps |= _swaps(msgspec.json.decode(before), msgspec.json.decode(after))
    for old, new in swaps.items():
        shown = [payload.replace(old, new) for payload in shown]
    return [_with_stand_in(payload, id, blanker) for payload in shown]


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
