"""Totals and ranks, for duellists and for teams."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from rules_engine.championship.tables import counting, tiebreaks
from rules_engine.championship.tables.earnings import Earning, Occasion, bye, earnings
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.figures import total
from rules_engine.core.rounds import round_key
from rules_engine.core.stopping import stoppable
from rules_engine.core.text import name_key
from rules_engine.duel.docket.effects import AddPoints
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import Status

POINTS = "points"
TIE = "tie"
FEWER = "having fewer results"
# A row's status. Of these, only one who has withdrawn can have a rank.
DISQUALIFIED, WITHDRAWN, INELIGIBLE, ENTERED = "disqualified", "withdrawn", "ineligible", "entered"
BYE = "bye:"


class RoundReached(NamedTuple):
    """The last round that a duellist got to, and the place taken if that was the final."""

    depth: int = 0
    title: str = ""
    place: int | None = None


@dataclass
class Contender:
    """A row of a table. `who` is a duellist's id or a team's name."""

    who: str
    earnings: list[Earning] = field(default_factory=list)
    # Why an earning does not count, by its index.
    dropped: Mapping[int, str] = field(default_factory=dict)
    adjustments: list[AddPoints] = field(default_factory=list)
    points: Fraction = Fraction(0)
    rank: int | None = None
    decided_by: str = ""
    status: str = ""

    @property
    def results(self) -> list[Result]:
        return [earning.result for earning in self.earnings]

    @property
    def counted(self) -> int:
        return len(self.earnings) - len(self.dropped)


@dataclass
class RankedTable:
    duellists: list[Contender]
    teams: list[Contender]


def table(
    rule: TableRule,
    duels: Iterable[Sequence[Result]],
    disqualified: Container[str] = (),
    adjustments: Iterable[AddPoints] = (),
    *,
    occasions: Mapping[str, Occasion] = MappingProxyType({}),
    byes: Iterable[tuple[str, str]] = (),
    reached: Mapping[str, RoundReached] = MappingProxyType({}),
    entered: Iterable[str] = (),
    withdrawn: Container[str] = (),
    priced: dict[str, list[Earning]] | None = None,
) -> RankedTable:
    """Rank a championship from its duels in playing order. The unranked come last.

    `occasions` is by duel, and `byes` are pairs of a duellist and a round. A caller who ranks
    the same duels again can pass one dictionary as `priced`, which keeps what each duel earned.
    """
    played = list(filter(None, duels))
    small = counting.too_small(rule, played)
    duellists: dict[str, Contender] = {}
    teams: dict[str, Contender] = {}
    for earning in _earned(rule, played, occasions, byes, priced):
        who, team = earning.result.duellist, earning.result.team
        _enter(duellists, who, who, earning)
        if team:
            _enter(teams, name_key(team), team, earning)
    duellists |= {who: Contender(who) for who in entered if who not in duellists}
    for adjustment in adjustments:
        if adjustment.duellist in duellists:
            duellists[adjustment.duellist].adjustments.append(adjustment)
    for row in stoppable(duellists.values()):
        add_up(row, counting.dropped(rule, row.earnings, small, occasions))
        row.decided_by = (
            DISQUALIFIED if row.who in disqualified else _bar(rule, row, small, reached)
        )
        row.status = row.decided_by or (WITHDRAWN if row.who in withdrawn else "")
    for row in teams.values():
        add_up(row, counting.uncounted(rule, row.earnings, small))
    unranked = [row for row in duellists.values() if row.decided_by]
    ranked = _by_reach([row for row in duellists.values() if not row.decided_by], rule, reached)
    return RankedTable(ranked + unranked, rank(list(teams.values()), rule))


def rank(contenders: Sequence[Contender], rule: TableRule, ahead: int = 0) -> list[Contender]:
    """By points, then the rule's tie-breaks, behind `ahead` others."""
    ranked: list[Contender] = []
    # Where the lowest wins, a total of fewer results would gain by the missing ones.
    results = {c.who: c.counted if rule.lowest_wins else 0 for c in contenders}
    for behind, tier in enumerate(_split(contenders, results)):
        for level in stoppable(_split(tier, {c.who: rule.merit(c.points) for c in tier})):
            for tied, reason in _break_tie(level, rule):
                why = _behind(reason, tier) if behind else reason
                for contender in tied:
                    contender.rank, contender.decided_by = ahead + len(ranked) + 1, why
                ranked.extend(tied)
    return ranked


def _behind(reason: str, tier: Sequence[Contender]) -> str:
    if reason == TIE:
        return TIE
    return FEWER if len(tier) == 1 else f"{FEWER}, then {reason}"


def _earned(
    rule: TableRule,
    duels: Iterable[Sequence[Result]],
    occasions: Mapping[str, Occasion],
    drawn_byes: Iterable[tuple[str, str]],
    priced: dict[str, list[Earning]] | None,
) -> Iterator[Earning]:
    """A round pays a duellist for one bye, however many of its sheets and its draw give one."""
    rested: set[tuple[str, str]] = set()
    for duel in stoppable(duels):
        occasion = occasions.get(duel[0].duel, Occasion())
        if priced is None:
            earned = earnings(rule, duel, occasion)
        elif not (earned := priced.get(duel[0].duel, [])):
            earned = priced[duel[0].duel] = earnings(rule, duel, occasion)
        for earning in earned:
            result = earning.result
            if not result.is_bye:
                yield earning
            elif (rest := (result.duellist, round_key(occasion.round) or result.duel)) in rested:
                absent = replace(result, status=Status.DNS, score=None)
                yield Earning(
                    absent, Fraction(0), "a second bye in one round", not rule.lowest_wins
                )
            else:
                rested.add(rest)
                yield earning
    for who, round in drawn_byes:
        if (who, round_key(round)) not in rested:
            yield bye(rule, Result(who, BYE + round_key(round), status=Status.BYE), round)


def _enter(contenders: dict[str, Contender], key: str, who: str, earning: Earning) -> None:
    if key not in contenders:
        contenders[key] = Contender(who)
    contenders[key].earnings.append(earning)


def add_up(contender: Contender, dropped: Mapping[int, str]) -> None:
    contender.dropped = dropped
    counted = [e.points for i, e in enumerate(contender.earnings) if i not in dropped]
    contender.points = total([*counted, *(one.points for one in contender.adjustments)])


def _bar(rule: TableRule, row: Contender, small: Container[str], reached: Container[str]) -> str:
    """Why a duellist has no rank. Getting past a cut excuses poor attendance."""
    if not row.earnings:
        return ENTERED
    if not rule.min_duels or row.who in reached:
        return ""
    return INELIGIBLE if counting.attendance(row.results, small) < rule.min_duels else ""


def _by_reach(
    contenders: Sequence[Contender], rule: TableRule, reached: Mapping[str, RoundReached]
) -> list[Contender]:
    """Points never part those who shared a place in the final."""
    tiers: dict[RoundReached, list[Contender]] = {}
    for contender in contenders:
        tiers.setdefault(reached.get(contender.who, RoundReached()), []).append(contender)
    ranked: list[Contender] = []
    for reach in sorted(tiers, key=lambda one: (-one.depth, one.place is None, one.place or 0)):
        tier = rank(tiers[reach], rule, len(ranked))
        for row in tier if reach.depth else ():
            if reach.place:
                row.rank = len(ranked) + 1
                row.decided_by = TIE if len(tier) > 1 else f"place in {reach.title}"
            elif row.decided_by != TIE:
                row.decided_by = f"reaching {reach.title}, then {row.decided_by}"
        ranked += tier
    return ranked


def _break_tie(level: list[Contender], rule: TableRule) -> Iterator[tuple[list[Contender], str]]:
    """Groups that share a rank, best first, each with what set it apart."""
    breaks, pending = rule.tiebreaks, [(level, POINTS, 0)]
    everyones = {c.who: c.results for c in level} if breaks and len(level) > 1 else {}
    while pending:
        group, reason, step = pending.pop()
        if len(group) == 1 or step == len(breaks):
            yield group, reason if len(group) == 1 else TIE
            continue
        results = {c.who: everyones[c.who] for c in group}
        for name, figures in tiebreaks.measures(breaks[step], results, rule.lowest_wins):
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
