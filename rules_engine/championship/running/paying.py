"""When a championship pays its purse, and how much to whom."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from rules_engine.championship.programmes.prizes import share
from rules_engine.championship.running.flow import Flow


def purses(flow: Flow, ranks: Sequence[int | None]) -> list[Fraction] | None:
    """What each of the table's ranks is paid, or `None` while nothing falls due.

    A fee and a winner's option fall due with the purse, even where that is empty.
    """
    prizes = flow.proceedings.programme.prizes
    if not ((prizes.purse or prizes.fee or prizes.options_wait) and flow.decided):
        return None
    sharing = Counter(ranks)
    return [share(prizes.purse, rank, sharing[rank]) for rank in ranks]
