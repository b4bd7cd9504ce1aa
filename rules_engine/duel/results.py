"""Result lines: what a duel comes to, however it was recorded. Tables and careers read these."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence, Set
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules_engine.core.declaring import AsText, as_answer
from rules_engine.core.figures import exactly
from rules_engine.core.text import name_key
from rules_engine.duel.docket.effects import AddPoints, Effect, MoveKill, Place, SetPlaces
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.sheets import SheetLine, Status, given_places
from rules_engine.duel.stream import DuelKind, DuelState


@as_answer("place", "status", schema_name="Finish")
class Result(msgspec.Struct, frozen=True, gc=False):
    duellist: str
    duel: str = ""
    kind: DuelKind = DuelKind.ARENA
    played_on: date | None = None
    place: int | None = None
    status: AsText[Status] = Status.FOUGHT
    half_wins: int = 0
    score: Fraction | None = None
    team: str = ""
    shots: int | None = None
    hits: int | None = None
    kills: int | None = None
    combatants_killed: int | None = None
    died: bool | None = None
    # From the championship, by a play in this duel.
    expelled: bool = False
    vehicle: str = ""
    gate: str = ""
    reported_club: str = ""
    mobility_kills: int | None = None
    firepower_kills: int | None = None

    @property
    def fought(self) -> bool:
        return self.status.fought

    @property
    def is_bye(self) -> bool:
        return self.status is Status.BYE

    @property
    def win(self) -> Fraction:
        return Fraction(self.half_wins, 2)

    def outplaces(self, other: "Result") -> bool:
        if self.place is None or not other.fought:
            return False
        return other.place is None or self.place < other.place


class Conditions(NamedTuple):
    """What a duel's result takes from its championship and its club."""

    # Those whose results are struck from the championship.
    struck: Container[str] = ()
    lowest_wins: bool = False
    counts_mobility_kills: bool = False


USUAL = Conditions()


def settle(duel_id: str, duel: DuelState, conditions: Conditions = USUAL) -> list[Result]:
    """The lines that count, best first."""
    if duel.is_open or duel.docket.voided_by():
        return []
    return as_it_stands(duel_id, duel, conditions)


def as_it_stands(
    duel_id: str, duel: DuelState, conditions: Conditions = USUAL, call: Call | None = None
) -> list[Result]:
    """A duel's result lines with its rulings applied, even if it is void or still on."""
    lines, struck = _as_counted(duel, ruled_lines(duel, call), conditions), conditions.struck
    barred = set(duel.docket.disqualified())
    barred.update(line.duellist for line in lines if line.status is Status.DQ)
    barred.update(e.duellist for e in lines if e.duellist in struck and e.status.fought)
    entrants = duel.played.scoreboard.entrants.values() if duel.played else ()
    expelled = {entrant.duellist for entrant in entrants if entrant.expelled}
    places = _close_up(finishing_places(lines, conditions.lowest_wins), barred)
    winners = [line for line in lines if places.get(line.duellist) == 1]
    half_wins = dict.fromkeys((line.duellist for line in winners), _half_wins(winners))
    results = [
        Result(
            duellist=line.duellist,
            duel=duel_id,
            kind=duel.heading.kind,
            played_on=duel.heading.played_on,
            place=places.get(line.duellist),
            status=Status.DQ if line.duellist in barred else line.status,
            half_wins=half_wins.get(line.duellist, 0),
            score=_score(line, line.duellist in barred, conditions.lowest_wins),
            team=line.team,
            shots=line.shots,
            hits=line.hits,
            kills=line.kills,
            combatants_killed=line.combatants_killed,
            died=line.died,
            expelled=line.duellist in expelled,
            vehicle=line.vehicle,
            gate=line.gate,
            reported_club=line.club,
            mobility_kills=line.mobility_kills,
            firepower_kills=line.firepower_kills,
        )
        for line in lines
    ]
    return sorted(results, key=_finishing_order)


def ruled_lines(duel: DuelState, call: Call | None = None) -> list[SheetLine]:
    """The sheet under every ruling but a disqualification. Plays have had theirs applied."""
    lines = {e.duellist: e for e in (duel.played.sheet(call) if duel.played else duel.written)}
    for effect in duel.docket.effects(Effect):
        match effect:
            case AddPoints() if not duel.played:
                _add(lines, effect.duellist, "points", effect.points)
            case MoveKill():
                for tally in effect.tallies:
                    # The sheet may have been corrected since, and have no such kill to move.
                    if getattr(lines.get(effect.taken_from), tally, 0):
                        _add(lines, effect.taken_from, tally, -1)
                        _add(lines, effect.duellist, tally, 1)
            case SetPlaces():
                _set_places(lines, effect.places)
    return list(lines.values())


def finishing_places(lines: Sequence[SheetLine], lowest_wins: bool = False) -> dict[str, int]:
    """Places before anyone is disqualified."""
    return given_places(lines) or _places_by_score(lines, lowest_wins)


def awaits_tiebreak(
    duel: DuelState, results: Sequence[Result], conditions: Conditions = USUAL
) -> bool:
    """First place is shared, and no sheet or referee put those duellists first together."""
    sharing = {result.duellist for result in results if result.half_wins == 1}
    return bool(sharing) and not sharing <= _put_first(duel, conditions.lowest_wins)


def _put_first(duel: DuelState, lowest_wins: bool) -> Set[str]:
    if result := duel.docket.set_result():
        places = {one.duellist: one.place for one in result.places if one.place}
    elif duel.played:
        return duel.played.called_first
    else:
        barred = {line.duellist for line in duel.written if line.status is Status.DQ}
        places = _close_up(finishing_places(duel.written, lowest_wins), barred)
    return {who for who, place in places.items() if place == 1}


def _as_counted(duel: DuelState, lines: list[SheetLine], conditions: Conditions) -> list[SheetLine]:
    if conditions.lowest_wins and duel.played:
        # A scale gives its winner the highest score, so only the places can count.
        lines = [replace(line, points=None) for line in lines]
    if not conditions.counts_mobility_kills:
        return lines
    if duel.played:
        stopped = mobility_kills(duel)
        lines = [replace(line, mobility_kills=stopped[line.duellist]) for line in lines]
    return [
        line
        if line.mobility_kills is None
        else replace(line, kills=(line.kills or 0) + line.mobility_kills)
        for line in lines
    ]


def mobility_kills(duel: DuelState) -> Counter[str]:
    """How many vehicles each duellist left unable to move, going by the duel's plays."""
    entrants = duel.played.scoreboard.entrants.values() if duel.played else ()
    return Counter(one.immobilised_by for one in entrants if one.immobilised_by)


def _add(lines: dict[str, SheetLine], duellist: str, fact: str, more: int | Decimal) -> None:
    if (figure := getattr(lines.get(duellist), fact, None)) is not None:
        lines[duellist] = replace(lines[duellist], **{fact: figure + more})


def _set_places(lines: dict[str, SheetLine], places: Sequence[Place]) -> None:
    for one in places:
        if (line := lines.get(one.duellist)) and line.status.fought:
            finished = line.status is Status.DNF and one.place
            status = Status.FOUGHT if finished else line.status
            lines[one.duellist] = replace(line, place=one.place, status=status)


def _finishing_order(result: Result) -> tuple[bool, int, int]:
    unplaced = (Status.FOUGHT, Status.DNF, Status.DQ, Status.BYE, Status.DNS)
    return result.place is None, result.place or 0, unplaced.index(result.status)


def _places_by_score(lines: Sequence[SheetLine], lowest_wins: bool) -> dict[str, int]:
    scores = {
        line.duellist: -line.points if lowest_wins else line.points
        for line in lines
        if line.points is not None and line.status in (Status.FOUGHT, Status.DQ)
    }
    return {
        duellist: 1 + sum(other > score for other in scores.values())
        for duellist, score in scores.items()
    }


def _close_up(places: Mapping[str, int], barred: set[str]) -> dict[str, int]:
    """The disqualified lose their places, and those behind each move up one."""
    vacated = [place for duellist, place in places.items() if duellist in barred]
    return {
        duellist: place - sum(gap < place for gap in vacated)
        for duellist, place in places.items()
        if duellist not in barred
    }


def _half_wins(winners: Sequence[SheetLine]) -> int:
    """A shared first place is half a win, unless one team alone shares it."""
    teams = {name_key(line.team) for line in winners}
    return 2 if len(winners) == 1 or (len(teams) == 1 and "" not in teams) else 1


def _score(line: SheetLine, disqualified: bool, lowest_wins: bool) -> Fraction | None:
    if line.points is None:
        return None
    if not disqualified:
        return exactly(line.points)
    if lowest_wins:
        # Beside a DQ on the sheet, a score is the charge for it. Any other was earned, and is lost.
        return exactly(line.points) if line.status is Status.DQ else None
    return exactly(min(line.points, Decimal(0)))
