"""What a download carries besides its sheets, so that it gives the same table elsewhere.

Duellists are named as in the download's rows. No reason that an official typed is carried.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes.proceedings import Seats
from rules_engine.championship.programmes.programme import PlannedRound
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.duel.docket.effects import (
    AddPoints,
    Disqualify,
    Effect,
    MoveKill,
    SetPlaces,
    VoidDuel,
)
from rules_engine.duel.docket.filed import FiledRuling
from rules_engine.duel.rulings.on_duellists import Disqualified, PointsAdjusted
from rules_engine.duel.rulings.on_results import DuelVoided, KillMoved, ResultSet
from rules_engine.duel.rulings.ruling import Ruling

# A ruling of any kind travels as these, by its effects. One on a play has changed the sheet.
_CARRIED = (KillMoved, PointsAdjusted, ResultSet, Disqualified, DuelVoided)
# A spreadsheet's cell holds 32,767 characters. A part ends at a comma, never at a space.
_PART = re.compile(r".{1,30000}(?:,|$)")
_NUMBERED_PART = re.compile(r"(\d{1,4})/(\d{1,4}):(.*)")
_ALTERED = "This cell has been altered. Download the results again, or delete its whole column."

RulingData = dict[str, Any]
R = TypeVar("R", bound=FiledRuling)


class CarriedDraw(Value, frozen=True):
    round: str
    seed: int
    method: Method
    heats: tuple[Seats, ...]


class ChampionshipData(Value, frozen=True):
    id: str
    rule: TableRule = TableRule()
    counts_mobility_kills: bool = False
    stages: tuple[PlannedRound, ...] = ()
    draws: tuple[CarriedDraw, ...] = ()
    entered: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()
    # Disqualified from the championship by a play, with no ruling.
    expelled: tuple[str, ...] = ()
    rulings: tuple[RulingData, ...] = ()
    # The ids of the played duels, whose scores do not count where the lowest wins.
    unscored: tuple[str, ...] = ()
    # Each merged profile, and the one that it counts for. Only older downloads name both.
    merged: dict[str, str] = {}  # noqa: RUF012
    # Each "Name [slug]", and the name alone.
    namesakes: dict[str, str] = {}  # noqa: RUF012

    def as_cells(self) -> list[str]:
        parts = _PART.findall(msgspec.json.encode(self).decode())
        return [f"{number}/{len(parts)}:{part}" for number, part in enumerate(parts, 1)]

    @classmethod
    def from_cells(cls, cells: Iterable[str]) -> "ChampionshipData":
        """The cells may be in any order, and repeated."""
        found = [_NUMBERED_PART.fullmatch(cell) for cell in set(cells)]
        parts = sorted((int(part[1]), part[3]) for part in found if part)
        try:
            return msgspec.json.decode("".join(text for _, text in parts), type=cls)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise Refused(_ALTERED, "championship_data") from error


def bare(ruling: R) -> R:
    """What a ruling does, without when, why or by whom it was made."""
    return replace(ruling, number=0, reason="", by_entrant=False, upholds_protest=False)


def as_carried(effect: Effect) -> Ruling | None:
    """The plain ruling that has this effect and no other. None if no table can show it."""
    match effect:
        case MoveKill(taken_from, duellist, with_combatant):
            return KillMoved(taken_from, duellist, with_combatant, number=effect.number)
        case AddPoints(duellist, points):
            return PointsAdjusted(duellist, points, number=effect.number)
        case SetPlaces(places):
            return ResultSet(places, number=effect.number)
        case Disqualify(duellist, struck):
            return Disqualified(duellist, struck, number=effect.number)
        case VoidDuel():
            return DuelVoided(number=effect.number)
    return None


def ruling_data(ruling: Ruling) -> RulingData:
    facts = msgspec.to_builtins(replace(bare(ruling), number=ruling.number))
    return {"kind": ruling.kind(), **facts}


def rulings_in(data: Iterable[RulingData], field: str) -> Iterator[Ruling]:
    by_kind = {kind.kind(): kind for kind in _CARRIED}
    for one in data:
        facts = {name: value for name, value in one.items() if name != "kind"}
        try:
            yield msgspec.convert(facts, by_kind[str(one.get("kind"))])
        except (KeyError, msgspec.MsgspecError) as error:
            raise Refused(_ALTERED, field) from error


def rulings_in_cell(cell: str) -> list[Ruling]:
    try:
        data = msgspec.json.decode(cell, type=list[RulingData])
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Refused(_ALTERED, "ruling_data") from error
    return list(rulings_in(data, "ruling_data"))
