"""The dice systems. Each turns the core rules' figures into the roll that the table makes.

A skill is always its core bonus, or `None` if untrained.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.duel import tables
from rules_engine.duel.dice import Ask, Roll
from rules_engine.duel.to_hit import Modifier
from rules_engine.duel.variants.ruleset import Ruleset
from rules_engine.people.skills import rated, skill_name
from rules_engine.vehicles.vehicle import Crew
from rules_engine.vehicles.weapons import Weapon

BASE_LEVEL, PERSON_DEFENSE = 10, 9
_MECHANIC = "Mechanic"


class Check(NamedTuple):
    """`number` is the natural roll wanted, before automatic failures. One limit is given."""

    number: int
    dice: int
    needed: int | None = None
    at_most: int | None = None

    def ask(self, who: str = "", kind: str = "", why: str = "", cause: int = 0) -> Ask:
        return Ask(who, kind, why, self.dice, needed=self.needed, at_most=self.at_most, cause=cause)

    def margin(self, roll: Roll) -> int:
        """A stated outcome is the narrowest that it could be."""
        if not roll.thrown:
            return 0 if roll.passed else -1
        over = roll.thrown - self.number
        return over if self.at_most is None else -over

    def __str__(self) -> str:
        return f"{self.number}" if self.at_most is None else f"{self.number} or less"


Control = Check | Literal["safe", "lost"]


def high(number: int) -> Check:
    return Check(number, 2, needed=tables.least_that_hits(number))


def low(level: int) -> Check:
    return Check(level, 3, at_most=min(level, 16))


@dataclass(frozen=True)
class ClassicSystem:
    ruleset: Ruleset
    # Which set of actions it is played with.
    game: ClassVar[str] = "map"

    def to_hit(self, weapon: int, modifiers: int, defense: int | None = None) -> Check:
        return high(tables.to_hit_needed(weapon, modifiers))

    def explained(
        self, weapon: Weapon, modifiers: Sequence[Modifier], defense: int | None = None
    ) -> tuple[Check, str]:
        """A shot's roll, and the reasons for it."""
        check = self.to_hit(weapon.to_hit or 0, sum(value for _, value in modifiers), defense)
        reasons = [self._basis(weapon, defense), *(f"{w} {v:+}" for w, v in modifiers if v)]
        return check, f"Needs {check}: {', '.join(reasons)}"

    def own_skill(self, crew: Crew, weapon: Weapon) -> int | None:
        """A skill in this very weapon, where the system has them."""
        return None

    def is_critical(self, check: Check, total: int) -> bool:
        return False

    def is_fumble(self, check: Check, total: int) -> bool:
        return False

    def skill(
        self, bonus: int | None, modifiers: int, hc: int | None = None, name: str = ""
    ) -> Check:
        """Give `hc` for a driving skill."""
        return high(tables.skill_needed(bonus, modifiers, hc))

    def untrained_driving(self, bonus: int) -> int | None:
        """What a skill roll takes for a driver with no skill, whose driving bonus is given."""
        return None

    def control(self, speed: int, status: int, bonus: int, spinning: bool = False) -> Control:
        needed = tables.control_needed(speed, status)
        return needed if isinstance(needed, str) else Check(needed, 1, needed=needed)

    def recovery(self, hc: int, bonus: int) -> int:
        return tables.recovery(hc, bonus)

    def rated(self, skill: str, bonus: int) -> str:
        """As a character sheet has it."""
        return rated(skill, bonus)

    def _basis(self, weapon: Weapon, defense: int | None) -> str:
        return f"{weapon.name} {weapon.to_hit}"


class AdvancedSystem(ClassicSystem):
    def to_hit(self, weapon: int, modifiers: int, defense: int | None = None) -> Check:
        return low(BASE_LEVEL + weapon_bonus(weapon) + modifiers)

    def own_skill(self, crew: Crew, weapon: Weapon) -> int | None:
        return crew.skills.get(skill_name(weapon.name))

    def is_critical(self, check: Check, total: int) -> bool:
        most = 6 if check.number >= 16 else 5 if check.number == 15 else 4
        return self.ruleset.critical_hits == "on" and total <= min(most, check.number)

    def is_fumble(self, check: Check, total: int) -> bool:
        return check.at_most is not None and (total == 18 or (total == 17 and check.number < 16))

    def skill(
        self, bonus: int | None, modifiers: int, hc: int | None = None, name: str = ""
    ) -> Check:
        if name == _MECHANIC:
            return super().skill(bonus, modifiers)
        return low((6 if bonus is None else BASE_LEVEL + bonus) + modifiers)

    def untrained_driving(self, bonus: int) -> int | None:
        return bonus

    def control(self, speed: int, status: int, bonus: int, spinning: bool = False) -> Control:
        needed = tables.control_needed(speed, status)
        if needed == "safe":
            return needed
        steps = (2, 1, 0, -1, -3 if self.ruleset.hardest_control == "example" else -2)
        level = 0 if needed == "lost" else BASE_LEVEL + bonus + steps[needed - 2]
        return low(max(level, 3)) if spinning or level >= 3 else "lost"

    def recovery(self, hc: int, bonus: int) -> int:
        return tables.recovery(hc, bonus if self.ruleset.recovery == "example" else -bonus)

    def rated(self, skill: str, bonus: int) -> str:
        return rated(skill, bonus) if skill == _MECHANIC else f"{skill} {BASE_LEVEL + bonus}"

    def _basis(self, weapon: Weapon, defense: int | None) -> str:
        return f"level {BASE_LEVEL}, {weapon.name} {weapon_bonus(weapon.to_hit or 0):+}"


class GamebookSystem(ClassicSystem):
    game = "book"

    def to_hit(self, weapon: int, modifiers: int, defense: int | None = None) -> Check:
        if defense is None:
            raise Refused("The gamebook system needs the target's Defense Class.", "defense")
        number = defense - weapon_bonus(weapon) - modifiers
        if self.ruleset.defense == "greater":
            number += 1
        return Check(number, 2, needed=number)

    def skill(
        self, bonus: int | None, modifiers: int, hc: int | None = None, name: str = ""
    ) -> Check:
        raise Refused("The gamebook system has no skill roll.", "system")

    def control(self, speed: int, status: int, bonus: int, spinning: bool = False) -> Control:
        raise Refused("The gamebook system has no control roll.", "system")

    def _basis(self, weapon: Weapon, defense: int | None) -> str:
        return f"Defense Class {defense}, {weapon.name} {weapon_bonus(weapon.to_hit or 0):+}"


def weapon_bonus(to_hit: int) -> int:
    return 7 - to_hit


SYSTEMS: dict[str, type[ClassicSystem]] = {
    "classic": ClassicSystem,
    "advanced": AdvancedSystem,
    "gamebook": GamebookSystem,
}
