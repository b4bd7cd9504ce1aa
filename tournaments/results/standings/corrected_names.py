"""A past table keeps its figures, but not the wrong names that quiet corrections have replaced."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from eventlog import showing, store
from eventlog.database import batched
from tournaments.results.models.duels import Duel
from tournaments.results.models.standings import Standing
from tournaments.results.projections.duels import DUEL


def put_names_right(championship: str, rows: Sequence[Standing], duels: Mapping[str, Duel]) -> None:
    """`rows` and `duels` are those of the past. Whoever runs commands sees them as they were."""
    if not (screen := showing.screen()) or screen.for_operator:
        return
    for ids in batched(duels):
        for id, name, slug in showing.values(Duel.objects.filter(id__in=ids), "id", "name", "slug"):
            duels[id].name, duels[id].slug = name, slug
    for number, row in enumerate(_never_fought(championship, rows), 1):
        stand_in = row.duellist = copy(row.duellist)
        assert stand_in, "A team is on no sheet."
        stand_in.name, stand_in.slug = f"Corrected name {number}", f"corrected-{number}"
        stand_in.is_stand_in = True
        for duel in duels.values():
            if duel.winner_id == row.duellist_id:
                duel.winner = stand_in


def _never_fought(championship: str, rows: Sequence[Standing]) -> Iterable[Standing]:
    """Those who have since been taken off every sheet that they were on."""
    lines = ResultLine.objects.filter(championship=championship).order_by()
    with_results = set(lines.values_list("duellist", flat=True).distinct())
    # A void or removed duel leaves no result either, so the sheets have the last word.
    suspect = [r for r in rows if r.duellist_id and r.duellist_id not in with_results and r.duels]
    sheets = store.load_many(DUEL, {line.duel for row in suspect for line in row.lines} - {""})
    listed = {who for sheet in sheets.values() for who in sheet.state.entrants}
    aliases = Aliases()
    return [row for row in suspect if listed.isdisjoint(aliases.kin(str(row.duellist_id)))]
