"""Skills and what they cost. A level is the bonus, so base level is 0."""

from rules_engine.core.errors import Refused
from rules_engine.core.text import clean_name, name_key
from rules_engine.people.postings import CASH, GENERAL, PRESTIGE

DRIVER, CYCLIST, GUNNER, HANDGUNNER = "Driver", "Cyclist", "Gunner", "Handgunner"
TRUCKER = "Trucker"
USUAL = (DRIVER, CYCLIST, GUNNER, HANDGUNNER, TRUCKER, "Mechanic", "Paramedic")
STARTING_POINTS = 30
TUITION = 1_000
# What each level costs, from base to +9.
STEPS = (10, 10, 10, 10, 20, 20, 20, 30, 30, 30)


def cost(level: int) -> int:
    return sum(STEPS[: level + 1])


def skill_name(written: str, field: str = "skill") -> str:
    """One spelling for each skill, since its points are kept under its name."""
    if (key := name_key(clean_name(written, field))) in (CASH, GENERAL, PRESTIGE):
        raise Refused(f"“{written}” is not a skill.", field)
    return clean_name(key.capitalize(), field)


def rated(skill: str, level: int) -> str:
    return f"{skill} +{level}" if level else skill
