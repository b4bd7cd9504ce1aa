"""Who has won what in a championship. It is the same whether or not profiles keep ledgers."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Q

from duellists.models.roster import Duellist
from rules_engine.championship.programmes.prizes import share
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.standings import Standing
from tournaments.results.standings.queries import table_of
from tournaments.sponsors.contracts.wins import Wins
from tournaments.sponsors.models import Backing


@dataclass
class Winnings:
    """Money is in whole cents, as a ledger posts it, and before any bonus for prestige."""

    row: Standing
    duels_won: list[Duel]
    purse: Fraction
    duel_purses: Fraction
    fee: Fraction
    # Each gives a contract option, whether or not that has been answered.
    options: list[Backing]

    @property
    def duellist(self) -> Duellist | None:
        return self.row.duellist

    @property
    def total(self) -> Fraction:
        return self.purse + self.duel_purses + self.fee


def winnings_in(championship: Championship) -> list[Winnings]:
    """In the table's order. Empty if it has no prizes, and without those who have won nothing."""
    prizes = championship.programme.prizes
    if not (prizes.purse or prizes.duel_purse or prizes.fee or prizes.options_wait):
        return []
    table = table_of(championship)
    fought = [row for row in table.duellists if row.duels]
    options = _options_won(championship, fought)
    sharing = Counter((line.duel, line.place) for row in fought for line in row.lines)
    found = []
    for row in fought:
        placed = [line for line in row.lines if line.place and line.duel in table.duels]
        purse = prizes.duel_purse
        shares = (share(purse, line.place, sharing[line.duel, line.place]) for line in placed)
        found.append(
            Winnings(
                row,
                duels_won=[table.duels[line.duel] for line in placed if line.place == 1],
                purse=round(Fraction(row.purse or 0), 2),
                duel_purses=sum((round(amount, 2) for amount in shares), Fraction()),
                fee=Fraction(row.fee or 0),
                options=options[str(row.duellist_id)],
            )
        )
    return [one for one in found if one.total or one.duels_won or one.options]


def _options_won(championship: Championship, rows: list[Standing]) -> dict[str, list[Backing]]:
    """By the id that the table has for each winner, which in a closed one outlasts a merge."""
    offered = Backing.listed().filter(
        Q(target=championship.id) | Q(target__in=championship.duels.values("id")), option=True
    )
    wins = Wins(sources=offered.values("target"))
    ids = [str(row.duellist_id) for row in reversed(rows)]
    listed_as = {wins.aliases.survivor(id): id for id in ids}
    won = defaultdict(list)
    for backing in offered:
        for who in wins.winners(backing.target):
            won[listed_as.get(who, who)].append(backing)
    return won
