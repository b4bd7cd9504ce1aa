"""A removed duel comes back only if its championship still has a place for it."""

from collections.abc import Mapping, Sequence

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from eventlog import store
from eventlog.streams import History
from rules_engine.championship import stream
from rules_engine.championship.programmes.cards import lay_out
from rules_engine.championship.running.deciding import claim_heat
from rules_engine.championship.stream import ChampionshipState
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key
from rules_engine.duel import stream as duels
from rules_engine.duel.sheets import only_byes
from rules_engine.duel.stream import DuelState, Heading
from tournaments.duels.titles import title
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.standings.loading import current_duels


def require_room_for(
    returning: Sequence[History[DuelState]], with_them: Mapping[str, History[ChampionshipState]]
) -> None:
    """`with_them` are the championships that are being restored by the same command."""
    if not returning:
        return
    require_unmerged([history.state for history in returning])
    by_championship: dict[str, list[DuelState]] = {}
    for duel in (history.state for history in returning):
        if duel.championship:
            by_championship.setdefault(duel.championship, []).append(duel)
    for id, own in by_championship.items():
        state = store.load(CHAMPIONSHIP, id).state
        stream.require_unfrozen(state)
        stream.require_public(state)
        _require_free_names(id, state, own)
        _require_field_fits(id, own)
        # A championship that went with its duels has not changed since.
        if id not in with_them:
            _require_seats(id, state, own)


def require_unmerged(returning: Sequence[DuelState]) -> None:
    """A sheet cannot come back if it would set a duellist against themselves."""
    survivor = Aliases().survivor
    for duel in returning:
        if len(set(map(survivor, duel.entrants))) < len(duel.entrants):
            raise Refused(
                f"Two who met in “{title(duel.heading)}” have been merged. Undo that first."
            )


def _require_free_names(id: str, state: ChampionshipState, returning: Sequence[DuelState]) -> None:
    held: dict[str, list[Heading]] = {}
    for row in Duel.objects.filter(championship=id):
        held.setdefault(row.identity, []).append(row.heading)
    fixed = state.proceedings.fixed_rounds()
    for heading in (duel.heading for duel in returning):
        for other in held.get(duels.identity(heading), ()):
            if round_key(heading.round) in fixed or not duels.on_other_days(other, heading):
                raise Refused(
                    f"Its round now has another duel called “{other.name}”. "
                    "Rename or remove that one first."
                )


def _require_field_fits(id: str, returning: Sequence[DuelState]) -> None:
    field = set(ResultLine.objects.filter(championship=id).values_list("duellist", flat=True))
    stream.check_field(len(field.union(*(duel.entrants for duel in returning))))


def _require_seats(id: str, state: ChampionshipState, returning: Sequence[DuelState]) -> None:
    if not state.proceedings.draws:
        return
    cards = lay_out(state.proceedings, current_duels(id).values())
    for duel in returning:
        if not only_byes(line.status for line in duel.lines):
            claim_heat(cards, duel.heading, duel.entrants)
