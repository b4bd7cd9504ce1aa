"""Who may enter a championship, and who may fight in a duel.

`profiles` are all the ids of one duellist, who has several after a merge.
"""

from collections.abc import Collection, Sequence
from datetime import date

from rules_engine.championship.stream import ChampionshipState
from rules_engine.core.errors import Refused
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.stream import Heading


def require_may_enter(
    duellist: str,
    profiles: Sequence[str],
    championship: ChampionshipState,
    club_docket: Docket,
    today: date,
) -> None:
    """A suspension that ends before the championship starts is no bar."""
    proceedings = championship.proceedings
    starts = proceedings.programme.starts
    day = max(today, starts.date()) if starts else today
    entered = {
        profile
        for profile in profiles
        if profile in proceedings.entries and not proceedings.entries[profile].withdrawn
    }
    for profile in profiles:
        club_docket.require_unsuspended(profile, day)
        if profile in championship.docket.disqualified():
            raise Refused("This duellist is disqualified from the championship.")
        if profile in entered and duellist not in entered:
            raise Refused("This duellist is already entered, under a merged profile.")


def require_may_fight(
    duellist: str,
    profiles: Sequence[str],
    heading: Heading,
    beside: Collection[str],
    club_docket: Docket,
    today: date,
) -> None:
    """`beside` are those already in the duel. An undated duel is taken to be today's."""
    require_one_profile(duellist, profiles, beside)
    for profile in profiles:
        club_docket.require_unsuspended(profile, heading.played_on or today)


def require_one_profile(duellist: str, profiles: Sequence[str], beside: Collection[str]) -> None:
    if any(profile != duellist and profile in beside for profile in profiles):
        raise Refused("This duellist is already in the duel, under a merged profile.", "duellist")
