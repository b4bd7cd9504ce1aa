"""What every event of the Rodeo asks of a duellist: the character, the gear and the vehicle."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.questions import Given
from rules_engine.core.text import name_key
from rules_engine.duel.scenarios.scenario import Scenario
from rules_engine.people.skills import CYCLIST, DRIVER, GUNNER, HANDGUNNER, skill_name
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.fighting import driving_skill, fighting
from rules_engine.vehicles.stock import stock_design
from rules_engine.vehicles.vehicle import Carried, Crew, Vehicle
from rules_engine.vehicles.weapons import Weapon, weapons

BASE = dict.fromkeys((DRIVER, CYCLIST, GUNNER, HANDGUNNER, "Runner"), 0)
LEVELS, MOST_ON_ONE, IMPROVED_ARMOR = 6, 4, 6
GEAR = ("heavy pistol", "spare clip", "improved body armor")
_GEAR_RULE = "The only gear is a heavy pistol, one spare clip and improved body armor."


class CharacterGiven(Given):
    skills: Annotated[
        dict[str, Annotated[int, Meta(ge=0, le=9)]], Meta(max_length=limits.SKILLS)
    ] = {}  # noqa: RUF012 (msgspec copies it)
    gear: Annotated[list[str], Meta(max_length=20)] = []  # noqa: RUF012


class EntryVerdict(Struct):
    allowed: bool
    levels_left: int
    faults: list[str]


def rodeo_character(given: CharacterGiven) -> EntryVerdict:
    """The Rodeo's character and gear check. `skills` has bonuses, and the five are implied."""
    spent = _spent({skill_name(name, "skills"): level for name, level in given.skills.items()})
    gear = [name_key(item) for item in given.gear]
    faults = [*_skill_faults(spent)]
    if len(gear) > len(set(gear).intersection(GEAR)):
        faults.append(_GEAR_RULE)
    return EntryVerdict(not faults, LEVELS - sum(spent.values()), faults)


class RodeoEvent(Scenario):
    own_characters = True
    calculators: ClassVar[Mapping[str, Callable[[Any], Any]]] = {"rodeo_character": rodeo_character}

    def outfit(self, design: Design, skills: Mapping[str, int]) -> Vehicle:
        """A driver who lists no gear is given all that is allowed."""
        vehicle = fighting(design, BASE | dict(skills))
        driver, *others = vehicle.crew
        if not (driver.carried or driver.body_armor):
            driver = replace(driver, carried=(Carried(_pistol(), 1),), body_armor=IMPROVED_ARMOR)
        return replace(vehicle, crew=(driver, *others))

    def admit(self, vehicle: Vehicle) -> None:
        designs = [stock_design(key) for key in self.supplied]
        if designs and _bare(vehicle) not in (_bare(fighting(design)) for design in designs):
            models = " or ".join(design.model for design in designs)
            raise Refused(f"This event supplies its vehicles: a {models}.", "design")
        driver = vehicle.crew[0]
        used = {GUNNER: driver.gunner, HANDGUNNER: driver.handgunner}
        used[driving_skill(vehicle.kind)] = driver.driving
        skills = driver.skills | {name: level for name, level in used.items() if level is not None}
        if faults := " ".join(_skill_faults(_spent(skills))):
            raise Refused(faults, "skills")
        packs = ((), (Carried(_pistol()),), (Carried(_pistol(), 1),))
        if driver.carried not in packs or driver.body_armor not in (0, IMPROVED_ARMOR):
            raise Refused(_GEAR_RULE, "design")


def _pistol() -> Weapon:
    return weapons().hand["heavy pistol"].weapon


def _bare(vehicle: Vehicle) -> Vehicle:
    return replace(vehicle, crew=tuple(Crew(computer=one.computer) for one in vehicle.crew))


def _spent(skills: Mapping[str, int]) -> dict[str, int]:
    """The base level of a skill that is not given is one of the six."""
    return {name: level if name in BASE else level + 1 for name, level in skills.items()}


def _skill_faults(spent: Mapping[str, int]) -> Iterator[str]:
    if (total := sum(spent.values())) > LEVELS:
        yield f"A Rodeo character has {LEVELS} levels to add, and this one adds {total}."
    for name in (name for name, levels in spent.items() if levels > MOST_ON_ONE):
        yield f"At most {MOST_ON_ONE} of them go on one skill, and {name} has {spent[name]}."
