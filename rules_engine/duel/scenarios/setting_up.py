"""Checks on a staging, as an organizer gives it."""

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.errors import Refused, in_row
from rules_engine.core.text import clean_name
from rules_engine.duel.scenarios.registry import scenarios
from rules_engine.duel.scenarios.scenario import Scenario
from rules_engine.duel.staging import MARK, Feature, Staging

_MOST = {"dp": 9_999, "breaches": 99, "weight": 999_999}


def clean_staging(staging: Staging) -> Staging:
    """A problem's row is its feature's position."""
    if not (scenario := scenarios().get(staging.scenario)):
        raise Refused(f"The scenarios are: {', '.join(scenarios())}.", "scenario")
    if not staging.options.keys() <= scenario.options.keys():
        known = ", ".join(scenario.options) or "none"
        raise Refused(f"This scenario's options are: {known}.", "options")
    if len(staging.features) > limits.ARENA_FEATURES:
        raise Refused(f"An arena can have {limits.ARENA_FEATURES} features.", "features")
    features: dict[str, Feature] = {}
    for row, given in enumerate(staging.features, 1):
        with in_row(row):
            feature = _clean_feature(scenario, given)
            if features.setdefault(feature.id, feature) is not feature:
                raise Refused(f"Two things are called {feature.name}.", "name")
    return replace(
        staging,
        arena=clean_name(staging.arena, "arena", required=False),
        options={k: n.checked(staging.options.get(k), k) for k, n in scenario.options.items()},
        features=tuple(features.values()),
    )


def _clean_feature(scenario: type[Scenario], feature: Feature) -> Feature:
    """A figure left at 0 takes its kind's default, and one that its kind lacks is dropped."""
    if not (usual := scenario.describable.get(feature.kind)):
        kinds = ", ".join(scenario.describable) or "none"
        raise Refused(f"The kinds that can be described here are: {kinds}.", "kind")
    feature = replace(feature, name=clean_name(feature.name))
    if feature.id == MARK:
        raise Refused("A name needs a letter or a digit.", "name")
    for field, most in _MOST.items():
        if not 0 <= (value := getattr(feature, field)) <= most:
            raise Refused(f"Give a number from 1 to {most:,}.", field)
        default = getattr(usual, field)
        feature = replace(feature, **{field: default and (value or default)})
    return feature
