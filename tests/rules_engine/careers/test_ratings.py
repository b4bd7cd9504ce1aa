import random
from datetime import date

import pytest
from openskill.models import BradleyTerryPart

from rules_engine.careers.chronology import Fixture, in_order_played
from rules_engine.careers.ratings import START, rate
from rules_engine.duel.stream import DuelKind
from tests.rules_engine.given import finishes, line, results


def ratings(*duels):
    return {who: history[-1].value for who, history in rate(duels).items()}


def after(**places):
    return ratings(results(*(line(name, place) for name, place in places.items())))


def test_without_ties_it_is_openskills_rating_in_whole_points():
    model, orders = BradleyTerryPart(sigma=4), ["abcd", "dab", "cbd"]
    skills = {name: model.rating() for name in "abcd"}
    for order in orders:
        rated = model.rate([[skills[name]] for name in order])
        skills |= {name: new for name, [new] in zip(order, rated, strict=True)}
    expected = {name: round(1500 + 25 * (skill.mu - 25)) for name, skill in skills.items()}
    assert ratings(*finishes(*orders)) == expected
    assert [step.duel for step in rate(finishes(*orders))["a"]] == ["0", "1"]


def test_those_who_tie_share_the_places_that_they_fill():
    apart = after(a=1, b=2, c=3, d=4, e=5, f=6)
    tied = after(a=1, b=1, c=1, d=4, e=5, f=6)
    assert tied["a"] == tied["b"] == tied["c"] > tied["d"] == apart["d"]
    assert tied["a"] == pytest.approx((apart["a"] + apart["b"] + apart["c"]) / 3, abs=1)


def gains(before, places):
    """What one duel adds to each rating. A place can be a status."""
    was = ratings(*before)
    now = ratings(*before, results(*(line(who, place) for who, place in places.items())))
    return {who: now[who] - was.get(who, START) for who in places}


def in_order(names):
    return {who: place for place, who in enumerate(names, 1)}


def unequal(size):
    """A field, and earlier duels that have spread its ratings."""
    dice, field = random.Random(size), [f"d{n}" for n in range(size)]
    earlier = [sorted(dice.sample(field, dice.randint(2, size))) for _ in range(8)]
    return dice, field, finishes(*earlier)


def test_among_equals_beating_more_never_earns_less():
    smaller = []
    for size in range(2, 41):
        earned = list(gains([], in_order(map(str, range(size)))).values())
        assert earned == sorted(earned, reverse=True)
        assert earned[0] > 0 > earned[-1]
        # The same place, with one more duellist behind.
        assert all(now >= then for now, then in zip(earned, smaller, strict=False)), size
        smaller = earned


@pytest.mark.parametrize("size", range(2, 41))
def test_passing_one_more_rival_never_earns_less_whatever_the_ratings(size):
    dice, field, before = unequal(size)
    climber, *rivals = dice.sample(field, size)
    orders = ([*rivals[:at], climber, *rivals[at:]] for at in sorted({0, 1, size // 2, size - 1}))
    earned = [gains(before, in_order(order))[climber] for order in orders]
    assert earned == sorted(earned, reverse=True)
    assert earned[0] >= 0 >= earned[-1]


@pytest.mark.parametrize("size", range(2, 41))
def test_a_disqualification_never_gains(size):
    dice, field, before = unequal(size)
    winner, *rest = dice.sample(field, size)
    for others in ("dq", "dnf", 2):
        places = {who: dice.choice(["dq", others]) for who in rest} | {winner: 1, rest[0]: "dq"}
        for history in ([], before):
            earned = gains(history, places)
            assert max(earned[who] for who in rest if places[who] == "dq") <= 0


def test_the_weakest_gains_nothing_by_being_disqualified_with_the_strongest():
    before = finishes(*["bcdefgaz"] * 30)
    assert gains(before, {"a": 1} | dict.fromkeys("bcdefgz", "dq"))["z"] == 0


def test_a_draw_is_worth_more_to_the_weaker():
    before, draw = finishes("ab", "ab"), results(line("a", 1), line("b", 1))
    assert START < ratings(*before, draw)["a"] < ratings(*before)["a"]


def test_the_unplaced_are_level_ahead_of_the_disqualified_and_a_no_show_is_not_rated():
    rated = after(a=1, b="dnf", c="dq", d=None, e="dns")
    assert rated["a"] > START > rated["c"]
    assert rated["a"] > rated["b"] == rated["d"] > rated["c"]
    assert "e" not in rated


@pytest.mark.parametrize(
    "duel",
    [
        results(line("a", 1), line("b", 2), kind=DuelKind.HIGHWAY),
        results(line("a", 1), line("b", "dns")),
        results(line("a"), line("b")),
        results(line("a", 1, team="Reds"), line("b", 1, team="reds")),
    ],
)
def test_only_a_duel_that_places_one_side_against_another_is_rated(duel):
    assert ratings(duel) == {}


def test_teams_are_sides_only_if_they_were_placed_together():
    def teams(*places):
        lines = (line(n, p, team=t) for n, p, t in zip("abc", places, "RRB", strict=True))
        return ratings(results(*lines))

    assert teams(1, 3, 2) == after(a=1, b=3, c=2)
    # Two against one were expected to win, so they gain less than two rivals who tied.
    assert START < teams(1, 1, 3)["a"] == teams(1, 1, 3)["b"] < after(a=1, b=1, c=3)["a"]


def test_duels_go_by_date_then_round_then_as_recorded():
    march, april = date(2036, 3, 1), date(2036, 4, 1)
    played = [
        Fixture("undated", 9),
        Fixture("reported late", 8, march),
        Fixture("round 1", 4, april, "cup", "1"),
        Fixture("round 2, undated", 5, None, "cup", "2"),
        Fixture("round 10", 1, april, "cup", "10"),
        Fixture("elsewhere", 2, april),
        Fixture("semi", 7, april, "planned", "Semi", 1),
        Fixture("final", 6, april, "planned", "Final", 2),
    ]
    assert in_order_played(reversed(played)) == [fixture.id for fixture in played]
