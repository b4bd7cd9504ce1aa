"""What a download carries besides its sheets, so that it gives the same table elsewhere.

Duellists are named as in the download's rows. No reason that an official typed is carried.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes.proceedings import Seats
from rules_engine.championship.programmes.programme import PlannedRound
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.duel.rulings import kinds
from rules_engine.duel.rulings.kinds import Ruling

# The rulings that change a table. Those on plays have already changed the sheet.
CARRIED = (
    kinds.KillMoved,
    kinds.PointsAdjusted,
    kinds.ResultSet,
    kinds.Disqualified,
    kinds.DuelVoided,
)
# A spreadsheet's cell holds 32,767 characters. A part ends at a comma, never at a space.
_PART = re.compile(r".{1,30000}(?:,|$)")
_NUMBERED_PART = re.compile(r"(\d{1,4})/(\d{1,4}):(.*)")
_ALTERED = "This cell has been altered. Download the results again, or delete its whole column."

RulingData = dict[str, Any]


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
    # Each merged profile, and the one that it counts for.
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


def bare(ruling: Ruling) -> Ruling:
    """What a ruling does, without when, why or by whom it was made."""
    return replace(ruling, number=0, reason="", by_entrant=False, upholds_protest=False)


def with_parties(ruling: Ruling, spell: Callable[[str], str]) -> Ruling:
    """The ruling with names for ids, or ids for names."""
    if isinstance(ruling, kinds.ResultSet):
        places = (replace(one, duellist=spell(one.duellist)) for one in ruling.places)
        return replace(ruling, places=tuple(places))
    named = {role: getattr(ruling, role, "") for role in ("duellist", "taken_from")}
    return replace(ruling, **{role: spell(who) for role, who in named.items() if who})


def ruling_data(ruling: Ruling) -> RulingData:
    facts = msgspec.to_builtins(replace(bare(ruling), number=ruling.number))
    return {"kind": ruling.kind(), **facts}


def rulings_in(data: Iterable[RulingData], field: str) -> Iterator[Ruling]:
    by_kind = {kind.kind(): kind for kind in CARRIED}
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
