"""Results as a whole site's figures need them: by duel, in order, and with merges resolved."""

from collections.abc import Mapping

from django.db.models import QuerySet
from msgspec.structs import replace

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, as_results
from eventlog.summaries import SITE
from rules_engine.careers.chronology import Fixture, Moment, moments_of
from rules_engine.duel.results import Result

# The columns of a result line that make a `Fixture`.
FIXTURE_COLUMNS = ("duel", "opened", "played_on", "championship", "round", "stage")


def site_keys() -> list[str]:
    return [SITE] if ResultLine.objects.exists() else []


def duels_played(lines: QuerySet[ResultLine], aliases: Aliases) -> list[list[Result]]:
    return in_order(by_duel(lines, aliases), moments_in(lines))


def by_duel(lines: QuerySet[ResultLine], aliases: Aliases) -> dict[str, list[Result]]:
    duels: dict[str, list[Result]] = {}
    for result in as_results(lines.order_by("opened", "order")):
        survivor = aliases.survivor(result.duellist)
        resolved = result if survivor == result.duellist else replace(result, duellist=survivor)
        duels.setdefault(result.duel, []).append(resolved)
    return duels


def moments_in(lines: QuerySet[ResultLine]) -> dict[str, Moment]:
    return moments_of(Fixture(*row) for row in lines.values_list(*FIXTURE_COLUMNS).distinct())


def in_order(
    duels: Mapping[str, list[Result]], moments: Mapping[str, Moment]
) -> list[list[Result]]:
    return [duels[id] for id in sorted(duels, key=moments.__getitem__)]
