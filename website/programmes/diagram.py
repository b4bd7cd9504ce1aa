"""Heats flowing into the final, laid out for an SVG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from tournaments.championships.programmes.showing import RoundView

_WIDE, _GAP, _ROW, _HEAD, _BETWEEN, _TOP = 230, 96, 23, 30, 16, 34
# A larger round shows its heats without their names.
_MOST_NAMED = 64


class DiagramRow(NamedTuple):
    id: str
    name: str
    mark: str = ""
    through: bool = False


@dataclass
class Box:
    title: str
    state: str
    rows: list[DiagramRow]
    named: bool = True
    x: int = 0
    y: int = 0
    lines: list[tuple[int, DiagramRow]] = field(default_factory=list)

    @property
    def height(self) -> int:
        return _HEAD + (_ROW * max(1, len(self.rows)) + 8 if self.named else 0)

    def middle_of(self, index: int) -> int:
        return self.y + (_HEAD + 4 + _ROW * index + _ROW // 2 if self.named else _HEAD // 2)


def diagram(rounds: Sequence[RoundView]) -> dict[str, Any] | None:
    if not any(one.cut for one in rounds):
        return None
    columns = [list(_boxes(one)) for one in rounds]
    heights = [sum(box.height + _BETWEEN for box in column) for column in columns]
    for number, (column, height) in enumerate(zip(columns, heights, strict=True)):
        y = _TOP + (max(heights) - height) // 2
        for box in column:
            box.x, box.y = 1 + number * (_WIDE + _GAP), y
            box.lines = [(box.middle_of(n) - y, row) for n, row in enumerate(box.rows) if box.named]
            y += box.height + _BETWEEN
    pairs = pairwise(columns)
    return {
        "width": len(columns) * (_WIDE + _GAP) - _GAP + 2,
        "height": _TOP + max(heights),
        "columns": [(one, col[0].x, col) for one, col in zip(rounds, columns, strict=True)],
        "paths": list(dict.fromkeys(path for pair in pairs for path in _paths(*pair))),
    }


def _boxes(round: RoundView) -> Iterator[Box]:
    named = sum(len(heat.seats) for heat in round.heats) <= _MOST_NAMED
    for heat in round.heats:
        rows = [
            DiagramRow(
                s.duellist.id, s.duellist.name, str(s.place or s.status.upper()), bool(s.through)
            )
            for s in heat.seats
        ]
        yield Box(heat.name, heat.state, rows, named)
    if not round.heats:
        due = round.showing.named(round.flow.due(round.card))
        state = "provisional" if round.cut and round.cut.provisional and due else "not drawn"
        yield Box(
            round.title, state, [DiagramRow(d.id, d.name) for d in due], len(due) <= _MOST_NAMED
        )


def _paths(before: Sequence[Box], after: Sequence[Box]) -> Iterator[str]:
    arrivals = {row.id: (box, n) for box in after for n, row in enumerate(box.rows)}
    for box in before:
        for index, row in enumerate(box.rows):
            if row.through and row.id in arrivals:
                to, at = arrivals[row.id]
                x, y, end = box.x + _WIDE, box.middle_of(index), to.middle_of(at)
                yield f"M{x},{y} C{x + _GAP // 2},{y} {x + _GAP // 2},{end} {to.x},{end}"
