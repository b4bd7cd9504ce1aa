"""Takes back what a command did to duels, unless something has been built on it."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from eventlog.database import batched
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.removal import Removed, Restored
from rules_engine.duel.docket.filed import FiledRuling, RulingUndone
from rules_engine.duel.stream import (
    DuelMoved,
    DuelReaddressed,
    DuelState,
    HeadingCorrected,
    SheetCorrected,
    identity,
)
from tournaments.duels.titles import title
from tournaments.imports.undoing.footprints import Footprint
from tournaments.removals.returning_duels import require_unmerged
from tournaments.results.models.duels import Duel
from tournaments.sponsors.contracts.models import Contract

# Each of these can be taken back, so only what they have left matters.
_PASSING = (
    HeadingCorrected,
    SheetCorrected,
    DuelMoved,
    DuelReaddressed,
    Removed,
    Restored,
    FiledRuling,
    RulingUndone,
)


def require_untouched(footprint: Footprint[DuelState], verb: str) -> None:
    """`verb` says what the command did, as in “imported”."""
    if not footprint.later:
        return
    now, then = footprint.history.state, footprint.after
    it = f"“{title(now.heading)}”"
    if later := now.docket.rulings.keys() - then.docket.rulings.keys():
        raise Refused(f"Ruling {min(later)} was made on {it} after it was {verb}, and is public.")
    if now.championship != then.championship:
        raise Refused(f"{it} has been moved since it was {verb}. Move it back first.")
    if (now.heading, set(now.written)) != (then.heading, set(then.written)):
        raise Refused(
            f"{it} has been corrected since it was {verb}. Take that correction back first, or "
            "undo the later import that made it."
        )
    if not all(isinstance(event, _PASSING) for event in footprint.later):
        raise Refused(f"The scoring of {it} has been changed since it was {verb}.")


def require_unclaimed(duels: Collection[str]) -> None:
    """These are to go, and a protest or a contract would be left about nothing."""
    for batch in batched(duels):
        if protested := Duel.objects.filter(id__in=batch, protests__status="open").first():
            raise Refused(f"A protest on “{protested}” awaits a referee, who must answer it first.")
        if signed := Contract.objects.filter(source__in=batch, accepted=True, ended=False).first():
            raise Refused(
                f"The winner of “{signed.duel}” has signed with {signed.sponsor} on the strength "
                "of it. End that contract first."
            )


def corrections_back(footprint: Footprint[DuelState]) -> Iterator[Event]:
    for event in footprint.events:
        if isinstance(event, HeadingCorrected):
            yield replace(event, heading=footprint.before.heading, undoes=not event.undoes)
        elif isinstance(event, SheetCorrected):
            yield replace(event, lines=footprint.before.written, undoes=not event.undoes)


def require_room(corrected: Sequence[History[DuelState]], going: Collection[str]) -> None:
    """An old sheet or heading is put back only if it still fits."""
    require_unmerged([history.state for history in corrected])
    leaving = {*going, *(history.id for history in corrected)}
    hosts = {history.state.championship for history in corrected}
    rows = Duel.objects.filter(championship__in=hosts)
    stored = rows.values_list("id", "championship", "identity", "played_on")
    taken = {tuple(key) for id, *key in stored if id not in leaving}
    for duel in (history.state for history in corrected):
        if (duel.championship, identity(duel.heading), duel.heading.played_on) in taken:
            raise Refused(f"Another duel is now “{title(duel.heading)}”. Rename that one first.")
