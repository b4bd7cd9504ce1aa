"""Each operation returns the new ruling's number."""

from eventlog.database import snapshot
from eventlog.errors import Conflict
from eventlog.operations import Caller, Writer, operation
from rules_engine.duel.rulings import kinds
from tournaments.duels.operations import parent_lock
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.rulings import CLUB_DOCKET
from tournaments.rulings.hearing import Scope, hear
from tournaments.rulings.preview import RulingPreview, foresee
from tournaments.rulings.protests.projection import PROTEST


class Moved(Conflict):
    """The ruling would now do something other than what its official saw."""

    def __init__(self, preview: RulingPreview) -> None:
        super().__init__("The record or the ruling changed after the preview. Check it again.")
        self.preview = preview


def preview_ruling(
    caller: Caller, *, scope: Scope, draft: kinds.Ruling, protest: str | None = None
) -> RulingPreview:
    with snapshot():
        return foresee(hear(caller, scope, draft, protest))


@operation
def make_ruling(
    writer: Writer,
    *,
    scope: Scope,
    draft: kinds.Ruling,
    protest: str | None = None,
    seen: str | None = None,
) -> str:
    """`seen` is from a preview. Results change only under the register, so it cannot go stale."""
    kind = {"duel": DUEL, "championship": CHAMPIONSHIP, "club": CLUB_DOCKET}[scope.kind]
    streams = [kind.stream(scope.id), *([PROTEST.stream(protest)] if protest else [])]  # type: ignore[attr-defined]
    writer.lock(*streams, shared=parent_lock(scope.id), register=True)
    hearing = hear(writer.caller, scope, draft, protest)
    if seen is not None and (preview := foresee(hearing)).seen != seen:
        raise Moved(preview)
    writer.save(hearing.history, *filter(None, [hearing.protest]))
    return str(hearing.ruling.number)


def disqualify_from_duel(caller: Caller, *, duel: str, duellist: str, reason: str) -> str:
    draft = kinds.Disqualified(duellist, reason=reason)
    return make_ruling(caller, scope=Scope("duel", duel), draft=draft)


def disqualify_from_championship(
    caller: Caller, *, championship: str, duellist: str, reason: str, struck: bool = False
) -> str:
    draft = kinds.Disqualified(duellist, struck, reason=reason)
    return make_ruling(caller, scope=Scope("championship", championship), draft=draft)


def overturn(caller: Caller, *, ruling: int, reason: str) -> str:
    draft = kinds.Overturned(ruling, reason=reason)
    return make_ruling(caller, scope=Scope.of_ruling(ruling), draft=draft)
