"""A championship as the rules take it: from stored results now, or from the log as it once was."""

from itertools import groupby

import msgspec

from duellists.clubs.projection import CLUB
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, as_results
from eventlog import showing, store
from rules_engine.championship.played import PlayedChampionship, conditions_in
from rules_engine.championship.programmes.cards import ChampionshipDuel
from rules_engine.core import rounds
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel, RemovedDuel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL, duel_row


def rounds_of(championship: Championship) -> list[rounds.Round]:
    duels = championship.duels.order_by("opened")
    return rounds.arrange(
        list(duels.only("club", "championship", "name", "round", "played_on")),
        [stage.key for stage in championship.programme.stages],
    )


def played_so_far(championship: str) -> PlayedChampionship:
    state = store.load(CHAMPIONSHIP, championship).state
    return PlayedChampionship(state, current_duels(championship), Aliases().survivors())


def current_duels(championship: str) -> dict[str, ChampionshipDuel]:
    lines = ResultLine.objects.filter(championship=championship).order_by("opened", "order")
    results = {duel: list(found) for duel, found in groupby(as_results(lines), lambda r: r.duel)}
    rows = Duel.objects.filter(championship=championship).order_by("opened")
    facts = ("name", "round", "played_on", "is_open", "voided_by", "former_identities_json")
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
        for id, name, round, played_on, is_open, voided_by, former in showing.values(
            rows, "id", *facts
        )
    }


def played_as_of(championship: str, as_of: int) -> tuple[PlayedChampionship, dict[str, Duel]]:
    """With its duels' rows as they then were, unsaved."""
    state = store.load(CHAMPIONSHIP, championship, as_of).state
    ids = [
        id
        for rows in (Duel.objects, RemovedDuel.objects)
        for id in rows.filter(championship=championship).values_list("id", flat=True)
    ]
    found = store.load_many(DUEL, ids, as_of)
    in_order = sorted(found.values(), key=lambda history: history.entries[0].position)
    duels = {history.id: history.state for history in in_order}
    aliases = Aliases().survivors()
    conditions = conditions_in(state, store.load(CLUB, state.club, as_of).state, aliases)
    played = PlayedChampionship.replayed(state, duels, conditions, aliases)
    rows = {id: duel_row(found[id], duel.results, conditions) for id, duel in played.duels.items()}
    return played, rows
