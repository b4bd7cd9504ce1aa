"""A duel's stream: what it is, its sheet, and the rulings on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from msgspec.structs import replace

from rules_engine import limits, rulings
from rules_engine.errors import Invalid, Refused
from rules_engine.event import Event, UnknownEvent, Value
from rules_engine.rounds import round_label
from rules_engine.sheets import SheetLine, Status, sheet_problems
from rules_engine.text import clean_name, name_key, tidy


class Kind(StrEnum):
    """Only an arena fight is a Duel in the Handbook."""

    ARENA = "arena"
    HIGHWAY = "highway"
    FOOT = "foot"
    SPONTANEOUS = "spontaneous"


class Heading(Value, frozen=True):
    """The top of a duel's sheet."""

    name: str
    round: str = ""
    played_on: date | None = None
    kind: Kind = Kind.ARENA


class DuelOpened(Event, frozen=True):
    TYPE = "duel.opened"
    club: str
    slug: str
    heading: Heading
    championship: str | None = None


class HeadingCorrected(Event, frozen=True):
    TYPE = "duel.heading_corrected"
    heading: Heading


class SheetRecorded(Event, frozen=True):
    TYPE = "duel.sheet_recorded"
    lines: tuple[SheetLine, ...]


class SheetCorrected(Event, frozen=True):
    TYPE = "duel.sheet_corrected"
    lines: tuple[SheetLine, ...]


class DuelRemoved(Event, frozen=True):
    TYPE = "duel.removed"


EVENTS = (DuelOpened, HeadingCorrected, SheetRecorded, SheetCorrected, DuelRemoved, *rulings.EVENTS)


@dataclass
class DuelState:
    club: str = ""
    championship: str | None = None
    slug: str = ""
    heading: Heading = field(default_factory=lambda: Heading(""))
    former_headings: list[Heading] = field(default_factory=list)
    lines: tuple[SheetLine, ...] = ()
    removed: bool = False
    docket: rulings.Docket = field(default_factory=rulings.Docket)


def evolve(duel: DuelState, event: Event) -> None:
    match event:
        case DuelOpened():
            duel.club, duel.championship = event.club, event.championship
            duel.slug, duel.heading = event.slug, event.heading
        case HeadingCorrected():
            duel.former_headings.append(duel.heading)
            duel.heading = event.heading
        case SheetRecorded() | SheetCorrected():
            duel.lines = event.lines
        case DuelRemoved():
            duel.removed = True
        case rulings.Disqualified() | rulings.Overturned():
            duel.docket.rulings[event.number] = event
        case _:
            raise UnknownEvent(event.TYPE)


def identity(heading: Heading) -> str:
    """Within a championship a duel is known by its round and name."""
    return f"{name_key(round_label(heading.round))}\n{name_key(heading.name)}"


def record(
    *, club: str, championship: str | None, slug: str, heading: Heading, lines: Sequence[SheetLine]
) -> list[Event]:
    opened = DuelOpened(club, slug, clean_heading(heading), championship)
    return [opened, SheetRecorded(_clean_lines(lines))]


def correct(duel: DuelState, heading: Heading, lines: Sequence[SheetLine]) -> list[Event]:
    """The quiet corrections that make a duel read as given. None if it already does."""
    heading, sheet = clean_heading(heading), _clean_lines(lines)
    for duellist, number in duel.docket.disqualified().items():
        if all(line.duellist != duellist for line in sheet):
            raise Refused(
                f"This leaves out the duellist whom ruling {number} disqualified. "
                "Keep that line, or have the ruling overturned first.",
                "duellist",
            )
    events: list[Event] = []
    if heading != duel.heading:
        events.append(HeadingCorrected(heading))
    if set(sheet) != set(duel.lines):
        events.append(SheetCorrected(sheet))
    return events


def remove(duel: DuelState) -> list[Event]:
    if duel.docket.rulings:
        raise Refused("This duel has been ruled on, so it stays in the public record.")
    return [DuelRemoved()]


def disqualify(duel: DuelState, *, number: int, duellist: str, reason: str) -> list[Event]:
    fought = {line.duellist for line in duel.lines if line.status is not Status.DNS}
    return rulings.disqualify(
        duel.docket, entrants=fought, number=number, duellist=duellist, reason=reason
    )


def clean_heading(heading: Heading) -> Heading:
    if heading.played_on and heading.played_on.year not in limits.YEARS:
        raise Refused(f"The year must be from {limits.YEARS[0]} to {limits.YEARS[-1]}.", "date")
    label = round_label(clean_name(heading.round, "round", required=False))
    return replace(heading, name=clean_name(heading.name, "duel"), round=label)


def _clean_lines(lines: Sequence[SheetLine]) -> tuple[SheetLine, ...]:
    if problems := list(sheet_problems(lines)):
        raise Invalid(problems)
    return tuple(replace(line, team=tidy(line.team)) for line in lines)
