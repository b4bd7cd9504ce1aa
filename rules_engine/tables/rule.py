"""A table rule is data: what places and scores are worth, and how ties are broken."""

from decimal import Decimal

import msgspec

from rules_engine import limits
from rules_engine.errors import Refused
from rules_engine.event import Value
from rules_engine.figures import check_points, plain
from rules_engine.tables import tiebreaks
from rules_engine.text import counted
from rules_engine.toml import read_toml


class TableRule(Value, frozen=True):
    places: tuple[Decimal, ...] = ()
    add_score: bool = False
    best: int | None = None
    tiebreaks: tuple[str, ...] = ()


class _RulesFile(Value, frozen=True):
    table: TableRule


def from_toml(text: str) -> TableRule:
    return clean_rule(read_toml(text, _RulesFile, "rules").table)


def clean_rule(rule: TableRule) -> TableRule:
    if len(rule.places) > limits.LAST_PLACE:
        raise Refused(f"At most {limits.LAST_PLACE:,} places can score.", "places")
    for points in rule.places:
        check_points(points, "places")
    if rule.best is not None and not 1 <= rule.best <= limits.TALLY:
        raise Refused(f"The number of best results must be from 1 to {limits.TALLY:,}.", "best")
    names = tuple(tiebreaks.clean(name) for name in rule.tiebreaks)
    if len({tiebreaks.split(name)[0] for name in names}) < len(names):
        raise Refused("A tie-break is listed twice.", "tiebreaks")
    return msgspec.structs.replace(rule, tiebreaks=names)


def in_words(rule: TableRule) -> list[str]:
    if rule.places:
        sentences = [
            f"Places score {', '.join(map(plain, rule.places))}"
            + (", plus the duel's own score." if rule.add_score else "."),
            "Tied entrants share the points of the places they fill.",
        ]
    else:
        sentences = [
            "A duel is worth its score. Where none was kept, it is worth 1 for fighting "
            "and 1 for each entrant outplaced."
        ]
    if rule.best:
        sentences.append(f"Each duellist counts only the best {counted(rule.best, 'result')}.")
    if rule.tiebreaks:
        sentences.append(f"Ties go by {', then '.join(map(tiebreaks.in_words, rule.tiebreaks))}.")
    else:
        sentences.append("Duellists level on points share a rank.")
    return sentences
