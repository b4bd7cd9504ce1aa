from datetime import date
from decimal import Decimal

from rules_engine.championship.tables.earnings import Occasion
from rules_engine.championship.tables.ranking import table
from rules_engine.championship.tables.rule import FieldPlaces, RoundMultiplier, TableRule
from tests.rules_engine.given import finishes, line, results


def points(duels, rounds="", **rule):
    occasions = {str(number): Occasion(name) for number, name in enumerate(rounds)}
    rows = table(TableRule(**rule), duels, occasions=occasions).duellists
    return {row.who: row.points for row in rows if row.rank}


def test_place_points_go_by_the_size_of_the_field():
    sizes = (FieldPlaces(3, (5, 2)), FieldPlaces(4, (9, 4, 1)))
    earned = points(finishes("AB", "CDE", "FGHIJ"), places=(1,), by_field=sizes)
    assert [earned[who] for who in "ABCDEFGHI"] == [1, 0, 5, 2, 0, 9, 4, 1, 0]


def test_only_those_who_took_part_are_paid_for_it():
    duel = results(line("A", 1), line("B", "dnf"), line("C", "dns"), line("D", "dq"))
    assert points([duel], places=(3,), participation=1) == {"A": 4, "B": 1, "C": 0, "D": 0}


def test_a_multiplier_scales_everything_in_its_round():
    double = (RoundMultiplier("Round 2", Decimal("1.5")),)
    earned = points(finishes("ABC", "BA"), "12", per_rival=2, participation=1, multipliers=double)
    assert earned == {"B": 7.5, "A": 6.5, "C": 1}


def test_a_small_field_counts_for_neither_points_nor_attendance():
    duels = finishes("ABC", "CA", "BAD")
    assert points(duels, places=(3, 1), min_field=3, min_duels=2) == {"A": 4, "B": 4}


def test_the_best_finish_of_a_round_counts_with_participation_paid_once():
    earned = points(
        finishes("AB", "BC", "BA"), "112", places=(3, 1), participation=1, best_per_round=True
    )
    assert earned == {"B": 8, "A": 6, "C": 2}


def test_a_monthly_cap_keeps_each_months_best_and_says_what_it_dropped():
    days = (date(2036, 1, 1), date(2036, 1, 31), date(2036, 2, 1), date(2037, 1, 1))
    duels = [results(line("A", points=n), id=str(n), played_on=d) for n, d in enumerate(days, 1)]
    (row,) = table(TableRule(monthly_cap=1), duels).duellists
    assert (row.points, row.dropped) == (9, {0: "not among the month's best 1"})
