"""Events to and from their stored text. Old schema versions are upcast on reading."""

from collections.abc import Callable, Iterable

import msgspec

from rules_engine.core.event import Event, UnknownEvent

TYPES: dict[str, type[Event]] = {}
# By type and the schema that is written now. Any other needs `decode`.
READERS: dict[tuple[str, int], Callable[[str], Event]] = {}


def register(events: Iterable[type[Event]]) -> None:
    for event in events:
        if TYPES.setdefault(event.TYPE, event) is not event:
            raise ValueError(f"Two events are stored as {event.TYPE}.")
        READERS[event.TYPE, event.schema()] = msgspec.json.Decoder(event).decode


def encode(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def as_stored(event: Event) -> Event:
    """The event as a replay will read it.

    A default is left out of JSON only if it is the very same object, so a choice that came from a
    form would otherwise be written one way now, and another way on replay.
    """
    return decode(event.TYPE, event.schema(), encode(event))


def decode(type_name: str, schema: int, payload: str) -> Event:
    if read := READERS.get((type_name, schema)):
        return read(payload)
    event = TYPES.get(type_name)
    if event is None or not 1 <= schema <= event.schema():
        raise UnknownEvent(f"{type_name} (schema {schema}) is unknown to this release")
    data = msgspec.json.decode(payload)
    for upcast in event.UPCASTERS[schema - 1 :]:
        data = upcast(data)
    return msgspec.convert(data, event)
