"""Who has won what, as sponsors' options count it. Stored results and previews both ask this."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Set
from typing import NamedTuple


class Finish(NamedTuple):
    """A place in a duel, or a rank in a table. `source` is that duel or that championship."""

    source: str
    championship: str | None
    duellist: str
    place: int | None
    club_is_suspended: bool = False
    # Only a duel's result can be disowned.
    is_disowned: bool = False


class Contest(NamedTuple):
    """What a championship has to say about the wins in it."""

    is_closed: bool = False
    options_wait: bool = False
    fees_are_paid: bool = False
    # Disqualified from it by a ruling, or expelled by a play.
    barred: Set[str] = frozenset()


def winners(
    in_duels: Collection[Finish],
    in_tables: Collection[Finish],
    contests: Mapping[str, Contest],
    survivors: Mapping[str, str],
) -> dict[str, set[str]]:
    """The winners of each duel and championship that has any, by their surviving profiles.

    Finishes other than firsts may be left out, except those of a duellist who disowns a result.
    """
    owned = {(one.championship, one.duellist) for one in in_duels if not one.is_disowned}
    disowned = {(one.championship, one.duellist) for one in in_duels if one.is_disowned}

    def contest_of(finish: Finish) -> Contest:
        return contests.get(finish.championship or "", Contest())

    def wins_duel(finish: Finish) -> bool:
        contest = contest_of(finish)
        # Where options wait, they come with the fees.
        return not finish.is_disowned and (contest.fees_are_paid or not contest.options_wait)

    def wins_title(finish: Finish) -> bool:
        entrant = finish.championship, finish.duellist
        disowns_every_result = entrant in disowned and entrant not in owned
        return contest_of(finish).is_closed and not disowns_every_result

    found: dict[str, set[str]] = defaultdict(set)
    for finish in (*filter(wins_duel, in_duels), *filter(wins_title, in_tables)):
        if finish.place != 1 or finish.club_is_suspended:
            continue
        winner = survivors.get(finish.duellist, finish.duellist)
        if winner not in {survivors.get(who, who) for who in contest_of(finish).barred}:
            found[finish.source].add(winner)
    return dict(found)
