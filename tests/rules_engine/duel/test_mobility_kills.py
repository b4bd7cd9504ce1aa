import pytest

from rules_engine.duel.results import Conditions, settle
from tests.rules_engine.given import duel, line
from tests.rules_engine.played import closed, played

COUNTING = Conditions(counts_mobility_kills=True)


def kills(state, *conditions):
    return {result.duellist: result.kills for result in settle("d", state, *conditions)}


def test_a_sheets_mobility_kills_are_added_to_its_kills():
    sheet = duel(
        line("a", kills=1, mobility_kills=2, firepower_kills=4),
        line("b", mobility_kills=1),
        line("c"),
    )
    assert kills(sheet) == {"a": 1, "b": None, "c": None}
    assert kills(sheet, COUNTING) == {"a": 3, "b": 1, "c": None}


@pytest.mark.parametrize(
    ("script", "a", "b"),
    [
        ("a mobility_kill c", 1, 0),
        ("a firepower_kill c", 0, 0),
        ("a mobility_kill c; a kill c", 1, 0),
        ("a mobility_kill c; b firepower_kill c", 0, 1),
        ("a firepower_kill c; b mobility_kill c", 0, 1),
    ],
)
def test_a_played_vehicle_is_one_kill_at_most(script, a, b):
    assert kills(closed(played("kills", script)), COUNTING) == {"a": a, "b": b, "c": 0}
