"""The odds chart's places in an SVG of 480 by 250."""

from fractions import Fraction
from typing import Any

from rules_engine.duel.variants.odds import USUAL_WEAPON, odds_chart

_LEFT, _WIDTH, _FOOT, _HEIGHT = 58, 408, 212, 200


def odds_drawn() -> dict[str, Any]:
    rows = odds_chart()
    xs = [round(_LEFT + _WIDTH * n / (len(rows) - 1)) for n in range(len(rows))]
    placed = list(zip(xs, rows, strict=True))
    return {
        "weapon": USUAL_WEAPON,
        "rows": rows,
        "levels": [(_y(Fraction(percent, 100)), percent) for percent in range(0, 101, 25)],
        "ticks": [(x, row.modifiers) for x, row in placed if not row.modifiers % 2],
        "lines": {
            "2d6, Classic": [(x, _y(row.classic.chance)) for x, row in placed],
            "3d6, Advanced": [(x, _y(row.advanced.chance)) for x, row in placed],
        },
    }


def _y(chance: Fraction) -> int:
    return round(_FOOT - _HEIGHT * chance)
