"""A circuit's stream. Its legs are championships, which know nothing of it."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from rules_engine.championship.tables import tiebreaks
from rules_engine.championship.tables.rule import TableRule, clean_rule
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent
from rules_engine.core.figures import check_points, plain
from rules_engine.core.removal import Removable, Removed, Restored
from rules_engine.core.text import clean_name, clean_text, counted


class Tier(StrEnum):
    CLUB = "club"
    REGIONAL = "regional"
    WORLD = "world"


USUAL_WEIGHTS = {Tier.CLUB: Decimal(1), Tier.REGIONAL: Decimal(2), Tier.WORLD: Decimal(3)}
USUAL_RULE = TableRule(
    places=tuple(map(Decimal, (25, 18, 15, 12, 10, 8, 6, 4, 2, 1))), tiebreaks=("countback",)
)
# Each leg scores on a scale of its own, so there is no tie-break by score.
TIEBREAKS = {
    "countback": "countback",
    "wins": "legs won",
    "kills": "kills",
    "head-to-head": "head-to-head",
}


class CircuitFounded(Event, frozen=True):
    TYPE = "circuit.founded"
    club: str
    slug: str
    name: str
    rule: TableRule
    about: str = ""


class CircuitDescribed(Event, frozen=True):
    TYPE = "circuit.described"
    name: str
    about: str = ""


class CircuitRuleRestated(Event, frozen=True):
    TYPE = "circuit.rule_restated"
    rule: TableRule


class LegSet(Event, frozen=True):
    """Adds a leg, or weighs one again. The weight is stored, so the usual ones may change."""

    TYPE = "circuit.leg_set"
    championship: str
    tier: Tier
    weight: Decimal


class LegDropped(Event, frozen=True):
    TYPE = "circuit.leg_dropped"
    championship: str


class CircuitRemoved(Removed, frozen=True):
    TYPE = "circuit.removed"


class CircuitRestored(Restored, frozen=True):
    TYPE = "circuit.restored"


EVENTS = (
    CircuitFounded,
    CircuitDescribed,
    CircuitRuleRestated,
    LegSet,
    LegDropped,
    CircuitRemoved,
    CircuitRestored,
)


@dataclass
class CircuitState(Removable):
    club: str = ""
    name: str = ""
    about: str = ""
    rule: TableRule = field(default_factory=TableRule)
    # By championship, in the order that they were added.
    legs: dict[str, LegSet] = field(default_factory=dict)


def evolve(circuit: CircuitState, event: Event) -> None:
    match event:
        case CircuitFounded():
            circuit.club, circuit.slug, circuit.rule = event.club, event.slug, event.rule
            circuit.name, circuit.about = event.name, event.about
        case CircuitDescribed():
            circuit.name, circuit.about = event.name, event.about
        case CircuitRuleRestated():
            circuit.rule = event.rule
        case LegSet():
            circuit.legs[event.championship] = event
        case LegDropped():
            circuit.legs.pop(event.championship, None)
        case Removed() | Restored():
            circuit.remove_or_restore(event)
        case _:
            raise UnknownEvent(event.TYPE)


def found(*, club: str, slug: str, name: str, rule: TableRule, about: str = "") -> list[Event]:
    about = clean_text(about, "about", required=False)
    return [CircuitFounded(club, slug, clean_name(name), _clean_rule(rule), about)]


def describe(circuit: CircuitState, *, name: str | None, about: str | None) -> list[Event]:
    """`None` leaves a field as it is."""
    name = circuit.name if name is None else clean_name(name)
    about = circuit.about if about is None else clean_text(about, "about", required=False)
    return [] if (name, about) == (circuit.name, circuit.about) else [CircuitDescribed(name, about)]


def restate(circuit: CircuitState, rule: TableRule) -> list[Event]:
    rule = _clean_rule(rule)
    return [] if rule == circuit.rule else [CircuitRuleRestated(rule)]


def set_leg(
    circuit: CircuitState, championship: str, tier: Tier, weight: Decimal | None = None
) -> list[Event]:
    weight = USUAL_WEIGHTS[tier] if weight is None else weight
    if not weight.is_finite() or not 0 < weight <= limits.LEG_WEIGHT:
        raise Refused(f"A weight must be above 0, and at most {limits.LEG_WEIGHT}.", "weight")
    check_points(weight, "weight")
    if championship not in circuit.legs and len(circuit.legs) >= limits.CIRCUIT_LEGS:
        raise Refused(f"A circuit can have {limits.CIRCUIT_LEGS} legs.", "championship")
    leg = LegSet(championship, tier, weight)
    return [] if circuit.legs.get(championship) == leg else [leg]


def drop_leg(circuit: CircuitState, championship: str) -> list[Event]:
    return [LegDropped(championship)] if championship in circuit.legs else []


def in_words(rule: TableRule) -> list[str]:
    sentences = [
        f"Ranks in a leg score {', '.join(map(plain, rule.places))}, times the leg's weight.",
        "Duellists tied in a leg share the points of the places they fill.",
    ]
    if rule.best:
        sentences.append(f"Each duellist counts only the best {counted(rule.best, 'leg')}.")
    sentences.append("A club counts every leg of every one of its duellists.")
    if rule.tiebreaks:
        words = (TIEBREAKS.get(name) or tiebreaks.in_words(name) for name in rule.tiebreaks)
        sentences.append(f"Ties go by {', then '.join(words)}.")
    else:
        sentences.append("Those level on points share a rank.")
    return sentences


def _clean_rule(rule: TableRule) -> TableRule:
    rule = clean_rule(TableRule(places=rule.places, best=rule.best, tiebreaks=rule.tiebreaks))
    if not rule.places:
        raise Refused("A circuit needs points for at least first place.", "places")
    for name in rule.tiebreaks:
        if tiebreaks.split(name)[0] not in TIEBREAKS:
            raise Refused(f"A circuit breaks ties only by {', '.join(TIEBREAKS)}.", "tiebreaks")
    return rule
