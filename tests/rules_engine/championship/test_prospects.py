"""Who can still win a league, in worked examples and against every way that it could end."""

import random
from datetime import date
from decimal import Decimal
from itertools import permutations, product

import pytest
from msgspec.structs import replace

from rules_engine.championship import stream
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.programmes.cards import ChampionshipDuel
from rules_engine.championship.programmes.proceedings import ProgrammeSet
from rules_engine.championship.programmes.programme import PlannedRound, Programme
from rules_engine.championship.prospects.verdicts import Verdict, prospects
from rules_engine.championship.running import drawing
from rules_engine.championship.tables.rule import FieldPlaces, RoundMultiplier, TableRule
from tests.rules_engine import given
from tests.rules_engine.championship.test_programmes import Day


def rule(*places, **rest):
    return TableRule(tuple(map(Decimal, places)), **rest)


def duel(round, order, name="", day=None, **facts):
    """`order` is the entrants, as letters, from first place down."""
    id = f"{round}/{order}/{name}"
    lines = [given.line(who, place) for place, who in enumerate(order, 1)]
    results = given.results(*lines, id=id, played_on=day) if lines else []
    return ChampionshipDuel(id, name or id, str(round), day, results)._replace(**facts)


def league(rule, duels, stages=(), aliases=None):
    state = stream.ChampionshipState(rule=rule)
    stream.evolve(state, ProgrammeSet(Programme(stages=tuple(stages))))
    return PlayedChampionship(state, {one.id: one for one in duels}, aliases or {})


def season(*orders):
    return [duel(number, order) for number, order in enumerate(orders, 1)]


def outlook(played):
    return prospects(played, played.table().duellists)


def verdicts(*arguments, **options):
    found = outlook(league(*arguments, **options))
    return {who: prospect.verdict.value for who, prospect in found.items()}


def test_a_lead_of_more_than_is_left_has_clinched():
    played = season("abc", "abc", "acb")
    assert verdicts(rule(5, 3, 1, rounds=4), played) == {"a": "clinched", "b": "out", "c": "out"}


def test_the_leader_is_told_what_total_to_beat():
    found = outlook(league(rule(5, 3, 1, rounds=4), season("abc", "abc")))
    assert found == {
        "a": (Verdict.CAN_WIN, 2, 20, 16),
        "b": (Verdict.CAN_WIN, 2, 16, None),
        "c": (Verdict.CAN_WIN, 2, 12, None),
    }


def test_a_lead_of_just_what_is_left_has_not_clinched():
    played = season("abc", "abc")
    assert verdicts(rule(4, 2, 1, rounds=3), played) == {"a": "can-win", "b": "can-tie", "c": "out"}


def test_a_stranger_could_still_win_every_round_that_is_left():
    # Round 1 may have another duel, so a newcomer has two chances, and Bo has one.
    assert verdicts(rule(5, -1, rounds=2), season("ab"))["a"] == "can-win"


def test_the_latest_round_may_have_another_duel_for_those_who_have_not_fought_in_it():
    played = [duel(1, "ab"), duel(2, "ac")]
    assert outlook(league(rule(5, 3, rounds=3), played))["b"].rounds_left == 2
    assert outlook(league(rule(5, 3, rounds=4), [*played, duel(3, "ab")]))["b"].rounds_left == 1


def test_a_round_recorded_out_of_turn_may_have_another_duel_too():
    played = [duel(1, "abc"), duel(3, "abc"), duel(2, "ab")]
    assert outlook(league(rule(5, 3, rounds=3), played))["c"].rounds_left == 1


def test_a_duel_with_no_round_is_a_whole_round():
    played = [duel("", "ab", "May"), duel("", "ac", "June")]
    assert verdicts(rule(5, 3, rounds=3), played) == {"a": "clinched", "b": "out", "c": "out"}


def test_a_duel_that_is_still_on_keeps_its_round_open():
    played = [*season("ac", "ab", "ab"), duel(1, "", is_open=True)]
    assert outlook(league(rule(5, 3, rounds=3), played))["b"].rounds_left == 1


def test_a_void_duel_leaves_its_round_to_be_played():
    played = [duel(1, "ab"), duel(2, "", void=True), duel(3, "ab")]
    assert outlook(league(rule(5, 3, rounds=3), played))["a"].rounds_left == 1


def test_a_void_duel_keeps_an_earlier_round_open_for_those_who_have_no_result_in_it():
    played = [*season("ac", "ba", "ba"), duel(1, "", void=True)]
    assert verdicts(rule(5, 3, rounds=3), played)["b"] == "can-win"


def test_a_round_with_a_name_takes_no_number_from_those_to_come():
    played = [*season("ab", "ab"), duel("Grudge match", "cd")]
    assert outlook(league(rule(5, 1, rounds=4), played))["b"].rounds_left == 3


def test_one_who_has_no_rank_yet_is_told_no_total_that_wins():
    triple = (RoundMultiplier("1", Decimal(3)),)
    table_rule = rule(5, 1, rounds=3, min_duels=2, multipliers=triple)
    assert outlook(league(table_rule, season("abc", "bc")))["a"] == (Verdict.CAN_WIN, 2, 25, None)


def test_a_multiplier_that_a_duel_has_borrowed_may_be_borrowed_again():
    double = (RoundMultiplier("1", Decimal(2)),)
    played = [duel(1, "ab"), duel(2, "ab", "1")]
    assert outlook(league(rule(5, 1, rounds=3, multipliers=double), played))["a"].best_total == 30


def test_only_the_best_results_are_added_to():
    found = outlook(league(rule(5, 3, 1, best=2, rounds=5), season("abc", "abc", "abc")))
    assert [one.best_total for one in found.values()] == [10, 10, 10]
    assert [one.verdict.value for one in found.values()] == ["can-win", "can-tie", "can-tie"]


def test_a_double_final_is_counted_once_if_it_is_planned():
    double = (RoundMultiplier("Last", Decimal(2)),)
    stages = [PlannedRound(name) for name in ("1", "2", "Last")]
    planned = league(rule(5, 3, multipliers=double), season("ab"), stages)
    assert outlook(planned)["a"].best_total == 20
    # Unplanned, it might be the name of a duel in each round.
    unplanned = league(rule(5, 3, multipliers=double, rounds=3), season("ab"))
    assert outlook(unplanned)["a"].best_total == 25


def test_a_merged_duellist_has_had_the_duel_of_either_profile():
    found = outlook(league(rule(5, 3, rounds=3), season("ab", "ax"), aliases={"x": "b"}))
    assert found["b"].rounds_left == 1


def test_a_drawn_league_has_prospects_until_its_last_heat():
    day = Day("abcd", PlannedRound("1", 4), PlannedRound("2", 4))
    day.state.rule = rule(5, 3, 2, 1)
    for number in (1, 2):
        day.do(drawing.draw, number, 7, {})
        heat = day.flow.card(number).heats[0]
        day.duels[number] = duel(number, "abcd", heat.name)._replace(id=number)
        assert bool(outlook(day.flow.played)) == (number == 1)


@pytest.mark.parametrize(
    ("table_rule", "duels", "stages"),
    [
        (rule(5, 3), season("ab"), ()),
        (rule(rounds=3), season("ab"), ()),
        (rule(5, 3, add_score=True, rounds=3), season("ab"), ()),
        (rule(5, 3, rounds=1), season("ab", "ab"), ()),
        (rule(5, 3, rounds=3), [duel(1, "ab"), duel(1, "ac")], ()),
        (rule(5, 3), season("ab"), [PlannedRound("1"), PlannedRound("Final", final=True)]),
        (rule(5, 3), season("ab"), [PlannedRound("1", advance=1), PlannedRound("2")]),
        (rule(5, -3, monthly_cap=1, rounds=3), season("ab"), ()),
        (rule(5, 3, rounds=4), [duel(1, "ab"), duel("", "cd")], ()),
    ],
    ids=["endless", "scores", "added", "overrun", "twice", "final", "cut", "cap", "no round"],
)
def test_nothing_is_said_where_the_points_have_no_bound(table_rule, duels, stages):
    assert verdicts(table_rule, duels, stages) == {}


LEAGUES = 30
RIVALS = "abc"
MONTHS = (date(2036, 3, 1), date(2036, 4, 1))


def champions(table_rule, duels):
    return {row.who for row in league(table_rule, duels).table().duellists if row.rank == 1}


def ways_to_play(round, free):
    """No duel, or one in any order among any of those who are free and a stranger, `z`."""
    yield []
    for size in (1, 2, 3):
        for order in permutations([*free, "z"], size):
            # Alone, a duellist beats someone who has never been seen before.
            names = [*order, f"new in {round}"] if size == 1 else order
            yield [duel(round, names, "more", MONTHS[(size + round) % 2])]


def endings(table_rule, played):
    last = played[-1]
    fought = {result.duellist for result in last.results}
    free = RIVALS if table_rule.best_per_round else sorted(set(RIVALS) - fought)
    later = range(len(played) + 1, table_rule.rounds + 1)
    choices = [ways_to_play(len(played), free), *(ways_to_play(one, RIVALS) for one in later)]
    for ending in product(*choices):
        yield [*played, *(one for duels in ending for one in duels)]


def some_season(dice, rounds):
    return [
        duel(number, "".join(dice.sample(RIVALS, dice.choice((2, 3, 3)))), day=dice.choice(MONTHS))
        for number in range(1, rounds + 1)
    ]


def some_rule(dice):
    lowest = dice.random() < 0.25
    places = (1, 2, 4) if lowest else dice.choice([(5, 3, 1), (3, 1), (4, 1, -2), (1, 3)])
    extras = {
        "best": dice.randint(2, 4),
        "min_duels": dice.randint(3, 5),
        "min_field": 3,
        "monthly_cap": dice.randint(1, 2),
        "best_per_round": True,
        "participation": Decimal(dice.choice((1, -1))),
        "by_field": (FieldPlaces(3, (Decimal(6), Decimal(2))),),
        "multipliers": (RoundMultiplier(dice.choice(("5", "more")), Decimal(2)),),
        "tiebreaks": ("countback",),
    }
    chosen = {name: extras[name] for name in dice.sample(sorted(extras), dice.randint(0, 3))}
    return rule(*places, lowest_wins=lowest, rounds=5, **chosen)


def test_no_ending_of_a_small_league_contradicts_a_verdict():
    dice, seen = random.Random(19), set()
    for _ in range(LEAGUES):
        table_rule, played = some_rule(dice), some_season(dice, 4)
        found = outlook(league(table_rule, played))
        seen |= {prospect.verdict for prospect in found.values()}
        for ending in endings(table_rule, played) if found else ():
            rows = league(table_rule, ending).table().duellists
            first = {row.who for row in rows if row.rank == 1}
            for row in (row for row in rows if row.who in found):
                prospect, why = found[row.who], (table_rule, [one.id for one in ending], row.who)
                if prospect.verdict is Verdict.CLINCHED:
                    assert first == {row.who}, why
                if prospect.verdict is Verdict.OUT:
                    assert row.who not in first, why
                if prospect.to_beat is not None and row.points > prospect.to_beat:
                    assert first == {row.who}, why
    assert seen == set(Verdict)


def test_with_plain_place_points_each_verdict_is_the_whole_truth():
    dice = random.Random(2036)
    for _ in range(LEAGUES // 2):
        table_rule = replace(rule(5, 3, 1, rounds=5), best=dice.choice((None, 3, 4)))
        played = some_season(dice, 4)
        titles = [champions(table_rule, ending) for ending in endings(table_rule, played)]
        for who, prospect in outlook(league(table_rule, played)).items():
            if all(first == {who} for first in titles):
                truth = Verdict.CLINCHED
            elif {who} in titles:
                truth = Verdict.CAN_WIN
            else:
                truth = Verdict.CAN_TIE if any(who in first for first in titles) else Verdict.OUT
            assert prospect.verdict is truth, (table_rule, [one.id for one in played], who)
