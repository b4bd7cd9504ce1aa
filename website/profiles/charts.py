"""A career over time, laid out for SVGs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from rules_engine.careers import handbook
from rules_engine.core.figures import ratio
from tournaments.careers.profiles.profile import Appearance, Profile

_LEFT, _WIDE, _TOP, _HIGH = 52, 296, 12, 116
_MOST_DOTS = 60


class CareerPoint(NamedTuple):
    """The figures as printed after one Duel. An empty one is a dash."""

    appearance: Appearance
    rating: str
    wp: str
    sp: str
    tha: str
    cka: str


def moments(profile: Profile) -> list[CareerPoint]:
    appearances = [
        appearance for appearance in profile.appearances if handbook.is_duel(appearance.result)
    ]
    steps = (handbook.career([appearance.result]) for appearance in appearances)
    records = list(accumulate(steps, initial=profile.carried))[1:]
    rating = getattr(profile.duellist, "rating", None)
    after = {step.duel: str(step.value) for step in (rating.history if rating else ())}
    return [
        CareerPoint(
            appearance, after.get(appearance.duel.id, ""), *map(ratio, (r.wp, r.sp, r.tha, r.cka))
        )
        for appearance, r in zip(appearances, records, strict=True)
    ]


def charts(history: Sequence[CareerPoint]) -> Iterator[dict[str, Any]]:
    titles = {"rating": "Rating", "wp": "WP", "tha": "THA", "cka": "CKA", "sp": "SP"}
    for key, title in titles.items():
        known = [
            (moment.appearance, getattr(moment, key)) for moment in history if getattr(moment, key)
        ]
        if len(known) > 1:
            yield {"title": title, "now": known[-1][1], **_line(known)}


def gauge(cka: Fraction) -> list[tuple[str, str, int, bool]]:
    """CKA among the Handbook's marks: a label, figure, percentage of a bar, and if it is ours."""
    rows = [(value, label, False) for label, value in handbook.CKA_MARKS.items()]
    rows = sorted([*rows, (cka, "This career", True)])
    return [(label, ratio(n), round(100 * n / rows[-1][0]), own) for n, label, own in rows]


def _line(known: Sequence[tuple[Appearance, str]]) -> dict[str, Any]:
    low, high = (pick((shown for _, shown in known), key=float) for pick in (min, max))
    span = float(high) - float(low)

    def y(shown: str) -> int:
        return _TOP + round(_HIGH * ((float(high) - float(shown)) / span if span else 0.5))

    points = [
        (round(_LEFT + _WIDE * n / (len(known) - 1), 1), y(shown), appearance, shown)
        for n, (appearance, shown) in enumerate(known)
    ]
    return {
        "points": points,
        "dots": points if len(points) <= _MOST_DOTS else [],
        "levels": [(y(shown), shown) for shown in dict.fromkeys((low, high))],
        "first": known[0][0].result.played_on,
        "last": known[-1][0].result.played_on,
    }
