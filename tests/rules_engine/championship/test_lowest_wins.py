from datetime import date
from decimal import Decimal

import pytest

from rules_engine.championship.tables.earnings import Occasion
from rules_engine.championship.tables.ranking import table
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.docket.effects import AddPoints
from rules_engine.duel.results import Conditions, settle
from rules_engine.duel.rulings.on_duellists import Disqualified
from tests.rules_engine.given import duel, finishes, line, results, rule
from tests.rules_engine.played import closed, played

LOW = Conditions(lowest_wins=True)


def low(**more):
    return TableRule(lowest_wins=True, **more)


def scored(id, **points):
    state = duel(*(line(who, points=n) for who, n in points.items()), played_on=date(2036, 1, 1))
    return settle(id, state, LOW)


def rows(rule, duels, **options):
    found = table(rule, duels, **options).duellists
    return [(row.who, row.points, row.decided_by) for row in found]


def test_the_lowest_score_wins_a_duel_with_no_places():
    assert [(r.duellist, r.place, r.win) for r in scored("1", a=9, b=2)] == [
        ("b", 1, 1),
        ("a", 2, 0),
    ]


def test_with_no_scores_a_duel_is_worth_its_place():
    assert rows(low(), finishes("abc", "acb", "cab")) == [
        ("a", 4, "points"),
        ("c", 6, "points"),
        ("b", 8, "points"),
    ]


@pytest.mark.parametrize("limit", [{"best": 1}, {"monthly_cap": 1}, {"best_per_round": True}])
def test_each_limit_keeps_the_lowest(limit):
    duels = [scored("1", a=5, b=3), scored("2", a=0, b=4)]
    occasions = dict.fromkeys("12", Occasion("Heats"))
    assert rows(low(**limit), duels, occasions=occasions) == [
        ("a", 0, "points"),
        ("b", 3, "points"),
    ]


@pytest.mark.parametrize("places", [(), (Decimal(1), Decimal(2))])
@pytest.mark.parametrize("missing", [[], *([line("a", s)] for s in ("dns", "dnf", "dq", "bye"))])
def test_missing_a_result_never_gains(places, missing):
    duels = [*finishes("ab"), results(line("b", 1), *missing)]
    assert rows(low(places=places), duels) == [("b", 3, "points"), ("a", 1, "having fewer results")]


def test_a_missed_duel_costs_nothing_once_there_are_enough_results():
    assert rows(low(best=1), finishes("ab", "cb"))[-1] == ("b", 2, "points")


def test_a_charge_that_is_written_for_a_dq_or_dns_is_a_result():
    sheet = duel(line("a", 1), line("b", "dq", points=5), line("c", "dns", points=4))
    assert [row[:2] for row in rows(low(), [settle("d", sheet, LOW)])] == [
        ("a", 1),
        ("c", 4),
        ("b", 5),
    ]


def test_a_disqualified_winner_loses_the_winning_score():
    ruled = rule(duel(line("a", points=1), line("b", points=2)), Disqualified("a"))
    assert rows(low(), [settle("d", ruled, LOW)]) == [
        ("b", 2, "points"),
        ("a", 0, "having fewer results"),
    ]


def test_a_place_beyond_the_list_costs_as_much_as_its_last():
    found = rows(low(places=(Decimal(0), Decimal(3))), finishes("abc"))
    assert [row[:2] for row in found] == [("a", 0), ("b", 3), ("c", 3)]


def test_teams_and_adjustments_run_the_same_way():
    sheet = results(line("a", 1, team="Reds"), line("b", 2, team="Blues"))
    found = table(low(), [sheet], adjustments=[AddPoints("a", Decimal(5))])
    assert [row.who for row in found.teams] == ["Reds", "Blues"]
    assert [(row.who, row.points) for row in found.duellists] == [("b", 2), ("a", 6)]


def test_the_score_tie_break_prefers_the_lower_but_not_a_missing_one():
    by_score = low(best=1, tiebreaks=("score",))
    duels = [scored("1", a=1, b=1, c=1), scored("2", a=7, b=4)]
    assert rows(by_score, duels) == [
        ("b", 1, "score"),
        ("a", 1, "score"),
        ("c", 1, "the number of scores"),
    ]


def test_a_played_duel_is_worth_its_places_since_its_winner_scores_most():
    found = settle("d", closed(played("kills", "a kill b", entrants="ab")), LOW)
    assert rows(low(), [found]) == [("a", 1, "points"), ("b", 2, "points")]
