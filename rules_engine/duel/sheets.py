"""A duel's result sheet, as the club wrote it down."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.declaring import Name, as_input
from rules_engine.core.errors import Problem, Refused
from rules_engine.core.event import Value
from rules_engine.core.figures import check_points
from rules_engine.core.text import clean_name, tidy

TALLIES = ("shots", "hits", "kills", "combatants_killed", "mobility_kills", "firepower_kills")
# Free text, which is shown and counts for nothing.
REPORTED = ("vehicle", "gate", "club")
TEXTS = ("team", *REPORTED)


class Status(StrEnum):
    FOUGHT = ""
    DNF = "dnf"
    DNS = "dns"
    DQ = "dq"
    BYE = "bye"

    @property
    def fought(self) -> bool:
        return self not in (Status.DNS, Status.BYE)


@as_input(
    "place",
    "status",
    "team",
    "shots",
    "hits",
    "kills",
    "combatants_killed",
    "died",
    "vehicle",
    "gate",
    "mobility_kills",
    "firepower_kills",
)
class SheetLine(Value, frozen=True):
    """One entrant. `None` means not counted, which is not zero."""

    duellist: str
    place: int | None = None
    status: Status = Status.FOUGHT
    points: Decimal | None = None
    team: Name = ""
    shots: int | None = None
    hits: int | None = None
    kills: Annotated[int | None, "Vehicles."] = None
    combatants_killed: Annotated[int | None, "If absent, equals kills."] = None
    died: bool | None = None
    vehicle: Name = ""
    gate: Name = ""
    # As reported. It makes nobody a member.
    club: str = ""
    # Vehicles left unable to move or to fire, besides those in `kills`.
    mobility_kills: Annotated[int | None, "Vehicles only immobilised."] = None
    firepower_kills: Annotated[int | None, "Vehicles only disarmed."] = None


def tidied(line: SheetLine) -> SheetLine:
    return replace(line, **{fact: tidy(getattr(line, fact)) for fact in TEXTS})


def only_byes(statuses: Iterable[Status]) -> bool:
    """A sheet of nothing but byes records who sat out. It is no duel."""
    return set(statuses) == {Status.BYE}


def sheet_problems(lines: Sequence[SheetLine]) -> Iterator[Problem]:
    """Everything impossible on a sheet. Rows count its lines from 1."""
    if not lines:
        yield Problem("A duel needs at least one entrant.", "duellist")
    if len(lines) > limits.DUEL_ENTRANTS:
        message = f"This duel has {len(lines):,} entrants; the limit is {limits.DUEL_ENTRANTS}."
        yield Problem(message, "duellist", limits.DUEL_ENTRANTS + 1)
        return
    seen: set[str] = set()
    for row, line in enumerate(lines, 1):
        if line.duellist in seen:
            yield Problem("This duellist is in the same duel twice.", "duellist", row)
        seen.add(line.duellist)
        try:
            _check_ranges(line)
            _check_sense(line)
        except Refused as refusal:
            yield Problem(str(refusal), refusal.problems[0].field, row)


def _check_ranges(line: SheetLine) -> None:
    if line.place is not None and not 1 <= line.place <= limits.LAST_PLACE:
        raise Refused(f"A place must be from 1 to {limits.LAST_PLACE:,}.", "place")
    if line.points is not None:
        check_points(line.points, "points")
    for fact in TEXTS:
        if text := getattr(line, fact):
            clean_name(text, fact, required=False)
    for tally in TALLIES:
        if not 0 <= (getattr(line, tally) or 0) <= limits.TALLY:
            raise Refused(f"A count must be from 0 to {limits.TALLY:,}.", tally)


def _check_sense(line: SheetLine) -> None:
    if line.hits is not None and line.shots is not None and line.hits > line.shots:
        raise Refused(f"There are more hits ({line.hits}) than shots ({line.shots}).", "hits")
    if not line.status.fought:
        for fact in ("place", *TALLIES, "died"):
            if getattr(line, fact):
                raise Refused("The status says that this duellist did not fight.", fact)


def given_places(lines: Sequence[SheetLine]) -> dict[str, int]:
    """The places written on a sheet. Those after a tie make room for it: 1, 1, 2 is 1, 1, 3."""
    tied: dict[int, list[str]] = {}
    for line in lines:
        if line.place is not None and line.status is not Status.DNF:
            tied.setdefault(line.place, []).append(line.duellist)
    places: dict[str, int] = {}
    free = 1
    for written in sorted(tied):
        place = max(written, free)
        places.update(dict.fromkeys(tied[written], place))
        free = place + len(tied[written])
    return places
