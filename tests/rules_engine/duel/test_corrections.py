from decimal import Decimal

import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel import stream
from rules_engine.duel.docket.effects import Place
from rules_engine.duel.rulings.on_duellists import Disqualified, PointsAdjusted
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.rulings.on_results import KillMoved, ResultSet
from tests.rules_engine.given import duel, line, rule

FACTS = {"points": 3, "kills": 2, "combatants_killed": 1}
SHEET = {"a": line("a", 1, **FACTS), "b": line("b", 2, **FACTS), "c": line("c", "dns")}
RESULT = ResultSet((Place("b", 1), Place("a", 2)))
MOVE = KillMoved("a", "b")


def changed(name, **facts):
    return line(name, SHEET[name].place, **FACTS | facts)


def correct(state, new):
    return stream.correct(state, state.heading, [*(SHEET | {new.duellist: new}).values()])


@pytest.mark.parametrize(
    ("rulings", "new", "cause"),
    [
        ([MOVE], changed("a", kills=0), "kill that ruling 1 moves"),
        ([MOVE], changed("a", kills=None), "kill that ruling 1 moves"),
        ([MOVE, KillMoved("a")], changed("a", kills=1), "kill that ruling 2 moves"),
        ([KillMoved("a", "b", True)], changed("a", combatants_killed=0), "ruling 1 moves"),
        ([MOVE], changed("b", kills=None), "tally that ruling 1 adds to"),
        ([RESULT], line("d", 1), "whom ruling 1 did not place"),
        ([RESULT], line("c", 3), "whom ruling 1 did not place"),
        ([RESULT], line("b", "dns"), "whom ruling 1 names"),
        ([RESULT], line("b", "dq"), "places that ruling 1 set"),
        ([PointsAdjusted("a", Decimal(1))], changed("a", points=None), "ruling 1 to adjust"),
        ([Disqualified("a")], line("a", "dns"), "whom ruling 1 names"),
    ],
)
def test_a_correction_that_would_cancel_or_distort_a_ruling_awaits_its_overturn(
    rulings, new, cause
):
    state = rule(duel(*SHEET.values()), *rulings)
    with pytest.raises(Refused, match=cause):
        correct(state, new)
    assert correct(rule(state, Overturned(len(rulings))), new)


@pytest.mark.parametrize(
    ("rulings", "new"),
    [
        ([MOVE], changed("a", kills=1, combatants_killed=0)),
        ([MOVE, KillMoved("b")], changed("b", kills=0)),
        ([RESULT], changed("a", kills=5)),
        ([RESULT], line("d", "dns")),
        ([MOVE, *[KillMoved("b")] * 3, Overturned(1)], changed("a", team="Reds")),
    ],
)
def test_a_correction_that_leaves_the_rulings_whole_is_quiet(rulings, new):
    assert correct(rule(duel(*SHEET.values()), *rulings), new)
