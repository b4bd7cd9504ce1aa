from datetime import date
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.championship.programmes.presets import rules_from_toml as from_toml
from rules_engine.championship.tables.ranking import table
from rules_engine.championship.tables.rule import TableRule
from rules_engine.championship.tables.tiebreaks import NAMES
from rules_engine.core.errors import Refused
from rules_engine.core.figures import plain
from rules_engine.core.rounds import arrange, round_label, through
from tests.rules_engine.given import finishes, line, results


def rule(*places, **rest):
    return TableRule(tuple(map(Decimal, places)), **rest)


def points(rule, *duels):
    return {row.who: plain(row.points) for row in table(rule, duels).duellists}


def ranks(rule, duels, **options):
    return [(row.rank, row.who, row.decided_by) for row in table(rule, duels, **options).duellists]


def test_tied_entrants_share_the_points_of_the_places_they_fill():
    duel = results(line("a", 1), line("b", 1), line("c", 1), line("d", 4), line("e", 4))
    rows = table(rule(9, 6, 4, 3), [duel]).duellists
    assert [row.points for row in rows] == [*[Fraction(19, 3)] * 3, *[Fraction(3, 2)] * 2]


def test_with_no_place_points_a_duel_is_worth_its_score():
    duel = results(line("a", 1, points="2.5"), line("b", 2, points=-1), line("c", "dq", points=9))
    assert points(rule(), duel) == {"a": "2.5", "b": "-1", "c": "0"}


def test_with_no_score_either_it_is_one_for_fighting_and_one_for_each_outplaced():
    duel = results(
        line("a", 1),
        line("b", 2),
        line("c", 2),
        line("d", "dnf"),
        line("e", "dns"),
        line("f", "dq"),
    )
    assert points(rule(), duel) == {"a": "5", "b": "3", "c": "3", "d": "1", "e": "0", "f": "0"}


def test_scores_can_be_added_to_place_points():
    duel = results(line("a", 1, points=2), line("b", "dq", points=-3))
    assert points(rule(10), duel) == {"a": "10", "b": "0"}
    assert points(rule(10, add_score=True), duel) == {"a": "12", "b": "-3"}


def test_best_n_can_decide_a_title():
    duels = finishes("ab", "ab", "ba", "cbda", "cbda")
    assert [who for _, who, _ in ranks(rule(9, 6, 1), duels)][:2] == ["b", "a"]
    best = table(rule(9, 6, 1, best=3), duels).duellists
    assert [(row.who, row.points, set(row.dropped)) for row in best[:2]] == [
        ("a", 24, {3, 4}),
        ("b", 21, {3, 4}),
    ]


def test_staying_home_does_not_displace_a_negative_score():
    duels = results(line("a", points=-3)), results(line("a", "dns"), line("b", points=1))
    assert points(rule(best=1), *duels)["a"] == "-3"


def test_an_unbroken_tie_shares_a_rank_and_skips_the_next():
    assert ranks(rule(3, 2, 1), finishes("abc", "bac")) == [
        (1, "a", "tie"),
        (1, "b", "tie"),
        (3, "c", "points"),
    ]


def test_countback_goes_as_deep_as_it_is_told_and_counts_dropped_results():
    duels = finishes("abxy", "baxy", "xyab")
    deep = ranks(rule(5, best=1, tiebreaks=("countback",)), duels)
    assert deep[:3] == [
        (1, "a", "countback on 3rd places"),
        (2, "b", "countback on 3rd places"),
        (3, "x", "countback on 2nd places"),
    ]
    assert ranks(rule(5, tiebreaks=("countback:2",)), duels)[:2] == [
        (1, "a", "tie"),
        (1, "b", "tie"),
    ]


def test_tie_breaks_apply_in_the_order_given():
    duels = [results(line("a", 1, kills=0, points=1), line("b", 2, kills=2, points=0))]
    firsts = {
        breaks[0]: ranks(rule(1, 1, tiebreaks=breaks), duels)[0][1:]
        for breaks in (("wins", "kills"), ("kills", "wins"), ("score", "kills"), ("head-to-head",))
    }
    assert firsts == {
        "wins": ("a", "wins"),
        "kills": ("b", "kills"),
        "score": ("a", "score"),
        "head-to-head": ("a", "head-to-head"),
    }


def test_kills_that_were_not_counted_are_not_zero():
    duels = [results(line("a", 1, kills=3), id="1"), results(line("b", 1), id="2")]
    assert ranks(rule(1, tiebreaks=("kills",)), duels) == [(1, "a", "tie"), (1, "b", "tie")]


def test_head_to_head_leaves_a_circle_and_strangers_tied():
    level = rule(1, 1, tiebreaks=("head-to-head",))
    assert {rank for rank, *_ in ranks(level, finishes("ab", "bc", "ca"))} == {1}
    assert {rank for rank, *_ in ranks(level, finishes("ab", "c"))} == {1}


def test_the_disqualified_keep_their_points_and_lose_their_rank():
    rows = table(rule(3, 2, 1), finishes("abc"), {"a"}).duellists
    assert [(r.rank, r.who, r.points) for r in rows] == [(1, "b", 2), (2, "c", 1), (None, "a", 3)]


def test_a_team_counts_every_result_scored_in_its_name():
    duels = [
        results(line("a", 1, team="Reds"), line("b", 2, team="Blues"), line("c", 3), id="1"),
        results(line("a", 1, team="Blues"), line("b", 2, team="blues"), id="2"),
    ]
    teams = table(rule(3, 2, 1, best=1), duels).teams
    assert [(row.rank, row.who, row.points) for row in teams] == [(1, "Blues", 7), (2, "Reds", 3)]


sheets = st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 6), min_size=1)


@given(st.lists(sheets, max_size=5), st.lists(st.sampled_from(NAMES), unique=True), st.randoms())
def test_ranks_follow_points_and_never_the_order_of_entry(sheets, breaks, dice):
    def ranked(sheets):
        duels = [
            results(*(line(who, place, kills=place % 3) for who, place in sheet), id=str(id))
            for id, sheet in sheets
        ]
        return table(rule(9, 6, 4, 3, tiebreaks=tuple(breaks)), duels).duellists

    entered = [(id, list(sheet.items())) for id, sheet in enumerate(sheets)]
    rows = ranked(entered)
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
    assert all(row.rank == 1 + sum(other.rank < row.rank for other in rows) for row in rows)
    for shuffled in (entered, *(sheet for _, sheet in entered)):
        dice.shuffle(shuffled)
    assert {r.who: r.rank for r in ranked(entered)} == {r.who: r.rank for r in rows}


def test_a_rule_is_read_from_toml_exactly():
    text = '[table]\nplaces = [9, 0.1]\nbest = 11\ntiebreaks = ["Countback: 6", "head to head"]'
    assert from_toml(text) == rule(9, "0.1", best=11, tiebreaks=("countback:6", "head-to-head"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[table]\nplace = [1]", "unknown field `place`"),
        ("places = [1]", "unknown field `places`"),
        ("[table]\nbest = 0", "from 1"),
        ("[table]\nplaces = [nan]", "number"),
        ('[table]\ntiebreaks = ["coin"]', "not a tie-break"),
        (f"[table]\ntiebreaks = {['wins'] * 13}", "At most 12"),
        ("[table]\nlowest_wins = true\nper_rival = 1", "must be negative"),
        ("", "section or a preset"),
        ("[table", "cannot be read"),
        pytest.param(f"[table]\nbest = {'1' * 5_000}", "out of range", id="5,000 digits"),
        ("[table]\nbye = 1e99999999999999999999", "out of range"),
    ],
)
def test_a_bad_rule_names_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        from_toml(text)


def scheduled(*duels):
    return [SimpleNamespace(id=name, name=name, round=r, played_on=day) for name, r, day in duels]


def test_numbered_rounds_go_by_number_and_named_ones_follow():
    rounds = arrange(
        scheduled(("f", "Final", None), ("x", "10", None), ("a", "2", None), ("b", "2", None))
    )
    assert [(r.number, r.title, r.duels) for r in rounds] == [
        (2, "Round 2", ["a", "b"]),
        (10, "Round 10", ["x"]),
        (11, "Final", ["f"]),
    ]
    assert [r.number for r in through(rounds, 9)] == [2]
    with pytest.raises(Refused):
        through(rounds, 1)


def test_duels_with_no_round_go_by_date_so_a_late_report_finds_its_place():
    rounds = arrange(scheduled(("May", "", date(2036, 5, 1)), ("April", "", date(2036, 4, 1))))
    assert [(r.number, r.title) for r in rounds] == [(1, "April"), (2, "May")]


@pytest.mark.parametrize("label", ["3", "03", "3.0", "R3", "Round 3", "rd. 3", "3rd"])
def test_a_rounds_number_however_it_is_written(label):
    assert round_label(label) == "3"


def test_an_early_qualifier_comes_first_and_weeks_go_by_number():
    rounds = arrange(scheduled(("a", "1", date(2036, 2, 1)), ("q", "Qualifier", date(2036, 1, 1))))
    assert [(r.number, r.initials) for r in rounds] == [(0, "Qua"), (1, "R1")]
    weeks = arrange(scheduled(*((n, f"Week {n}", None) for n in ("10", "2", "1"))))
    assert [r.initials for r in weeks] == ["W1", "W2", "W10"]


def test_a_tie_break_listed_again_parts_those_whom_the_others_left_level():
    ring = [("a", "b", 2), ("b", "c", 1), ("c", "a", 1)]
    duels = [
        results(line(won, 1, kills=n), line(lost, 2, kills=0), id=won) for won, lost, n in ring
    ]
    again = from_toml(
        'table = {places = [3], tiebreaks = ["head-to-head", "kills", "head-to-head"]}'
    )
    assert ranks(again, duels) == [
        (1, "a", "kills"),
        (2, "b", "head-to-head"),
        (3, "c", "head-to-head"),
    ]
