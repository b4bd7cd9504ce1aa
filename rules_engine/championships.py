"""A championship's stream. Its duels have streams of their own."""

from dataclasses import dataclass, field

from rules_engine import limits, rulings
from rules_engine.errors import Refused
from rules_engine.event import Event, UnknownEvent
from rules_engine.tables.rule import TableRule, clean_rule
from rules_engine.text import clean_name, clean_text


class ChampionshipCreated(Event, frozen=True):
    TYPE = "championship.created"
    club: str
    slug: str
    name: str
    rule: TableRule
    about: str = ""


class ChampionshipDescribed(Event, frozen=True):
    TYPE = "championship.described"
    name: str
    about: str = ""


class TableRuleRestated(Event, frozen=True):
    TYPE = "championship.table_rule_restated"
    rule: TableRule


EVENTS = (ChampionshipCreated, ChampionshipDescribed, TableRuleRestated, *rulings.EVENTS)


@dataclass
class ChampionshipState:
    club: str = ""
    slug: str = ""
    name: str = ""
    about: str = ""
    rule: TableRule = field(default_factory=TableRule)
    docket: rulings.Docket = field(default_factory=rulings.Docket)


def evolve(championship: ChampionshipState, event: Event) -> None:
    match event:
        case ChampionshipCreated():
            championship.club, championship.slug = event.club, event.slug
            championship.name, championship.about = event.name, event.about
            championship.rule = event.rule
        case ChampionshipDescribed():
            championship.name, championship.about = event.name, event.about
        case TableRuleRestated():
            championship.rule = event.rule
        case rulings.Disqualified() | rulings.Overturned():
            championship.docket.rulings[event.number] = event
        case _:
            raise UnknownEvent(event.TYPE)


def create(*, club: str, slug: str, name: str, rule: TableRule, about: str = "") -> list[Event]:
    about = clean_text(about, "about", required=False)
    return [ChampionshipCreated(club, slug, clean_name(name), clean_rule(rule), about)]


def describe(
    championship: ChampionshipState, *, name: str | None, about: str | None
) -> list[Event]:
    """`None` leaves a field as it is."""
    name = championship.name if name is None else clean_name(name)
    about = championship.about if about is None else clean_text(about, "about", required=False)
    if (name, about) == (championship.name, championship.about):
        return []
    return [ChampionshipDescribed(name, about)]


def restate(championship: ChampionshipState, rule: TableRule) -> list[Event]:
    rule = clean_rule(rule)
    return [] if rule == championship.rule else [TableRuleRestated(rule)]


def check_field(entrants: int) -> None:
    if entrants > limits.CHAMPIONSHIP_ENTRANTS:
        raise Refused(
            f"That makes {entrants:,} entrants in one championship; "
            f"the limit is {limits.CHAMPIONSHIP_ENTRANTS:,}."
        )
