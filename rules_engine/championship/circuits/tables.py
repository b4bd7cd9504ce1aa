"""A circuit's tables. A leg is ranked as one duel would be, with a duellist's club as the team."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rules_engine.championship.circuits.stream import TIEBREAKS, LegSet
from rules_engine.championship.tables import ranking
from rules_engine.championship.tables.earnings import Earning, earnings
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import Status


class LegFinish(NamedTuple):
    """A row of a leg's own table."""

    duellist: str
    club: str
    rank: int | None
    kills: int | None = None


class LegPoints(NamedTuple):
    """What one finish came to. `points` is `worth` times the leg's weight."""

    championship: str
    duellist: str
    place: int | None
    basis: str
    worth: Fraction
    points: Fraction
    counted: bool


class CircuitRow(NamedTuple):
    """`who` is a duellist's id or a club's."""

    who: str
    rank: int | None
    points: Fraction
    decided_by: str
    lines: list[LegPoints]


class CircuitTables(NamedTuple):
    duellists: list[CircuitRow]
    clubs: list[CircuitRow]


def tables(rule: TableRule, legs: Sequence[tuple[LegSet, Sequence[LegFinish]]]) -> CircuitTables:
    """Whoever is ranked in no leg is left out."""
    ranked = {finish.duellist for _, finishes in legs for finish in finishes if finish.rank}
    earned: dict[tuple[str, str], Earning] = {}
    weighed = []
    for leg, finishes in legs:
        results = _results(leg.championship, [f for f in finishes if f.duellist in ranked])
        worths, weight = earnings(rule, results), Fraction(leg.weight)
        earned.update(((leg.championship, e.result.duellist), e) for e in worths)
        weighed.append([replace(e.result, score=e.points * weight) for e in worths])
    # Under a rule with no places, each result is worth the score that it was just given.
    table = ranking.table(TableRule(best=rule.best, tiebreaks=rule.tiebreaks), weighed)
    return CircuitTables(
        [_row(contender, earned) for contender in table.duellists],
        [_row(contender, earned) for contender in table.teams],
    )


def _results(leg: str, finishes: Sequence[LegFinish]) -> list[Result]:
    first = 2 if sum(finish.rank == 1 for finish in finishes) == 1 else 1
    return [
        Result(
            duellist=finish.duellist,
            duel=leg,
            place=finish.rank,
            # Like a no-show, an unranked finish takes no part in the best N or in a tie-break.
            status=Status.FOUGHT if finish.rank else Status.DNS,
            half_wins=first if finish.rank == 1 else 0,
            team=finish.club,
            kills=finish.kills if finish.rank else None,
        )
        for finish in finishes
    ]


def _row(contender: ranking.Contender, earned: Mapping[tuple[str, str], Earning]) -> CircuitRow:
    reason = TIEBREAKS.get(contender.decided_by, contender.decided_by)
    lines = list(_lines(contender, earned))
    return CircuitRow(contender.who, contender.rank, contender.points, reason, lines)


def _lines(
    contender: ranking.Contender, earned: Mapping[tuple[str, str], Earning]
) -> Iterator[LegPoints]:
    for index, weighed in enumerate(contender.earnings):
        result = weighed.result
        unweighed = earned[result.duel, result.duellist]
        yield LegPoints(
            championship=result.duel,
            duellist=result.duellist,
            place=result.place,
            basis=unweighed.basis if result.place else "not ranked",
            worth=unweighed.points,
            points=weighed.points,
            counted=index not in contender.dropped,
        )
