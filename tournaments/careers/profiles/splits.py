"""A career cut by season, division, club and arena, and the duels behind any figure."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from django.conf import settings

from duellists.careers.handbook import COLUMNS
from rules_engine.careers import handbook
from rules_engine.careers.handbook import Listing
from rules_engine.core.declaring import Called, as_answer
from rules_engine.core.divisions import division_label, division_order, division_title
from rules_engine.core.text import name_key
from tournaments.careers.profiles.profile import Appearance, listed

FIGURES = {column.key: column.heading for column in COLUMNS}


def _season(appearance: Appearance) -> tuple[str, str]:
    day = appearance.result.played_on
    return (str(day.year), str(day.year + settings.YEAR_OFFSET)) if day else ("", "")


def _championship(appearance: Appearance) -> tuple[str, str]:
    return (
        (appearance.championship.slug, appearance.championship.name)
        if appearance.championship
        else ("", "")
    )


# By the parameter that picks it: an appearance's value there, and that value's label.
CUTS: dict[str, Callable[[Appearance], tuple[str, str]]] = {
    "year": _season,
    "division": lambda appearance: (
        name_key(appearance.line.division),
        division_title(appearance.line.division),
    ),
    "club": lambda appearance: (appearance.club.slug, appearance.club.name),
    "arena": lambda appearance: (name_key(appearance.line.arena), appearance.line.arena),
    "championship": _championship,
}
# Picks the duels that have no value.
NONE = "-"


@as_answer()
class Split(NamedTuple):
    label: Annotated[str, "Empty for the duels that do not say."]
    listing: Annotated[Listing, Called("handbook")]
    query: Annotated[str, "Picks these from the duel log."]


def splits(appearances: Sequence[Appearance], by: str) -> list[Split]:
    """Empty if no duel says. Those that do not say come last."""
    groups: dict[str, list[Appearance]] = {}
    for appearance in appearances:
        groups.setdefault(CUTS[by](appearance)[0], []).append(appearance)
    keys = sorted(groups, key=lambda key: (not key, division_order(key)))
    return [
        Split(CUTS[by](groups[key][0])[1], listed(groups[key]), urlencode({by: key or NONE}))
        for key in keys
        if any(groups)
    ]


def chosen(
    appearances: Sequence[Appearance], asked: Mapping[str, str], against: str = ""
) -> list[Appearance]:
    """Newest first."""
    wanted = {by: name_key(asked[by]) for by in CUTS if asked.get(by)}
    if "division" in wanted:
        wanted["division"] = division_label(wanted["division"])
    return [
        appearance
        for appearance in reversed(appearances)
        if all((CUTS[by](appearance)[0] or NONE) == value for by, value in wanted.items())
        and (not asked.get("figure") or handbook.counts_in(asked["figure"], appearance.result))
        and (not against or _met(appearance, against))
    ]


def _met(appearance: Appearance, rival: str) -> bool:
    theirs = (result for result in appearance.field if result.duellist == rival)
    return handbook.is_duel(appearance.result) and any(result.fought for result in theirs)
