"""Everything that can be said of a design, for pages, the API and the `vehicle` calculator."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from rules_engine.core.limits import NAME_LENGTH
from rules_engine.vehicles.car_limits import NO_LIMITS, CarLimits, clean_car_limits
from rules_engine.vehicles.checks import budget_of, differences, problems
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.notation.printer import print_design
from rules_engine.vehicles.notation.reader import read
from rules_engine.vehicles.totals import figures_of

Number = int | float


class VehicleGiven(Struct, forbid_unknown_fields=True):
    text: str
    division: Annotated[str, Meta(max_length=NAME_LENGTH)] | int = ""
    limits: CarLimits = NO_LIMITS


class DesignReport(Struct):
    """The figures at its top level are computed. `differs` names those printed otherwise."""

    name: str
    text: str
    kind: str
    weight: int
    max_load: int
    cost: int
    gear_cost: int
    budget: int | None
    spaces: Number
    max_spaces: int
    cargo: int
    acceleration: int
    top_speed: Number
    hc: int
    printed: dict[str, Number]
    differs: list[str]
    unknown: list[str]
    problems: list[str]
    notes: list[str]
    legal: bool


def report_on(
    design: Design, division: str = "", allowed: CarLimits = NO_LIMITS, notes: Sequence[str] = ()
) -> DesignReport:
    found = problems(design, division, allowed)
    figures = {name: _number(value) for name, value in asdict(figures_of(design)).items()}
    return DesignReport(
        name=design.model,
        text=print_design(design),
        kind=design.kind.value,
        budget=budget_of(division),
        printed={name: _number(n) for name, n in asdict(design.printed).items() if n is not None},
        differs=[difference.figure for difference in differences(design)],
        unknown=[part.written for part in design.unknown],
        problems=found,
        notes=list(notes),
        legal=not found,
        **figures,  # type: ignore[arg-type]
    )


def vehicle(given: VehicleGiven) -> DesignReport:
    """A design's computed figures, beside its printed ones, and the rules that it breaks."""
    design, notes = read(given.text)
    return report_on(design, str(given.division), clean_car_limits(given.limits), notes)


def _number(value: Decimal | int) -> Number:
    return int(value) if value == int(value) else float(value)
