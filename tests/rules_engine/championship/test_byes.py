from decimal import Decimal

import pytest

from rules_engine.careers.handbook import CareerRecord, career
from rules_engine.championship.tables.earnings import Occasion
from rules_engine.championship.tables.ranking import table
from rules_engine.championship.tables.rule import RoundMultiplier, TableRule
from rules_engine.core.errors import Refused
from tests.rules_engine.given import line, results

BYE = Decimal(4)
FIRST_ROUND = {"d": Occasion("1", "Bye"), "e": Occasion("1", "Bye again")}


def totals(rule, duels, **options):
    rows = table(rule, duels, occasions=FIRST_ROUND, **options).duellists
    return {row.who: (row.points, row.rank) for row in rows}


def test_a_bye_on_a_sheet_earns_what_a_drawn_one_does():
    rule = TableRule(
        places=(Decimal(9),),
        bye=BYE,
        participation=Decimal(1),
        multipliers=(RoundMultiplier("1", Decimal(2)),),
        min_field=2,
        min_duels=1,
    )
    rested = results(line("a", "bye"))
    assert totals(rule, [rested], byes=[("b", "1")]) == {"a": (4, 1), "b": (4, 1)}
    assert career(rested) == CareerRecord()


def test_a_round_pays_for_one_bye():
    twice = [results(line("a", "bye"), id=id) for id in "de"]
    assert totals(TableRule(bye=BYE), twice, byes=[("a", "Round 1")]) == {"a": (4, 1)}


def test_a_byes_own_score_is_its_worth_only_where_scores_count():
    duel = results(line("a", "bye", points=7), line("b", 1), line("c", 2))
    assert totals(TableRule(bye=BYE), [duel]) == {"a": (7, 1), "b": (2, 2), "c": (1, 3)}
    assert totals(TableRule(places=(Decimal(9),), bye=BYE), [duel])["a"] == (4, 2)


def test_a_bye_has_no_kills():
    with pytest.raises(Refused, match="did not fight"):
        results(line("a", "bye", mobility_kills=1))
