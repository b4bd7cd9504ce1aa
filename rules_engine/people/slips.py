"""What a person may do to a career or a role, but probably did not mean."""

from collections.abc import Iterable
from difflib import get_close_matches

from rules_engine.core.slips import Slip
from rules_engine.core.text import and_list, name_key
from rules_engine.people import clubs
from rules_engine.people.postings import CASH, GENERAL, PRESTIGE
from rules_engine.people.skills import USUAL

# How alike two words must be, from 0 to 1. Two letters of "cash" the wrong way round score this.
_ALIKE = 0.75


def about_ledger(written: str, held: Iterable[str]) -> list[Slip]:
    """`held` are the career's ledgers and skills. A line in any other would start a skill."""
    known = {name_key(name) for name in (CASH, PRESTIGE, GENERAL, *USUAL, *held)}
    if name_key(written) in known:
        return []
    message = (
        f"“{written}” is not cash, prestige, general or a known skill, so it would be a new skill."
    )
    return [_new_skill(written, message, "account", _nearest(written, known))]


def about_skill(written: str, held: Iterable[str], field: str = "skill") -> list[Slip]:
    """Any skill can be learnt, so only one that is nearly another's name is asked about."""
    known = {name_key(name) for name in (*USUAL, *held)}
    if name_key(written) in known or not (likely := _nearest(written, known)):
        return []
    message = f"“{written}” looks like {likely}, but it would be a different skill."
    return [_new_skill(written, message, field, likely)]


def _nearest(written: str, known: set[str]) -> str:
    return "".join(get_close_matches(name_key(written), sorted(known), 1, _ALIKE)).capitalize()


def _new_skill(written: str, message: str, field: str, likely: str) -> Slip:
    return Slip(
        message,
        field,
        key=f"skill {name_key(written)}",
        likely=likely,
        mend=f"I meant {likely}" if likely else "",
        keep="It is a new skill",
    )


def about_giving_up(club: clubs.ClubState, account: str, role: clubs.Role) -> list[Slip]:
    """For an account that revokes its own role. What cannot be given up is refused instead."""
    if not clubs.revoke(club, account, role):
        return []
    kept = sorted(held.value for who, held in club.roles if who == account and held is not role)
    message = f"This is your own role as {role.value} of {club.name}. "
    message += (
        f"You would still be its {and_list(kept)}." if kept else "You would have no role there."
    )
    if role is clubs.Role.ORGANIZER:
        message += " Only another organizer, or an administrator, could appoint you again."
    return [Slip(message, key=f"role {role.value}")]


def about_revoking(club: clubs.ClubState, account: str, role: clubs.Role, name: str) -> list[Slip]:
    """For an account that revokes another's role. `name` is the other's username."""
    if not clubs.revoke(club, account, role):
        return []
    message = f"{name} would no longer have the {role.value}'s role in {club.name}."
    return [Slip(message, key=f"role {role.value}")]
