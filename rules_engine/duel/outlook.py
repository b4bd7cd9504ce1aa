"""What a scenario has to say to the table, at either depth."""

from typing import NamedTuple


class Arrow(NamedTuple):
    """A leg of a diagram, in squares east and north."""

    label: str
    start: tuple[float, float]
    end: tuple[float, float]


class ThingReport(NamedTuple):
    """How one thing stands. `alert` asks for the table's attention."""

    name: str
    kind: str
    state: str
    alert: bool = False
    arrows: tuple[Arrow, ...] = ()


class Outlook(NamedTuple):
    """What a console shows: how things stand, and what is due in this phase."""

    reports: list[ThingReport]
    due: list[str]
