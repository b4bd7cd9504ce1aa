"""Blanks hidden names in described things. Their ids spell them too, and must still match."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from duellists.roster.veil import Veil
from rules_engine.scenarios.staging import id_of
from tournaments.scales.staging import veiled_names


class Renaming:
    def __init__(self, payloads: Iterable[str], veil: Veil) -> None:
        staged = (msgspec.json.decode(one) for one in payloads if '"staging":' in one)
        stagings = [staging for event in staged for staging in _stagings(event)]
        names = [one["name"] for staging in stagings for one in staging.get("features", ())]
        self._swaps: dict[str, str] = {}
        for old, new in veiled_names(names, veil).items():
            self._swaps[f'"name":{_json(old)}'] = f'"name":{_json(new)}'
            self._swaps[_json(id_of(old))] = _json(id_of(new))

    def __call__(self, payload: str) -> str:
        for old, new in self._swaps.items():
            payload = payload.replace(old, new)
        return payload


def _stagings(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        if isinstance(value.get("staging"), dict):
            yield value["staging"]
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from _stagings(part)


def _json(text: str) -> str:
    return msgspec.json.encode(text).decode()
