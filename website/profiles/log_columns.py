"""The columns of a duel log. Those that decide a figure come first, where a phone shows them."""

from typing import NamedTuple


class LogColumn(NamedTuple):
    """`field` is of a result line."""

    field: str
    heading: str
    meaning: str = ""
    align: str = "n"


_COLUMNS = (
    LogColumn("place", "Place", align="pos"),
    LogColumn("score", "Score"),
    LogColumn("hits", "Hits"),
    LogColumn("shots", "Shots"),
    LogColumn("kills", "Kills"),
    LogColumn("combatants_killed", "People", "Combatants killed"),
    LogColumn("died", "Fate", align=""),
)
_DECIDING = {
    "sp": ("died",),
    "clone": ("died",),
    "tha": ("hits", "shots"),
    "cka": ("combatants_killed",),
    "ace": ("kills",),
}


def log_columns(figure: str = "") -> list[LogColumn]:
    return sorted(_COLUMNS, key=lambda column: column.field not in _DECIDING.get(figure, ()))
