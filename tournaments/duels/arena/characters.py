"""Characters that are made for a scenario, and carried from one of its duels to the next."""

from collections.abc import Iterable

from eventlog import store
from eventlog.models import StoredEvent
from eventlog.streams import History
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.duel.arena.events import VehicleFielded
from rules_engine.duel.stream import DuelState
from rules_engine.people.skills import GUNNER, HANDGUNNER, STEPS, skill_name
from rules_engine.vehicles.fighting import driving_skill
from rules_engine.vehicles.vehicle import Vehicle
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL

HIGHEST = len(STEPS) - 1


def driver_skills(vehicle: Vehicle) -> dict[str, int]:
    """A vehicle keeps those that it uses apart from the rest."""
    driver = vehicle.crew[0]
    used = {driving_skill(vehicle.kind): driver.driving}
    used |= {GUNNER: driver.gunner, HANDGUNNER: driver.handgunner}
    return {skill: level for skill, level in used.items() if level is not None} | driver.skills


def last_skills(history: History[DuelState], who: str) -> dict[str, int]:
    """The driver's, in the duellist's latest vehicle in this duel or its championship."""
    streams = [history.stream]
    if championship := history.state.championship:
        duels = Duel.objects.filter(championship=championship).values_list("id", flat=True)
        streams += map(DUEL.stream, duels)
    rows = StoredEvent.objects.filter(type=VehicleFielded.TYPE, stream__in=streams)
    for row in rows.filter(payload__contains=f'"{who}"').order_by("-position"):
        duel = store.load(DUEL, row.stream.removeprefix(DUEL.stream("")))
        event = duel.entries[row.version - 1].event
        if isinstance(event, VehicleFielded) and event.duellist == who:
            return driver_skills(event.vehicle)
    return {}


def clean_skills(given: Iterable[tuple[str, int]]) -> dict[str, int]:
    skills: dict[str, int] = {}
    for written, level in given:
        if (name := skill_name(written, "skills")) in skills:
            raise Refused(f"{name} is listed twice.", "skills")
        if not 0 <= level <= HIGHEST:
            raise Refused(f"A skill's bonus is from 0 to {HIGHEST}.", "skills")
        skills[name] = level
    if len(skills) > limits.SKILLS:
        raise Refused(f"A character can have {limits.SKILLS} skills.", "skills")
    return skills
