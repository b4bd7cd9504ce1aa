"""Skill rolls and contests. What comes of one is the referee's to say."""

from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from rules_engine.duel.arena.actions import Attempt, SkillRoll
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.declaring import ActionKind, Telling
from rules_engine.duel.arena.scene import Scene
from rules_engine.people.skills import GUNNER, HANDGUNNER, USUAL
from rules_engine.vehicles.fighting import driving_skill

OTHER = "Other"


def sheet(car: Car, crew: int) -> dict[str, int | None]:
    """Each skill that a crew member can roll, with its bonus if it is trained."""
    member = car.vehicle.crew[crew]
    used = {GUNNER: member.gunner, HANDGUNNER: member.handgunner}
    used[driving_skill(car.vehicle.kind)] = member.driving
    return {**dict.fromkeys(USUAL), **member.skills, **used, OTHER: None}


def roll(scene: Scene, action: SkillRoll) -> None:
    own = Attempt(action.who, action.skill, action.crew, action.modifier, action.bonus)
    tries = [own, action.against] if action.against else [own]
    if len({(one.who, one.crew) for one in tries}) < len(tries):
        raise Refused("A contest takes two people.", "against")
    # Everything is checked before the first die is asked for.
    named = [_skill(scene, one) for one in tries]
    results = [_attempt(scene, one, name) for one, name in zip(tries, named, strict=True)]
    if action.against and results[0] == results[1]:
        scene.note(scene.car(own.who), "The contest is tied.")
    elif action.against:
        winner = tries[results.index(max(results))]
        car = scene.car(winner.who)
        scene.note(car, f"The {car.vehicle.crew[winner.crew].role} wins the contest.")


def _skill(scene: Scene, attempt: Attempt) -> str:
    if not (car := scene.car(attempt.who)).conscious(attempt.crew):
        raise Refused("Only someone conscious can use a skill.", "crew")
    known = {name_key(name): name for name in sheet(car, attempt.crew)}
    if name_key(attempt.skill) not in known:
        raise Refused(f"The skills are: {', '.join(known.values())}.", "skill")
    return known[name_key(attempt.skill)]


def _attempt(scene: Scene, attempt: Attempt, skill: str) -> tuple[bool, int]:
    """Whether it succeeds, and by what margin."""
    car, crew, dice = scene.car(attempt.who), attempt.crew, scene.rules.dice
    bonus = sheet(car, crew)[skill] if attempt.bonus is None else attempt.bonus
    modifiers, hc = attempt.modifier + car.wounds(crew), None
    if skill == driving_skill(car.vehicle.kind):
        hc = car.hc(scene.arena.conditions.off_road)
        if crew == car.driver:
            modifiers -= car.levels_lost
        bonus = dice.untrained_driving(scene.rules.injury.untrained) if bonus is None else bonus
    check = dice.skill(bonus, modifiers, hc, skill)
    made = scene.attempt(car, "skill", f"{skill}, which needs {check}", check)
    outcome = "succeeds" if made.passed else "fails"
    scene.note(car, f"The {car.vehicle.crew[crew].role}'s {skill} roll {outcome}.")
    return made.passed, check.margin(made)


def _tell(action: SkillRoll, telling: Telling) -> str:
    who = telling.names[action.who]
    if not action.against:
        return f"{who} makes a skill roll."
    if action.against.who == action.who:
        return f"Two of {who}'s crew hold a contest of skill."
    return f"{who} takes on {telling.names[action.against.who]} in a contest of skill."


SKILL_ROLL = ActionKind(
    SkillRoll,
    rule=roll,
    says=_tell,
    label="Skill roll",
    offered=lambda situation: not situation.car.extra and situation.crew(lambda n: True),
    public=True,
)
