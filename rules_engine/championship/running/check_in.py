"""One entrant's designs for one championship: one for each division that it is fought in.

They are not in the championship's stream, which anyone can download.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from msgspec.structs import replace

from rules_engine.championship.programmes.proceedings import CarCheck
from rules_engine.championship.programmes.programme import Programme
from rules_engine.core import limits
from rules_engine.core.declaring import Longest, Mark, Name, Omittable, Text, as_input
from rules_engine.core.divisions import division_label, division_title
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent
from rules_engine.core.text import clean_text, name_key
from rules_engine.vehicles.car_limits import CarLimits
from rules_engine.vehicles.checks import problems
from rules_engine.vehicles.design import Design, Printed
from rules_engine.vehicles.fighting import fighting
from rules_engine.vehicles.stock import stock_design


class CheckInEvent(Event, frozen=True):
    championship: str
    duellist: str
    division: str


class DesignSubmitted(CheckInEvent, frozen=True):
    """It replaces any earlier one for the division, and the verdict on that."""

    TYPE = "check_in.design_submitted"
    design: Design


class DesignJudged(CheckInEvent, frozen=True):
    """`design` is the one that will fight."""

    TYPE = "check_in.design_judged"
    car: CarCheck
    design: Design
    note: str = ""


EVENTS: tuple[type[Event], ...] = (DesignSubmitted, DesignJudged)


@dataclass(frozen=True)
class DesignSlot:
    design: Design
    submitted: Design | None
    car: CarCheck = CarCheck.UNCHECKED
    note: str = ""


@dataclass
class CheckIn:
    championship: str = ""
    duellist: str = ""
    slots: dict[str, DesignSlot] = field(default_factory=dict)


_Parts = Annotated[Sequence[Name], Longest(limits.DESIGN_PARTS)]


@as_input()
@dataclass(frozen=True)
class CheckInVerdict:
    """With neither an `amended` design nor a `stock` one, it passes what was submitted."""

    amended: Annotated[Omittable[Design], "The design to fight instead."] = None
    stock: Annotated[Name, "The key of the stock car to fight instead.", Mark.NOT_BLANK] = ""
    # Unknown parts, as they were written.
    allowed: Annotated[_Parts, "Unknown parts that stay."] = ()
    struck: Annotated[_Parts, "Unknown parts that go."] = ()
    note: Text = ""


def evolve(state: CheckIn, event: Event) -> None:
    match event:
        case DesignSubmitted():
            slot = DesignSlot(event.design, event.design)
        case DesignJudged():
            earlier = state.slots.get(event.division)
            slot = DesignSlot(
                event.design, earlier.submitted if earlier else None, event.car, event.note
            )
        case _:
            raise UnknownEvent(event.TYPE)
    state.championship, state.duellist = event.championship, event.duellist
    state.slots[event.division] = slot


def divisions_of(programme: Programme) -> dict[str, list[str]]:
    """Each division, with the rounds and heats that are fought in it. None set is `""`."""
    found: dict[str, list[str]] = {}
    for stage in programme.stages:
        usual = division_label(programme.setting_of(stage).division)
        found.setdefault(usual, []).append(stage.title)
        for heat in stage.heats:
            if (own := division_label(heat.setting.division)) not in ("", usual):
                found.setdefault(own, []).append(f"{stage.title}: {heat.heat}")
    return found or {division_label(programme.setting.division): []}


def division_in(programme: Programme, asked: str | None) -> str:
    """It need not be named if there is only one."""
    labels = list(divisions_of(programme))
    if asked is None and len(labels) == 1:
        return labels[0]
    for label in labels:
        if asked is not None and name_key(label) == name_key(division_label(asked)):
            return label
    titles = ", ".join(division_title(label) or "none (an empty text)" for label in labels)
    raise Refused(f"Name one of this championship's divisions: {titles}.", "division")


def submit(state: CheckIn, division: str, design: Design) -> list[Event]:
    """Sending again what was sent or passed leaves the verdict standing."""
    if (slot := state.slots.get(division)) and design == slot.design:
        return []
    return [DesignSubmitted(state.championship, state.duellist, division, design)]


def decide_parts(design: Design, allowed: Collection[str], struck: Collection[str]) -> Design:
    """The referee must say yes or no to every unknown part."""
    written = {part.written for part in design.unknown}
    if strangers := sorted({*allowed, *struck} - written):
        raise Refused(f"The design has no unknown part “{strangers[0]}”.", "allowed")
    if undecided := sorted(name for name in written if (name in allowed) == (name in struck)):
        raise Refused(f"Either allow or strike “{undecided[0]}”.", "allowed")
    kept = tuple(part for part in design.unknown if part.written in allowed)
    # What was printed no longer describes a design that has lost a part.
    return replace(design, unknown=kept, printed=Printed()) if struck else design


def outcome(slot: DesignSlot | None, verdict: CheckInVerdict) -> tuple[CarCheck, Design]:
    if verdict.stock and verdict.amended:
        raise Refused("Either amend the design or swap it for stock.", "stock")
    if verdict.stock:
        return CarCheck.STOCK, stock_design(verdict.stock)
    if not (slot and slot.submitted):
        raise Refused("No design has been submitted. Submit one, or give a stock car.")
    design = verdict.amended or decide_parts(slot.submitted, verdict.allowed, verdict.struck)
    return CarCheck.PASSED if design == slot.submitted else CarCheck.AMENDED, design


def judge(
    state: CheckIn, division: str, car: CarCheck, design: Design, note: str, limits: CarLimits
) -> list[Event]:
    """A referee may let a broken rule by, but must say so."""
    fighting(design)
    note = clean_text(note, "note", required=False)
    if (broken := problems(design, division, limits)) and not note:
        raise Refused(f"{' '.join(broken)} To allow that, say why in the note.", "note")
    slot = state.slots.get(division)
    if slot and (slot.car, slot.design, slot.note) == (car, design, note):
        return []
    return [DesignJudged(state.championship, state.duellist, division, car, design, note)]
