"""What one fight earns. A fact that was not counted earns nothing."""

from collections.abc import Iterator
from fractions import Fraction

from rules_engine.careers.characters import Death
from rules_engine.careers.deeds import Deeds
from rules_engine.core.text import counted
from rules_engine.duel.results import Result
from rules_engine.duel.stream import DuelKind
from rules_engine.people.postings import GENERAL, PRESTIGE
from rules_engine.people.skills import GUNNER, HANDGUNNER

# An account, an amount and the rule. Those of nothing are left out of the ledger.
Award = tuple[str, Fraction | int, str]

ACE_PRESTIGE = {1: 5, 2: 10}
PRESTIGE_FOR_A_BONUS = 10
_DEATHS = {
    Death.HEROIC: (-1, "A heroic death"),
    Death.COMBAT: (-2, "Died in combat"),
    Death.MUNDANE: (-3, "A mundane death"),
    Death.COWARDLY: (-5, "A cowardly death"),
}


def for_fight(result: Result, deeds: Deeds, mount: str) -> Iterator[Award]:
    """`mount` is the skill that the duellist drives with."""
    yield PRESTIGE, 1, "Entered combat"
    if result.kind is DuelKind.FOOT:
        yield GENERAL, 1, "Entered combat on foot"
        attacked = bool(result.shots or result.kills or result.combatants_killed)
        downed = 0 if result.kills else result.combatants_killed or 0
        yield from _on_foot(attacked, result.kills or 0, deeds.pedestrians_downed_on_foot or downed)
    else:
        yield GUNNER, 1, "Entered combat with a weapon"
        yield mount, 1 if result.died is False else 0, "Drove and survived"
        kills = (result.kills or 0) - deeds.foot_kills
        yield from for_kills(kills, mount, 0 if result.hits == 0 else kills - deeds.ram_kills)
        yield from _on_foot(
            deeds.attacked_on_foot, deeds.foot_kills, deeds.pedestrians_downed_on_foot
        )
    if result.kind is DuelKind.ARENA:
        won = "Won the event" if result.win == 1 else "Shared the win"
        yield PRESTIGE, 2 * result.win, won
        yield GENERAL, 3 * result.win, won
        yield GENERAL, 1 if result.died is False else 0, "Survived the event"
    yield PRESTIGE, -1 if deeds.left_able_to_fight else 0, "Left while mobile and armed"
    if result.died:
        yield for_death(Death.COMBAT)
    else:
        yield PRESTIGE, -1 if deeds.lost_vehicle else 0, "Lost the vehicle, and lived"


def for_kills(kills: int, mount: str, shot: int) -> Iterator[Award]:
    yield PRESTIGE, 2 * kills, counted(kills, "kill")
    yield mount, kills, counted(kills, "kill")
    yield GUNNER, shot, f"{counted(shot, 'kill')} by gunfire"


def for_death(death: Death) -> Award:
    return PRESTIGE, *_DEATHS[death]


def ace_title(times: int) -> str:
    return {1: "Ace", 2: "Double ace", 3: "Triple ace"}.get(times, f"{times}-time ace")


def _on_foot(attacked: bool, kills: int, pedestrians: int) -> Iterator[Award]:
    yield PRESTIGE, int(attacked), "Attacked on foot"
    yield HANDGUNNER, 5 * kills, f"{counted(kills, 'kill')} on foot"
    yield HANDGUNNER, pedestrians, f"{counted(pedestrians, 'pedestrian')} downed"
