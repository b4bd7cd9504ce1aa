import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.championship.draws.qualifying import pass_down
from rules_engine.core.errors import Refused


def through(heats, per_heat):
    return " ".join(map("".join, pass_down(heats.split(), per_heat)))


def by_striking_out(heats, per_heat):
    """The rule as an organizer applies it: strike out the worse offers, and look again."""
    left = [[(finish, n, name) for finish, name in enumerate(h)] for n, h in enumerate(heats)]
    while True:
        offers = [offer for heat in left for offer in heat[:per_heat]]
        worse = {a for a in offers for b in offers if a[2] == b[2] and a > b}
        if not worse:
            return [[name for *_, name in heat[:per_heat]] for heat in left]
        left = [[offer for offer in heat if offer not in worse] for heat in left]


def test_the_best_finish_is_kept_and_the_other_place_passes_down():
    assert through("ABC BDE", 2) == "AC BD"


def test_equal_finishes_keep_the_earlier_heat():
    assert through("AB AC", 1) == "A C"


def test_a_place_passes_on_past_someone_who_holds_a_better_one():
    assert through("AX ABC BY", 1) == "A C B"


def test_a_heat_that_runs_out_of_finishers_leaves_its_places_empty():
    assert pass_down(["AB", "AB", "C"], 2) == [["A", "B"], [], ["C"]]


@given(st.lists(st.lists(st.sampled_from("ABCDEFGH"), unique=True), max_size=5), st.integers(1, 4))
def test_it_agrees_with_striking_out_by_hand(heats, per_heat):
    assert pass_down(heats, per_heat) == by_striking_out(heats, per_heat)


@pytest.mark.parametrize(
    ("heats", "per_heat", "message"),
    [("AB", 0, "At least one must go through"), ("AB CDC", 1, "finishes twice in heat 2")],
)
def test_nonsense_is_refused(heats, per_heat, message):
    with pytest.raises(Refused, match=message):
        through(heats, per_heat)
