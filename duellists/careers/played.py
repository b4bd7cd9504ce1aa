"""Results as a whole site's figures need them: by duel, in order, and with merges resolved."""

from django.db.models import QuerySet
from msgspec.structs import replace

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, as_results
from eventlog.summaries import SITE
from rules_engine.careers.chronology import Fixture, in_order_played
from rules_engine.duel.results import Result


def site_keys() -> list[str]:
    return [SITE] if ResultLine.objects.exists() else []


def duels_played(lines: QuerySet[ResultLine], aliases: Aliases) -> list[list[Result]]:
    duels: dict[str, list[Result]] = {}
    for result in as_results(lines.order_by("opened", "order")):
        survivor = aliases.survivor(result.duellist)
        resolved = result if survivor == result.duellist else replace(result, duellist=survivor)
        duels.setdefault(result.duel, []).append(resolved)
    facts = lines.values_list("duel", "opened", "played_on", "championship", "round", "stage")
    return [duels[id] for id in in_order_played(Fixture(*row) for row in facts.distinct())]
