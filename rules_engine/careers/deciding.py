"""Deciding what goes into a character's record."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from rules_engine.careers import characters as events
from rules_engine.careers.characters import Character, IncidentRecorded, OpeningTotals, SkillRaised
from rules_engine.core import limits
from rules_engine.core.dates import check_year
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.figures import check_amount, dollars, plain
from rules_engine.core.text import clean_text, name_key
from rules_engine.people import skills
from rules_engine.people.postings import CASH, GENERAL, PRESTIGE

_TALLIES = ("duels", "deaths", "shots", "hits", "combatants_killed", "vehicle_kills")


def write_biography(character: Character, biography: str) -> list[Event]:
    biography = clean_text(biography, "biography", required=False)
    return [] if biography == character.biography else [events.BiographyWritten(biography)]


def set_retirement(character: Character, day: date | None) -> list[Event]:
    if day == character.retired_on:
        return []
    check_year(day, "retired_on")
    return [events.RetirementSet(day)]


def budget(character: Character) -> int:
    return skills.STARTING_POINTS + character.totals.skill_points


def create(character: Character, levels: Mapping[str, int]) -> list[Event]:
    """Points left over are general points."""
    if len(levels) > limits.SKILLS:
        raise Refused(f"A character can have {limits.SKILLS} skills.", "skills")
    chosen = {skills.skill_name(skill, "skills"): level for skill, level in levels.items()}
    if not chosen or len(chosen) < len(levels):
        raise Refused("Choose at least one skill, and each only once.", "skills")
    if not all(0 <= level < len(skills.STEPS) for level in chosen.values()):
        raise Refused(f"A level is from 0, base, to {len(skills.STEPS) - 1}.", "skills")
    if character.has_raised:
        raise Refused("A skill has been raised since, so the starting skills stand.", "skills")
    if (cost := sum(map(skills.cost, chosen.values()))) > budget(character):
        raise Refused(f"Those cost {cost} points, and there are {budget(character)}.", "skills")
    created = events.CharacterCreated(chosen, cost)
    return [] if created == character.created else [created]


def raise_skill(
    character: Character, balances: Mapping[str, Fraction], skill: str, day: date
) -> list[Event]:
    """The skill's own points go first. A new skill also costs tuition."""
    skill = skills.skill_name(skill)
    check_year(day, "day")
    if not character.created:
        raise Refused("Choose the starting skills first.", "skill")
    if (level := character.skills.get(skill, -1) + 1) == len(skills.STEPS):
        raise Refused(f"{skills.rated(skill, level - 1)} is the highest level.", "skill")
    if not level and len(character.skills) >= limits.SKILLS:
        raise Refused(f"A character can have {limits.SKILLS} skills.", "skill")
    own, general = (Decimal(plain(balances.get(account, 0))) for account in (skill, GENERAL))
    if owed := [a for a, left in balances.items() if left < 0 and a not in (CASH, PRESTIGE)]:
        raise Refused(f"The debt in {owed[0]} points must be earned back first.", "skill")
    if own + general < (cost := skills.STEPS[level]):
        raise Refused(
            f"{skills.rated(skill, level)} costs {cost} points. "
            f"There are {own} in {skill}, and {general} general.",
            "skill",
        )
    if (tuition := 0 if level else skills.TUITION) and balances.get(CASH, 0) < tuition:
        raise Refused(f"Learning a new skill also takes {dollars(tuition)}.", "skill")
    spent = min(own, Decimal(cost))
    return [SkillRaised(skill, level, day, spent, cost - spent, tuition)]


def open_totals(character: Character, totals: OpeningTotals) -> list[Event]:
    for field in (*_TALLIES, "skill_points"):
        if not 0 <= (getattr(totals, field) or 0) <= limits.TALLY:
            raise Refused(f"A count must be from 0 to {limits.TALLY:,}.", field)
    for field in ("wins", "prestige", "cash"):
        check_amount(getattr(totals, field), field, signed=field != "wins")
    check_year(totals.first_year, "first_year")
    if totals.wins > totals.duels or totals.wins * 2 % 1:
        raise Refused("Wins go by halves, and cannot be more than the Duels.", "wins")
    if (totals.deaths or 0) > totals.duels:
        raise Refused("There are more deaths than Duels. Record others as incidents.", "deaths")
    if (totals.shots is None) != (totals.hits is None) or (totals.hits or 0) > (totals.shots or 0):
        raise Refused("Give both shots and hits, with no more hits than shots.", "hits")
    if not totals.duels and (totals.shots or totals.combatants_killed):
        raise Refused("Say how many Duels those tallies are from.", "duels")
    return [] if totals == character.totals else [events.TotalsOpened(totals)]


def add_line(account: str, amount: Decimal, reason: str, day: date) -> list[Event]:
    check_amount(amount, "amount", signed=True)
    check_year(day, "day")
    if not amount:
        raise Refused("A line of nothing changes nothing.", "amount")
    if (ledger := name_key(account)) not in (PRESTIGE, CASH, GENERAL):
        ledger = skills.skill_name(account, "account")
    return [events.LineAdded(ledger, amount, clean_text(reason, "reason"), day)]


def record_incident(incident: IncidentRecorded) -> list[Event]:
    if not 0 <= incident.kills <= limits.DUEL_ENTRANTS:
        raise Refused(f"One fight can have 0 to {limits.DUEL_ENTRANTS} kills.", "kills")
    if not (incident.kills or incident.death):
        raise Refused("Give a kill or a death.", "kills")
    check_year(incident.day, "day")
    return [replace(incident, story=clean_text(incident.story, "story"))]


def strike(character: Character, entry: int) -> list[Event]:
    if (found := character.entries.get(entry)) is None:
        raise Refused("There is no such entry, or it is already struck out.", "entry")
    if isinstance(found, SkillRaised) and character.skills[found.skill] != found.level:
        raise Refused(f"{found.skill} has been raised since. Strike that out first.", "entry")
    return [events.CareerEntryStruck(entry)]
