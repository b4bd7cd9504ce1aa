"""A design as pages show it."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from rules_engine.core.figures import dollars, plain
from rules_engine.core.text import counted
from rules_engine.vehicles.car_limits import NO_LIMITS, CarLimits
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.fighting import as_built
from rules_engine.vehicles.report import report_on
from rules_engine.vehicles.totals import BillLine, bill, gear_bill
from rules_engine.vehicles.vehicle import Face, Vehicle
from website.garages.record_sheet import RecordSheet


class Tile(NamedTuple):
    label: str
    value: str
    limit: str = ""
    # Set only where it is not the computed figure.
    printed: str = ""


class ShownDesign:
    def __init__(
        self,
        design: Design,
        division: str = "",
        limits: CarLimits = NO_LIMITS,
        notes: Sequence[str] = (),
    ) -> None:
        self.design, self.division = design, division
        self.report = report_on(design, division, limits, notes)

    @cached_property
    def vehicle(self) -> Vehicle:
        return as_built(self.design)

    @property
    def record(self) -> RecordSheet:
        return RecordSheet(self.vehicle)

    @property
    def lines(self) -> list[BillLine]:
        return [*bill(self.design), *gear_bill(self.design)]

    @property
    def total_cost(self) -> int:
        return self.report.cost + self.report.gear_cost

    @property
    def armament(self) -> str:
        places = ["in turret" if g.facing is Face.TOP else g.facing for g in self.design.guns]
        guns = [f"{gun.weapon} {at}" for gun, at in zip(self.design.guns, places, strict=True)]
        said = ", ".join(f"{n} {gun}" if n > 1 else gun for gun, n in Counter(guns).items())
        return said if len(guns) <= 4 else counted(len(guns), "weapon")

    @property
    def tiles(self) -> list[Tile]:
        report = self.report
        printed = {name: getattr(self.design.printed, name) for name in report.differs}
        said = {name: f"{value:,}" for name, value in printed.items()}
        extras = [f"+ {dollars(report.gear_cost)} gear"] if report.gear_cost else []
        extras += [f"of {dollars(report.budget)}"] if report.budget else []
        cargo = f" + {report.cargo} cargo" if report.cargo else ""
        return [
            Tile(
                "Cost",
                dollars(report.cost),
                " ".join(extras),
                dollars(printed["cost"]) if "cost" in printed else "",
            ),
            Tile(
                "Weight", f"{report.weight:,}", f"of {report.max_load:,} lb", said.get("weight", "")
            ),
            Tile("Spaces", str(report.spaces), f"of {report.max_spaces}{cargo}"),
            Tile("Accel.", plain(report.acceleration), "mph a turn", said.get("acceleration", "")),
            Tile("Top speed", str(report.top_speed), "mph", said.get("top_speed", "")),
            Tile("HC", str(report.hc), "", said.get("hc", "")),
        ]
