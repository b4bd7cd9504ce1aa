"""A championship as the rules take it: from stored results now, or from the log as it once was."""

from collections.abc import Collection, Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec

from duellists.clubs.projection import CLUB
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, as_results
from eventlog import showing, store
from eventlog.database import batched
from rules_engine.championship.played import PlayedChampionship, conditions_in
from rules_engine.championship.programmes.cards import ChampionshipDuel
from rules_engine.core import rounds
from rules_engine.core.stopping import stoppable
from rules_engine.duel.results import Result
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel, MovedDuel, RemovedDuel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL, duel_row

_FACTS = ("id", "name", "round", "played_on", "is_open", "voided_by", "former_identities_json")


def rounds_of(championship: Championship) -> list[rounds.Round]:
    duels = championship.duels.order_by("opened")
    return rounds.arrange(
        list(duels.only("club", "championship", "name", "round", "played_on")),
        [stage.key for stage in championship.programme.stages],
    )


def played_so_far(championship: str) -> PlayedChampionship:
    state = store.load(CHAMPIONSHIP, championship).state
    return PlayedChampionship(state, current_duels(championship), Aliases().survivors())


def programmes_so_far(championships: Collection[str]) -> dict[str, PlayedChampionship]:
    """Several at once, in the same few queries. One that plans no rounds is given no duels."""
    if not (histories := store.load_many(CHAMPIONSHIP, championships)):
        return {}
    aliases = Aliases().survivors()
    played = {id: PlayedChampionship(one.state, {}, aliases) for id, one in histories.items()}
    staged = [id for id, one in histories.items() if one.state.proceedings.programme.stages]
    rows = Duel.objects.filter(championship__in=staged).order_by("opened")
    listed = list(showing.values(rows, *_FACTS, "championship"))
    lines = ResultLine.objects.filter(championship__in=staged).order_by("opened", "order")
    duels = _with_results((row[:-1] for row in listed), as_results(lines))
    for id, *_, championship in listed:
        played[championship].duels[id] = duels[id]
    return played


def current_duels(
    championship: str, in_rounds: Collection[str] | None = None
) -> dict[str, ChampionshipDuel]:
    """All of them, or only those whose rounds have these keys."""
    rows = Duel.objects.filter(championship=championship).order_by("opened")
    listed = list(showing.values(rows, *_FACTS))
    lines = ResultLine.objects.order_by("opened", "order")
    if in_rounds is None:
        found = as_results(lines.filter(championship=championship))
    else:
        labels = {row[2] for row in listed}
        wanted = {label for label in labels if rounds.round_key(label) in in_rounds}
        listed = [row for row in listed if row[2] in wanted]
        batches = batched(row[0] for row in listed)
        found = [result for ids in batches for result in as_results(lines.filter(duel__in=ids))]
    return _with_results(listed, found)


def _with_results(
    listed: Iterable[tuple[Any, ...]], found: Iterable[Result]
) -> dict[str, ChampionshipDuel]:
    results = {duel: list(own) for duel, own in groupby(found, attrgetter("duel"))}
    return {
        id: ChampionshipDuel(
            id,
            name,
            round,
            played_on,
            results.get(id, []),
            is_open,
            bool(voided_by),
            msgspec.json.decode(former),
        )
        for id, name, round, played_on, is_open, voided_by, former in listed
    }


def duels_ever_in(championship: str) -> list[str]:
    """With those that have been removed, or moved elsewhere."""
    tables = ((Duel.objects, "id"), (RemovedDuel.objects, "id"), (MovedDuel.objects, "duel"))
    return [
        id
        for rows, column in tables
        for id in rows.filter(championship=championship).values_list(column, flat=True)
    ]


def played_as_of(championship: str, as_of: int) -> tuple[PlayedChampionship, dict[str, Duel]]:
    """With its duels' rows as they then were, unsaved."""
    state = store.load(CHAMPIONSHIP, championship, as_of).state
    found = store.load_many(DUEL, duels_ever_in(championship), as_of)
    then_in = (one for one in found.values() if one.state.championship == championship)
    in_order = sorted(then_in, key=lambda history: history.entries[0].position)
    duels = {history.id: history.state for history in in_order}
    aliases = Aliases().survivors()
    conditions = conditions_in(state, store.load(CLUB, state.club, as_of).state, aliases)
    played = PlayedChampionship.replayed(state, duels, conditions, aliases)
    rows = {
        id: duel_row(found[id], duel.results, conditions)
        for id, duel in stoppable(played.duels.items())
    }
    return played, rows
