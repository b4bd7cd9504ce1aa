"""How duellists have fared against each other."""

from collections.abc import Iterable, Sequence

import msgspec

from rules_engine.careers.handbook import is_duel
from rules_engine.duel.results import Result


class Meetings(msgspec.Struct):
    """Duels in which one finished ahead of an opponent, behind, or neither."""

    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def duels(self) -> int:
        return self.ahead + self.behind + self.level


def contestants(results: Iterable[Result]) -> dict[str, Result]:
    """Those who fought, if it was a Duel. Of two lines for one duellist, the first counts."""
    found: dict[str, Result] = {}
    for result in results:
        if is_duel(result):
            found.setdefault(result.duellist, result)
    return found


def head_to_head(duellist: str, duels: Iterable[Sequence[Result]]) -> dict[str, Meetings]:
    """By opponent, over the Duels that both fought."""
    rivals: dict[str, Meetings] = {}
    for results in duels:
        field = contestants(results)
        if (own := field.pop(duellist, None)) is None:
            continue
        for opponent, theirs in field.items():
            meetings = rivals.setdefault(opponent, Meetings())
            if own.outplaces(theirs):
                meetings.ahead += 1
            elif theirs.outplaces(own):
                meetings.behind += 1
            else:
                meetings.level += 1
    return rivals
