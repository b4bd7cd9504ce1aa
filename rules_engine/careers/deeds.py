"""What only a duel's plays can tell of a duellist. A sheet holds none of it."""

import msgspec

from rules_engine.duel.play import FIREPOWER, MOBILITY, victim_of
from rules_engine.duel.scoring.events import Scoring


class Deeds(msgspec.Struct, omit_defaults=True):
    # Whose vehicles this duellist killed.
    victims: list[str] = []
    ram_kills: int = 0
    foot_kills: int = 0
    pedestrians_downed_on_foot: int = 0
    attacked_on_foot: bool = False
    lost_vehicle: bool = False
    left_able_to_fight: bool = False
    # What the scale itself gave or took, and for which play.
    prestige: list[tuple[int, str]] = []


def deeds_in(played: Scoring) -> dict[str, Deeds]:
    deeds = {
        who: Deeds(
            lost_vehicle=not entrant.halves,
            left_able_to_fight=entrant.exited and entrant.halves == {MOBILITY, FIREPOWER},
        )
        for who, entrant in played.scoreboard.entrants.items()
    }
    for told in played.told():
        play, own = told.play, deeds[told.play.duellist]
        if told.outcome.prestige:
            own.prestige.append((told.outcome.prestige, played.scoreboard.plays[play.kind].label))
        if on_foot := play.method == "on_foot":
            own.attacked_on_foot |= bool(told.outcome.tallies or play.target)
            if play.kind == "pedestrian_kill":
                own.pedestrians_downed_on_foot += int(play.amount)
        for killer in (who for who, tally in told.outcome.tallies if tally == "kills"):
            deeds[killer].victims.append(victim_of(play))
            if play.method == "ram":
                deeds[killer].ram_kills += 1
            deeds[killer].foot_kills += on_foot
    return deeds
