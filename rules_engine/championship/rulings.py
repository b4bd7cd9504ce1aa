"""Whether a draft may become a ruling on a whole championship."""

from collections.abc import Container

from rules_engine.championship.stream import ChampionshipState, require_public, require_unfrozen
from rules_engine.duel.rulings.case import Case, Level
from rules_engine.duel.rulings.deciding import decided, require_level
from rules_engine.duel.rulings.on_record import Reopened
from rules_engine.duel.rulings.ruling import Ruling


def on_championship(
    championship: ChampionshipState, draft: Ruling, entrants: Container[str]
) -> Ruling:
    require_level(draft, Level.CHAMPIONSHIP)
    require_public(championship)
    if not draft.ALLOWED_ON_CLOSED_CHAMPIONSHIP:
        require_unfrozen(championship)
    return decided(case_of(championship, entrants), draft)


def reopening_for(championship: ChampionshipState, draft: Ruling, level: Level) -> Ruling | None:
    """What must come first if the championship is closed. It takes the draft's number."""
    needs_none = level is Level.CHAMPIONSHIP and draft.ALLOWED_ON_CLOSED_CHAMPIONSHIP
    if needs_none or not championship.closed:
        return None
    reopening = Reopened(
        number=draft.number,
        reason=draft.reason,
        by_entrant=draft.by_entrant,
        for_ruling=draft.number + 1,
    )
    return on_championship(championship, reopening, ())


def case_of(championship: ChampionshipState, entrants: Container[str]) -> Case:
    return Case(Level.CHAMPIONSHIP, championship.docket, entrants, bool(championship.closed))
