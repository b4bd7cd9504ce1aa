"""A scenario as it is set up somewhere, in words. Pages and the API both show this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from eventlog.errors import NotFound
from rules_engine.core.declaring import as_answer
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scales.words import LineInWords, lines_in_words, rules_in_words
from rules_engine.duel.scenarios.registry import scenario_of, scenarios
from rules_engine.duel.scenarios.scenario import Briefing, Scenario
from rules_engine.duel.staging import Feature, Staging
from rules_engine.vehicles.stock import stock_design
from tournaments.duels.scenarios.rows import FeatureRow, folded


def scales_for(key: str) -> dict[str, Scale]:
    """Those that ship with a scenario."""
    return {k: one for k, one in shipped().items() if one.staging and one.staging.scenario == key}


@as_answer()
@dataclass
class ScaleInWords:
    name: str
    rules: list[str]
    lines: list[LineInWords]


@as_answer()
class OptionInWords(NamedTuple):
    key: str
    about: str
    least: int
    most: int
    names: Annotated[tuple[str, ...], "From `least` up."]
    value: int
    words: str


@as_answer()
class SuppliedCar(NamedTuple):
    key: Annotated[str, "In `stock-cars/`."]
    model: str


@dataclass
class ShownBriefing:
    staging: Staging
    on: list[Scale]

    @classmethod
    def shipped(cls, key: str) -> "ShownBriefing":
        if key not in scenarios():
            raise NotFound(f"The scenarios are: {', '.join(scenarios())}.")
        return cls(Staging(key), list(scales_for(key).values()))

    @classmethod
    def of(cls, scale: Scale | None) -> "ShownBriefing | None":
        if not (scale and scale.staging and scale.staging.scenario in scenarios()):
            return None
        return cls(scale.staging, [scale])

    @classmethod
    def required(cls, scale: Scale | None) -> "ShownBriefing":
        if not (brief := cls.of(scale)):
            raise NotFound("No scenario is set here.")
        return brief

    @cached_property
    def scenario(self) -> Scenario:
        return scenario_of(self.staging)

    @cached_property
    def briefing(self) -> Briefing:
        return self.scenario.briefing()

    @property
    def arena(self) -> str:
        return self.staging.arena

    @property
    def options(self) -> list[OptionInWords]:
        rows = []
        for key, number in self.scenario.options.items():
            value = self.scenario.option(key)
            words = number.names[value - number.least] if number.names else str(value)
            rows.append(
                OptionInWords(
                    key, number.label, number.least, number.most, number.names, value, words
                )
            )
        return rows

    @property
    def kinds(self) -> list[Feature]:
        return list(self.scenario.describable.values())

    @property
    def features(self) -> list[Feature]:
        """What an organizer can describe, or has."""
        found = (one for one in self.scenario.features(0) if one.kind in self.scenario.describable)
        return list(found)

    @property
    def rows(self) -> list[FeatureRow]:
        return folded(self.features)

    @property
    def supplied(self) -> list[SuppliedCar]:
        return [SuppliedCar(key, stock_design(key).model) for key in self.scenario.supplied]

    @property
    def scales(self) -> list[ScaleInWords]:
        return [
            ScaleInWords(one.name, list(rules_in_words(one)), lines_in_words(one))
            for one in self.on
        ]


def every_brief() -> list[ShownBriefing]:
    return [ShownBriefing.shipped(key) for key in scenarios()]
