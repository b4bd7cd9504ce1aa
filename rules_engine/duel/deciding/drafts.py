"""Whether a draft may become a ruling: the checks that every scope shares, and the wider scopes."""

from collections.abc import Collection, Container, Mapping
from typing import Any

from msgspec.structs import replace

from rules_engine.core.dates import check_year
from rules_engine.core.errors import Refused
from rules_engine.core.figures import check_points
from rules_engine.core.text import clean_text
from rules_engine.duel.rulings import kinds
from rules_engine.duel.rulings.docket import Docket
from rules_engine.duel.rulings.kinds import Ruling


def in_club(docket: Docket, draft: Ruling, known: Container[str]) -> Ruling:
    """`known` are the club's members, and those who have fought in its duels."""
    require_kind(draft, kinds.IN_CLUBS, "a club")
    if isinstance(draft, kinds.Suspended):
        check_year(draft.since, "since")
        check_year(draft.until, "until")
        if draft.until < draft.since:
            raise Refused("The suspension would end before it began.", "until")
    return checked(docket, draft, known)


def as_recorded(draft: Ruling, entrants: Collection[str], merges: Mapping[str, str]) -> Ruling:
    """The draft, naming each merged duellist by a profile that took part."""
    profiles = {merges.get(who, who): who for who in sorted(entrants)}
    profiles.update((who, who) for who in entrants)

    def recorded(who: str) -> str:
        return profiles.get(who) or profiles.get(merges.get(who, who), who)

    changes: dict[str, Any] = {}
    for field in ("duellist", "taken_from"):
        if who := getattr(draft, field, ""):
            changes[field] = recorded(who)
    if isinstance(draft, kinds.KillReassigned):
        changes["shared_with"] = tuple(map(recorded, draft.shared_with))
    if isinstance(draft, kinds.ResultSet):
        changes["places"] = tuple(
            replace(place, duellist=recorded(place.duellist)) for place in draft.places
        )
    return replace(draft, **changes)


def require_kind(draft: Ruling, allowed: Container[type[Ruling]], scope: str) -> None:
    if type(draft) not in allowed:
        raise Refused(f"A ruling of this kind cannot be made on {scope}.", "kind")


def checked(docket: Docket, draft: Ruling, entrants: Container[str]) -> Ruling:
    if (duellist := getattr(draft, "duellist", "")) and duellist not in entrants:
        raise Refused("That duellist did not take part.", "duellist")
    match draft:
        case kinds.Disqualified():
            _check_disqualification(docket, draft)
        case kinds.PointsAdjusted():
            check_points(draft.points, "points")
            if not draft.points:
                raise Refused("An adjustment of 0 changes nothing.", "points")
        case kinds.Overturned():
            _check_overturn(docket, draft.overturns)
    return replace(draft, reason=clean_text(draft.reason, "reason"))


def _check_disqualification(docket: Docket, draft: kinds.Disqualified) -> None:
    """One whose results were left standing can still have them struck."""
    for earlier in docket.in_force(kinds.Disqualified):
        if earlier.duellist == draft.duellist and earlier.struck >= draft.struck:
            message = f"That duellist is already disqualified, by ruling {earlier.number}."
            raise Refused(message, "duellist")


def _check_overturn(docket: Docket, number: int) -> None:
    if number not in docket.rulings:
        raise Refused(f"Ruling {number} was not made here.", "overturns")
    if earlier := docket.overturned().get(number):
        raise Refused(f"Ruling {number} is already overturned, by ruling {earlier}.")
    if isinstance(docket.rulings[number], kinds.Reopened):
        raise Refused("A reopening changes no figure by itself. To reverse it, close again.")
