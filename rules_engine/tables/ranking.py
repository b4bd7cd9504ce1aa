"""Totals and ranks, for duellists and for teams."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules_engine.results import Result
from rules_engine.rulings.kinds import PointsAdjusted
from rules_engine.tables import tiebreaks
from rules_engine.tables.rule import TableRule
from rules_engine.tables.worth import Earning, earnings
from rules_engine.text import name_key

POINTS = "points"
TIE = "tie"
DISQUALIFIED = "disqualified"


@dataclass
class Contender:
    """A row of a table. `who` is a duellist's id or a team's name."""

    who: str
    earnings: list[Earning] = field(default_factory=list)
    dropped: frozenset[int] = frozenset()  # Indexes of the earnings outside the best N.
    adjustments: list[PointsAdjusted] = field(default_factory=list)
    points: Fraction = Fraction(0)
    rank: int | None = None
    decided_by: str = DISQUALIFIED

    @property
    def results(self) -> list[Result]:
        return [earning.result for earning in self.earnings]


@dataclass
class Table:
    duellists: list[Contender]
    teams: list[Contender]


def table(
    rule: TableRule,
    duels: Iterable[Sequence[Result]],
    disqualified: Container[str] = (),
    adjustments: Iterable[PointsAdjusted] = (),
) -> Table:
    """Rank a championship from its duels in playing order. The disqualified come last, unranked."""
    duellists: dict[str, Contender] = {}
    teams: dict[str, Contender] = {}
    for duel in duels:
        for earning in earnings(rule, duel):
            who, team = earning.result.duellist, earning.result.team
            _enter(duellists, who, who, earning)
            if team:
                _enter(teams, name_key(team), team, earning)
    for adjustment in adjustments:
        if adjustment.duellist in duellists:
            duellists[adjustment.duellist].adjustments.append(adjustment)
    for contender in duellists.values():
        _total(contender, rule.best)
    for contender in teams.values():
        _total(contender, best=None)
    ranked = _rank([c for c in duellists.values() if c.who not in disqualified], rule)
    barred = [c for c in duellists.values() if c.who in disqualified]
    return Table(ranked + barred, _rank(list(teams.values()), rule))


def _enter(contenders: dict[str, Contender], key: str, who: str, earning: Earning) -> None:
    if key not in contenders:
        contenders[key] = Contender(who)
    contenders[key].earnings.append(earning)


def _total(contender: Contender, best: int | None) -> None:
    earned = contender.earnings
    if best is not None:
        # A no-show is not a result, or staying home would displace a negative score.
        results = [i for i, e in enumerate(earned) if e.result.fought or e.points]
        contender.dropped = frozenset(sorted(results, key=lambda i: -earned[i].points)[best:])
    contender.points = Fraction(
        sum(e.points for i, e in enumerate(earned) if i not in contender.dropped)
        + sum(Fraction(adjustment.points) for adjustment in contender.adjustments)
    )


def _rank(contenders: Sequence[Contender], rule: TableRule) -> list[Contender]:
    ranked: list[Contender] = []
    for level in _split(contenders, {c.who: c.points for c in contenders}):
        for tied, reason in _break_tie(level, rule.tiebreaks):
            for contender in tied:
                contender.rank, contender.decided_by = len(ranked) + 1, reason
            ranked.extend(tied)
    return ranked


def _break_tie(
    level: list[Contender], breaks: Sequence[str]
) -> Iterator[tuple[list[Contender], str]]:
    """Groups that share a rank, best first, each with what set it apart."""
    pending = [(level, POINTS, 0)]
    while pending:
        group, reason, step = pending.pop()
        if len(group) == 1 or step == len(breaks):
            yield group, reason if len(group) == 1 else TIE
            continue
        for name, figures in tiebreaks.measures(breaks[step], {c.who: c.results for c in group}):
            if len(parts := _split(group, figures)) > 1:
                # Those still level take the same tie-break again, among themselves.
                pending.extend((part, name, step) for part in reversed(parts))
                break
        else:
            pending.append((group, reason, step + 1))


def _split(
    contenders: Sequence[Contender], figures: Mapping[str, Fraction | int]
) -> list[list[Contender]]:
    parts: dict[Fraction | int, list[Contender]] = {}
    for contender in contenders:
        parts.setdefault(figures[contender.who], []).append(contender)
    return [parts[figure] for figure in sorted(parts, reverse=True)]
