"""A ruleset as the house-rules pages and the API state it."""

from typing import Annotated, NamedTuple

from msgspec.structs import asdict

from rules_engine.core.declaring import as_answer
from rules_engine.duel.variants.ruleset import CLASSIC, Ruleset, in_force


@as_answer()
class Rule(NamedTuple):
    option: str
    title: str
    choice: str
    label: str
    words: str
    source: str
    departs: Annotated[bool, "It is not Classic's choice."]


class Stated(NamedTuple):
    ruleset: Ruleset
    rules: list[Rule]

    @property
    def departures(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.departs]

    @property
    def summary(self) -> str:
        return "; ".join(rule.label for rule in self.departures)


def stated(ruleset: Ruleset) -> Stated:
    rules = [
        Rule(
            option=field,
            title=option.title,
            choice=getattr(ruleset, field),
            departs=getattr(ruleset, field) != getattr(CLASSIC, field),
            **asdict(choice),
        )
        for field, option, choice in in_force(ruleset)
    ]
    return Stated(ruleset, rules)
