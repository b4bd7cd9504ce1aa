"""Head-to-head records."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from duellists.models.roster import Duellist
from rules_engine.careers.handbook import is_duel
from rules_engine.careers.rivalry import head_to_head
from rules_engine.core.declaring import as_answer
from tournaments.careers.profiles.profile import Profile


@as_answer()
class Rival(NamedTuple):
    """`kills` and `killed_by` are vehicles, and are known only from duels scored by plays."""

    duellist: Duellist
    ahead: int
    behind: int
    level: int
    kills: int
    killed_by: int

    @property
    def met(self) -> int:
        return self.ahead + self.behind + self.level


def rivals_of(profile: Profile) -> list[Rival]:
    """Most often met first."""
    survivor, me = profile.aliases.survivor, profile.duellist.id
    duels = {
        appearance.duel.id: appearance.field
        for appearance in profile.appearances
        if is_duel(appearance.result)
    }
    kills = Counter(
        (survivor(line.duellist_id), survivor(victim))
        for line in profile.met.filter(kills__gt=0).exclude(deeds_json="")
        for victim in line.deeds.victims
        if line.duel in duels
    )
    meetings = head_to_head(me, duels.values())
    known = {row.id: row for row in Duellist.objects.filter(id__in=profile.met.values("duellist"))}
    known |= Duellist.objects.in_bulk(meetings.keys() - known.keys())
    rivals = (
        Rival(known[who], met.ahead, met.behind, met.level, kills[me, who], kills[who, me])
        for who, met in meetings.items()
    )
    return sorted(rivals, key=lambda one: (-one.met, one.duellist.sort_name, one.duellist.slug))


def nemeses(rivals: Sequence[Rival]) -> list[Rival]:
    return _most(rivals, lambda rival: (rival.killed_by, rival.behind - rival.ahead))


def favourite_victims(rivals: Sequence[Rival]) -> list[Rival]:
    return _most(rivals, lambda rival: (rival.kills, rival.ahead - rival.behind))


def _most(rivals: Sequence[Rival], measure: Callable[[Rival], tuple[int, int]]) -> list[Rival]:
    """By kills, then by the balance of finishes. Several may be level."""
    most = max(map(measure, rivals), default=(0, 0))
    return [rival for rival in rivals if measure(rival) == most > (0, 0)]
