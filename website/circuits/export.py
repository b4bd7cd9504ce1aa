from collections.abc import Callable

from duellists.output.tables import FormattedFigure, Table
from tournaments.championships.circuits.queries import ShownCircuit


def _standings(tables: ShownCircuit) -> Table:
    return Table(
        f"{tables.circuit.slug}-standings",
        ("rank", "duellist", "points", "club", "decided_by", "legs"),
        (
            (
                row.rank,
                row.who.name,
                FormattedFigure(row.points),
                row.club.name,
                row.decided_by,
                row.legs,
            )
            for row in tables.duellists
        ),
    )


def _clubs(tables: ShownCircuit) -> Table:
    return Table(
        f"{tables.circuit.slug}-clubs",
        ("rank", "club", "points", "decided_by", "duellists", "legs"),
        (
            (
                row.rank,
                row.club.name,
                FormattedFigure(row.points),
                row.decided_by,
                row.duellists,
                row.legs,
            )
            for row in tables.clubs
        ),
    )


def _lines(tables: ShownCircuit) -> Table:
    return Table(
        f"{tables.circuit.slug}-lines",
        (
            "duellist",
            "club",
            "championship",
            "tier",
            "place",
            "worth",
            "weight",
            "points",
            "counted",
            "provisional",
            "basis",
        ),
        (
            (
                row.who.name,
                row.club.name,
                line.leg.championship.name,
                line.leg.tier.value,
                line.place,
                FormattedFigure(line.worth),
                FormattedFigure(line.leg.weight),
                FormattedFigure(line.points),
                "yes" if line.counted else "no",
                "yes" if line.leg.provisional else "no",
                line.basis,
            )
            for row in tables.duellists
            for line in row.lines
        ),
    )


SHEETS: dict[str, Callable[[ShownCircuit], Table]] = {
    "standings": _standings,
    "clubs": _clubs,
    "lines": _lines,
}
