"""An arena's features as people write them: “Building”, 8 times, is Building 1 to Building 8."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules_engine.duel.staging import Feature


class FeatureRow(NamedTuple):
    feature: Feature
    times: int = 1

    def features(self) -> list[Feature]:
        if self.times == 1:
            return [self.feature]
        return [self.numbered(n) for n in range(1, self.times + 1)]

    def numbered(self, n: int) -> Feature:
        return replace(self.feature, name=f"{self.feature.name} {n}")


def folded(features: Iterable[Feature]) -> list[FeatureRow]:
    rows: list[FeatureRow] = []
    for feature in features:
        if rows and (longer := _extended(rows[-1], feature)):
            rows[-1] = longer
        else:
            rows.append(FeatureRow(feature))
    return rows


def _extended(row: FeatureRow, feature: Feature) -> FeatureRow | None:
    stem = row.feature.name.removesuffix(" 1") if row.times == 1 else row.feature.name
    longer = FeatureRow(replace(row.feature, name=stem), row.times + 1)
    return longer if longer.features() == [*row.features(), feature] else None
