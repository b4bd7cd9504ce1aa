"""How far a career has got: to its latest dated fact or today, whichever is later.

A club may date its duels in game years, so today alone would leave a contract of 2036 unpaid.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

from django.db.models import Max
from django.utils import timezone

from duellists.careers.projection import characters_of
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.roster import Duellist
from tournaments.sponsors.contracts.models import Contract


def career_day(duellist: Duellist, aliases: Aliases | None = None) -> date:
    return career_days([duellist], aliases or Aliases())[duellist.id]


def transfer_day(duellist: Duellist) -> date:
    """The usual day to join a new club. In a game year, the latest duel was the old club's."""
    aliases = Aliases()
    day = career_day(Duellist.objects.get(id=aliases.survivor(duellist.id)), aliases)
    return day + timedelta(days=1) if day > timezone.localdate() else day


def career_days(survivors: Iterable[Duellist], aliases: Aliases) -> dict[str, date]:
    """By id. The facts of every profile that was merged into one count as its own."""
    today = timezone.localdate()
    days = {one.id: max([today, *(left for _, left in one.former_clubs)]) for one in survivors}
    for who, day in _dated_facts(aliases.behind(list(days))) if days else ():
        survivor = aliases.survivor(who)
        days[survivor] = max(days[survivor], day or today)
    return days


def _dated_facts(ids: Sequence[str]) -> Iterator[tuple[str, date | None]]:
    lines = ResultLine.in_careers().filter(duellist__in=ids).order_by()
    yield from lines.values_list("duellist").annotate(Max("played_on"))
    for character in characters_of(ids):
        yield character.id, character.state.last_dated
    for contract in Contract.objects.filter(duellist__in=ids, accepted=True):
        yield contract.duellist_id, contract.state.last_dated
