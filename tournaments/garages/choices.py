"""The designs that a duellist might fight a duel in."""

from typing import NamedTuple

from duellists.models.roster import Duellist
from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.stock import stock
from tournaments.garages import queries
from tournaments.results.models.duels import Duel


class DesignChoice(NamedTuple):
    """`key` is `checked-in:DIVISION`, `garage:ID` or `stock:KEY`."""

    key: str
    label: str
    design: Design


def choices(duel: Duel, duellist: Duellist, caller: Caller) -> list[DesignChoice]:
    """The checked-in design, then the garage's if the caller keeps it, then the stock ones."""
    return [*_checked_in(duel, duellist, caller), *at_hand(duellist, caller)]


def at_hand(duellist: Duellist, caller: Caller) -> list[DesignChoice]:
    garage = queries.garage_seen_by(caller, duellist)
    return [
        *(_choice(f"garage:{row.id}", "garage", row.design) for row in garage),
        *stock_choices(),
    ]


def stock_choices() -> list[DesignChoice]:
    return [_choice(f"stock:{key}", "stock", design) for key, design in stock().designs.items()]


def chosen(among: list[DesignChoice], key: str) -> Design:
    for choice in among:
        if choice.key == key:
            return choice.design
    raise Refused("There is no such design to choose.", "choice")


def _checked_in(duel: Duel, duellist: Duellist, caller: Caller) -> list[DesignChoice]:
    if not duel.championship:
        return []
    rows = queries.submissions_seen_by(caller, duel.championship, duellist.id, duel)
    fitting = [row for row in rows if name_key(row.division) == name_key(duel.setting.division)]
    fitting = fitting or [row for row in rows if not row.division]
    return [
        _choice(
            f"checked-in:{row.division}", "checked in" if row.car else "not checked", row.design
        )
        for row in sorted(fitting, key=lambda row: row.duellist_id != duellist.id)[:1]
    ]


def _choice(key: str, source: str, design: Design) -> DesignChoice:
    return DesignChoice(key, f"{design.model} ({source})", design)
