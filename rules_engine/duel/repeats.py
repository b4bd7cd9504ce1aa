"""Whether a new duel seems to be one that is already recorded."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from rules_engine.core.rounds import round_key
from rules_engine.core.text import name_key
from rules_engine.duel.results import finishing_places
from rules_engine.duel.stream import DuelState, Heading, on_other_days


class Outline(NamedTuple):
    """As much of a duel as two officials at one table would write alike."""

    heading: Heading
    field: frozenset[str]
    # Both are empty while it is being played.
    places: Mapping[str, int]
    scores: Mapping[str, Decimal]

    @classmethod
    def of(cls, duel: DuelState, merges: Mapping[str, str]) -> "Outline":
        absent = {line.duellist for line in duel.lines if not line.status.fought}
        scores = {line.duellist: line.points for line in duel.lines if line.points is not None}
        return cls(
            duel.heading,
            frozenset(merges.get(who, who) for who in duel.entrants if who not in absent),
            {merges.get(who, who): place for who, place in finishing_places(duel.lines).items()},
            {merges.get(who, who): score for who, score in scores.items()},
        )


def mostly_overlap(new: Outline, old: Outline) -> bool:
    """They share two duellists at least, and more than half of the larger field."""
    return 2 * len(new.field & old.field) > max(len(new.field), len(old.field), 2)


def seems_repeat(new: Outline, old: Outline, *, just_by_another: bool) -> bool:
    """`just_by_another` if someone else recorded the old one lately, or only one is scored live."""
    if not mostly_overlap(new, old):
        return False
    same_round = round_key(new.heading.round) == round_key(old.heading.round)
    same_name = name_key(new.heading.name) == name_key(old.heading.name)
    same_field = new.field == old.field
    same_result = same_field and _same_result(new, old)
    if not just_by_another:
        # The same few may well meet again, so only a renamed copy of the sheet is suspect.
        same_day = not on_other_days(new.heading, old.heading)
        return same_result and same_day and (same_round or same_name)
    if same_result:
        return True
    if _days_apart(new.heading, old.heading) > 1:
        return False
    if same_field:
        return same_round or same_name
    return same_round and bool(new.heading.round)


def _days_apart(one: Heading, other: Heading) -> int:
    """A duel that runs past midnight may be given either day."""
    if not (one.played_on and other.played_on):
        return 0
    return abs((one.played_on - other.played_on).days)


def _same_result(new: Outline, old: Outline) -> bool:
    if new.scores and old.scores and new.scores != old.scores:
        return False
    return bool(new.places) and new.places == old.places
