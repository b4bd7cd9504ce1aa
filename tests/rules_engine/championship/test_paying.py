from decimal import Decimal

import pytest

from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.championship.programmes.proceedings import ProgrammeSet
from rules_engine.championship.programmes.programme import Programme
from rules_engine.championship.running.paying import purses
from tests.rules_engine.championship.test_programmes import FINAL, Day

RANKS = [1, 2, 2, None]


@pytest.mark.parametrize(
    ("prizes", "paid"),
    [
        (Prizes(purse=(Decimal(900), Decimal(300))), [900, 150, 150, 0]),
        (Prizes(fee=Decimal(50)), [0, 0, 0, 0]),
        (Prizes(options_wait=True), [0, 0, 0, 0]),
        (Prizes(duel_purse=(Decimal(900),)), None),
    ],
)
def test_a_purse_falls_due_when_the_championship_is_decided_and_ties_share_it(prizes, paid):
    day = Day("abcd")
    day.add([ProgrammeSet(Programme(stages=(FINAL,), prizes=prizes))])
    assert purses(day.flow, RANKS) is None
    day.play("Final", "abcd")
    assert purses(day.flow, RANKS) == paid
