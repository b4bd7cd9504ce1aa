"""Events to and from their stored text. Old schema versions are upcast on reading."""

from collections.abc import Iterable

import msgspec

from rules_engine.event import Event, UnknownEvent

TYPES: dict[str, type[Event]] = {}


def register(events: Iterable[type[Event]]) -> None:
    for event in events:
        if TYPES.setdefault(event.TYPE, event) is not event:
            raise ValueError(f"Two events are stored as {event.TYPE}.")


def encode(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def decode(type_name: str, schema: int, payload: str) -> Event:
    event = TYPES.get(type_name)
    if event is None or not 1 <= schema <= event.schema():
        raise UnknownEvent(f"{type_name} (schema {schema}) is unknown to this release")
    if schema == event.schema():
        return msgspec.json.decode(payload, type=event)
    data = msgspec.json.decode(payload)
    for upcast in event.UPCASTERS[schema - 1 :]:
        data = upcast(data)
    return msgspec.convert(data, event)
