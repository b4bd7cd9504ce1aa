"""Rank by round, and its chart."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from duellists.models.roster import Duellist
from rules_engine.championship.played import PlayedChampionship
from rules_engine.core.rounds import Round

# Each round is a whole table, so a long season is sampled.
_MOST_ROUNDS = 24
_LEFT, _RIGHT, _TOP, _STEP, _WIDEST = 40, 190, 18, 26, 760
_MOST_LINES = 16


class Progress(NamedTuple):
    duellist: Duellist
    ranks: list[int | None]


def rank_by_round(played: PlayedChampionship) -> tuple[list[Round], list[Progress]]:
    """Those who have a rank now, best first."""
    scored = [one for one in played.rounds if any(played.duels[id].results for id in one.duels)]
    step = max(1, math.ceil(len(scored) / _MOST_ROUNDS))
    # Counted back from the latest round, so that it is always shown.
    rounds = scored[::-step][::-1]
    after_each = played.tables_after(one.number for one in rounds)
    tables = [{row.who: row.rank for row in table.duellists} for table in after_each]
    ranked = {who: rank for table in tables[-1:] for who, rank in table.items() if rank}
    known = Duellist.objects.in_bulk(ranked)
    order = sorted(ranked, key=lambda who: (ranked[who], known[who].sort_name))
    return rounds, [Progress(known[who], [table.get(who) for table in tables]) for who in order]


def rank_chart(rounds: Sequence[Round], rows: Sequence[Progress]) -> dict[str, Any] | None:
    """The leaders' lines, with first place at the top."""
    if len(rounds) < 2 or not (rows := rows[:_MOST_LINES]):
        return None
    worst = max(rank for row in rows for rank in row.ranks if rank)
    height = _STEP * (max(len(rows), min(worst, _MOST_LINES + 4)) - 1 or 1)

    width = min(_WIDEST, _LEFT + _RIGHT + 60 + 90 * (len(rounds) - 1))

    def x(index: int) -> int:
        return _LEFT + 12 + index * (width - _LEFT - _RIGHT - 12) // (len(rounds) - 1)

    def y(rank: int) -> int:
        return _TOP + (rank - 1) * height // max(1, worst - 1, len(rows) - 1)

    lines, label = [], -_STEP
    for number, row in enumerate(rows):
        dots = [(x(index), y(rank)) for index, rank in enumerate(row.ranks) if rank]
        # Those who share a rank would share a label's place too.
        label = max(dots[-1][1], label + 17)
        lines.append((number % 8, row.duellist, dots, label))
    bottom = max(_TOP + height, label) + 34
    return {
        "size": (width, bottom + 8),
        "right": width - _RIGHT,
        "bottom": bottom,
        "lines": lines,
        "levels": [(y(rank), rank) for rank in range(1, worst + 1, -(-worst // 20))],
        "ticks": [(x(index), one) for index, one in enumerate(rounds)],
    }
