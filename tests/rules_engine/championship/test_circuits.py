from decimal import Decimal
from fractions import Fraction

import pytest

from rules_engine.championship.circuits import stream
from rules_engine.championship.circuits.stream import CircuitState, LegSet, Tier
from rules_engine.championship.circuits.tables import LegFinish, tables
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core import limits
from rules_engine.core.errors import Refused


def rule(*places, **more):
    return TableRule(places=tuple(map(Decimal, places)), **more)


def leg(id, weight, **ranks):
    """A duellist's club is the first letter of the name."""
    finishes = [LegFinish(who, who[0], rank) for who, rank in ranks.items()]
    return LegSet(id, Tier.CLUB, Decimal(weight)), finishes


def ranks(rows):
    return sorted((row.rank, row.who, row.points) for row in rows)


def after(state, events):
    for event in events:
        stream.evolve(state, event)
    return state


def test_a_rank_earns_its_points_times_the_weight_and_clubs_add_them_up():
    legs = [leg("x", 1, ada=1, al=2, bo=3), leg("y", "2.5", bo=1, ada=2)]
    found = tables(rule(10, 6), legs)
    assert ranks(found.duellists) == [(1, "ada", 25), (1, "bo", 25), (3, "al", 6)]
    assert ranks(found.clubs) == [(1, "a", 31), (2, "b", 25)]


def test_those_tied_in_a_leg_share_its_places_exactly():
    found = tables(rule(10, 6, 3, 1), [leg("x", 2, a=1, b=1, c=1, d=4)])
    assert [row.points for row in found.duellists] == [Fraction(38, 3)] * 3 + [2]
    line = found.duellists[0].lines[0]
    assert (line.worth, line.basis) == (Fraction(19, 3), "a share of 1st to 3rd place")


def test_the_best_legs_are_chosen_after_weighing_and_a_club_keeps_them_all():
    found = tables(rule(10, 6, best=1), [leg("x", 1, ada=1), leg("y", 2, bo=1, ada=2)])
    ada = found.duellists[1]
    assert [(line.points, line.counted) for line in ada.lines] == [(10, False), (12, True)]
    assert (ada.points, ranks(found.clubs)) == (12, [(1, "a", 22), (2, "b", 20)])


def test_an_unranked_finish_earns_nothing_and_alone_earns_no_row():
    found = tables(rule(10, 6), [leg("x", 1, bo=1, ada=None, cy=None), leg("y", 1, bo=1, ada=2)])
    assert ranks(found.duellists) == [(1, "bo", 20), (2, "ada", 6)]
    assert [line.basis for line in found.duellists[1].lines] == ["not ranked", "2nd place"]
    assert [row.who for row in found.clubs] == ["b", "a"]


@pytest.mark.parametrize(
    ("tiebreak", "winner", "reason"),
    [
        ("countback", "ada", "countback on 1st places"),
        ("wins", "ada", "legs won"),
        ("head-to-head", "bo", "head-to-head"),
    ],
)
def test_tie_breaks_compare_ranks_in_legs(tiebreak, winner, reason):
    legs = [leg("x", 1, ada=1), leg("y", 2, cy=1, bo=2, ada=3)]
    second = tables(rule(10, 5, tiebreaks=(tiebreak,)), legs).duellists[1]
    assert (second.rank, second.who, second.decided_by) == (2, winner, reason)


def test_a_leg_has_its_tiers_weight_unless_given_one_and_keeps_its_position():
    state = CircuitState()
    for id, tier in zip("xyz", Tier, strict=True):
        after(state, stream.set_leg(state, id, tier))
    assert [one.weight for one in state.legs.values()] == [1, 2, 3]
    assert stream.set_leg(state, "x", Tier.CLUB) == stream.drop_leg(state, "w") == []
    after(state, stream.set_leg(state, "x", Tier.WORLD, Decimal(5)))
    after(state, stream.drop_leg(state, "y"))
    assert [(id, one.weight) for id, one in state.legs.items()] == [("x", 5), ("z", 3)]


@pytest.mark.parametrize("weight", ["0", "-1", "100.5", "NaN", "Infinity", "0.0000001"])
def test_a_senseless_weight_is_refused(weight):
    with pytest.raises(Refused):
        stream.set_leg(CircuitState(), "x", Tier.CLUB, Decimal(weight))


def test_a_full_circuit_takes_no_more_legs_but_can_weigh_one_again():
    legs = [LegSet(str(n), Tier.CLUB, Decimal(1)) for n in range(limits.CIRCUIT_LEGS)]
    state = after(CircuitState(), legs)
    assert stream.set_leg(state, "0", Tier.WORLD)
    with pytest.raises(Refused, match="50 legs"):
        stream.set_leg(state, "x", Tier.CLUB)


@pytest.mark.parametrize("bad", [rule(), rule(1, tiebreaks=("score",)), rule(1, best=0)])
def test_a_rule_that_cannot_rank_legs_is_refused(bad):
    with pytest.raises(Refused):
        stream.restate(CircuitState(), bad)
