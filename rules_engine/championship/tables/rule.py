"""A table rule is data: what places and scores are worth, and how ties are broken."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

import msgspec

from rules_engine.championship.tables import tiebreaks
from rules_engine.core import limits
from rules_engine.core.declaring import Label, Longest, Name, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.core.figures import check_points, plain
from rules_engine.core.rounds import round_key, round_label, round_title
from rules_engine.core.text import clean_name, counted

_Places = Annotated[tuple[Decimal, ...], Longest(limits.LAST_PLACE)]


@as_input()
class FieldPlaces(Value, frozen=True):
    """Place points for a duel in which `at_least` this many fought."""

    at_least: int
    places: _Places


@as_input()
class RoundMultiplier(Value, frozen=True):
    """`round` names a round or, failing that, a duel."""

    round: Annotated[Name, "A round or, failing that, a duel."]
    times: Decimal


@as_input()
class TableRule(Value, frozen=True):
    places: Annotated[
        _Places,
        Label(
            "Points for each place",
            "From first place down, such as 9, 6, 4, 3, 2, 1. If empty, a duel is worth its "
            "own score or, with no scores, 1 for fighting and 1 for each entrant outplaced.",
        ),
    ] = ()
    add_score: Annotated[bool, Label("Add the duel's score to the place points")] = False
    best: Annotated[
        int | None,
        "Count only this many results.",
        Label(
            "Count only the best results",
            "How many of each duellist's results count. If empty, all do.",
            least=1,
        ),
    ] = None
    tiebreaks: Annotated[
        tuple[Name, ...],
        "In order, from: countback, countback:N, wins, kills, head-to-head, score.",
    ] = ()
    by_field: tuple[FieldPlaces, ...] = ()
    per_rival: Annotated[Decimal, Label("For each rival outplaced")] = Decimal(0)
    participation: Annotated[Decimal, Label("For taking part")] = Decimal(0)
    bye: Annotated[Decimal, Label("For a bye")] = Decimal(0)
    multipliers: tuple[RoundMultiplier, ...] = ()
    min_field: Annotated[
        int | None,
        "A duel with fewer does not count.",
        Label("Smallest field that counts", least=1),
    ] = None
    min_duels: Annotated[
        int | None, "A duellist with fewer has no rank.", Label("Duels needed for a rank", least=1)
    ] = None
    monthly_cap: Annotated[
        int | None,
        "Count only this many results from a calendar month.",
        Label("Most results a month", least=1),
    ] = None
    best_per_round: Annotated[bool, Label("Count only a duellist's best finish in each round")] = (
        False
    )
    lowest_wins: Annotated[
        bool,
        "The lowest total is first.",
        Label(
            "The lowest total wins",
            "As in sailing or golf. With no points and no scores, a duel is worth its place.",
        ),
    ] = False
    rounds: Annotated[
        int | None,
        "How many rounds the season will have. With it, the table says who can still win.",
        Label(
            "Rounds in the season",
            "With points for places, the table then says who can still win. "
            "If empty, the programme's rounds are counted.",
            least=1,
        ),
    ] = None

    @property
    def pays_places(self) -> bool:
        return bool(self.places or self.by_field or self.per_rival)

    @property
    def counts_scores(self) -> bool:
        return self.add_score or not self.pays_places

    def merit(self, points: Fraction) -> Fraction:
        """Higher is better, whichever way the points run."""
        return -points if self.lowest_wins else points


_COUNTS = {
    "best": "The number of best results",
    "min_field": "The smallest field",
    "min_duels": "The fewest duels",
    "monthly_cap": "The monthly cap",
}


def clean_rule(rule: TableRule) -> TableRule:
    _check_places(rule.places, "places")
    for name in ("per_rival", "participation", "bye"):
        check_points(getattr(rule, name), name)
    for name, words in _COUNTS.items():
        if (count := getattr(rule, name)) is not None and not 1 <= count <= limits.TALLY:
            raise Refused(f"{words} must be from 1 to {limits.TALLY:,}.", name)
    if rule.rounds is not None and not 1 <= rule.rounds <= limits.ROUNDS:
        raise Refused(f"A season's length must be from 1 to {limits.ROUNDS} rounds.", "rounds")
    names = tuple(tiebreaks.clean(name) for name in rule.tiebreaks)
    if len(names) > limits.TIEBREAKS:
        raise Refused(f"At most {limits.TIEBREAKS} tie-breaks can be listed.", "tiebreaks")
    if rule.lowest_wins and rule.per_rival > 0:
        message = "The lowest total wins, so points for a rival outplaced must be negative."
        raise Refused(message, "per_rival")
    return msgspec.structs.replace(
        rule, tiebreaks=names, by_field=_by_field(rule), multipliers=_multipliers(rule)
    )


def _check_places(places: Sequence[Decimal], field: str) -> None:
    if len(places) > limits.LAST_PLACE:
        raise Refused(f"At most {limits.LAST_PLACE:,} places can score.", field)
    for points in places:
        check_points(points, field)


def _by_field(rule: TableRule) -> tuple[FieldPlaces, ...]:
    for row in rule.by_field:
        _check_places(row.places, "by_field")
        if not (row.places and 1 <= row.at_least <= limits.DUEL_ENTRANTS):
            message = f"Each line needs a field of 1 to {limits.DUEL_ENTRANTS}, and its points."
            raise Refused(message, "by_field")
    if len({row.at_least for row in rule.by_field}) < len(rule.by_field):
        raise Refused("A field size is listed twice.", "by_field")
    return tuple(sorted(rule.by_field, key=lambda row: row.at_least))


def _multipliers(rule: TableRule) -> tuple[RoundMultiplier, ...]:
    if len(rule.multipliers) > limits.ROUNDS:
        raise Refused(f"At most {limits.ROUNDS} rounds can have a multiplier.", "multipliers")
    for one in rule.multipliers:
        check_points(one.times, "multipliers")
        if one.times < 0 or not clean_name(one.round, "multipliers", required=False):
            raise Refused("A multiplier needs a round, and cannot be negative.", "multipliers")
    if len({round_key(one.round) for one in rule.multipliers}) < len(rule.multipliers):
        raise Refused("A round has two multipliers.", "multipliers")
    return tuple(RoundMultiplier(round_label(one.round), one.times) for one in rule.multipliers)


def in_words(rule: TableRule) -> list[str]:
    sentences = [*_lowest_in_words(rule), *_worth_in_words(rule), *_counting_in_words(rule)]
    if rule.tiebreaks:
        words = (tiebreaks.in_words(name, rule.lowest_wins) for name in rule.tiebreaks)
        sentences.append(f"Ties go by {', then '.join(words)}.")
    else:
        sentences.append("Duellists level on points share a rank.")
    return sentences


def _lowest_in_words(rule: TableRule) -> Iterator[str]:
    if rule.lowest_wins:
        yield "The lowest total wins."
        yield "A duel with nothing scored is no result, and fewer results rank behind more."


def _worth_in_words(rule: TableRule) -> Iterator[str]:
    if rule.places:
        yield f"Places score {', '.join(map(plain, rule.places))}" + (
            ", plus the duel's own score." if rule.add_score else "."
        )
    for row in rule.by_field:
        points = ", ".join(map(plain, row.places))
        yield f"With {row.at_least} or more in the duel, places score {points}."
    if rule.places or rule.by_field:
        yield "Tied entrants share the points of the places they fill."
        if rule.lowest_wins:
            yield "A place beyond the list scores as its last."
    elif rule.lowest_wins:
        own = "its score. Where none was kept, it is worth " if rule.counts_scores else ""
        yield f"A duel is worth {own}the place taken."
    elif not rule.per_rival:
        yield (
            "A duel is worth its score. Where none was kept, it is worth 1 for fighting "
            "and 1 for each entrant outplaced."
        )
    if rule.add_score and not rule.places and (rule.by_field or rule.per_rival):
        yield "The duel's own score is added."
    extras = {
        "Each rival outplaced": rule.per_rival,
        "Taking part": rule.participation,
        "A bye": rule.bye,
    }
    yield from (f"{what} is worth {plain(points)}." for what, points in extras.items() if points)
    for one in rule.multipliers:
        yield f"{round_title(one.round)} counts {plain(one.times)} times."


def _counting_in_words(rule: TableRule) -> Iterator[str]:
    if rule.min_field:
        yield f"A duel counts only if {rule.min_field} or more fought."
    if rule.best_per_round:
        yield "Only a duellist's best finish in each round counts."
    if rule.monthly_cap:
        yield f"In any month, only the best {counted(rule.monthly_cap, 'result')} can count."
    if rule.best:
        yield f"Each duellist counts only the best {counted(rule.best, 'result')}."
    if rule.rounds:
        yield f"The season has {counted(rule.rounds, 'round')}."
    if rule.rounds and rule.counts_scores:
        yield "A score has no limit, so the table cannot say who can still win."
    if rule.min_duels:
        yield f"It takes {counted(rule.min_duels, 'duel')} to be ranked."
