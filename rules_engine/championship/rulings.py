"""Whether a draft may become a ruling on a whole championship."""

from collections.abc import Container

from rules_engine.championship.stream import ChampionshipState, require_public, require_unfrozen
from rules_engine.core.errors import Refused
from rules_engine.duel.deciding.drafts import checked, require_kind
from rules_engine.duel.rulings import kinds
from rules_engine.duel.rulings.kinds import Ruling


def on_championship(
    championship: ChampionshipState, draft: Ruling, entrants: Container[str]
) -> Ruling:
    require_kind(draft, kinds.ON_CHAMPIONSHIPS, "a championship")
    require_public(championship)
    if not isinstance(draft, kinds.Reopened):
        require_unfrozen(championship)
    elif not championship.closed:
        raise Refused("This championship is not closed.")
    return checked(championship.docket, draft, entrants)
