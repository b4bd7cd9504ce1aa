import pytest

from rules_engine.championship.wins import Contest, Finish, winners

HEAT = Finish("heat", "cup", "a", 1)
TITLE = Finish("cup", "cup", "a", 1)
CLOSED = Contest(is_closed=True)


@pytest.mark.parametrize(
    ("contest", "won"),
    [
        (Contest(), {"heat"}),
        (CLOSED, {"heat", "cup"}),
        (Contest(options_wait=True), set()),
        (Contest(options_wait=True, fees_are_paid=True), {"heat"}),
        (Contest(is_closed=True, barred={"a"}), set()),
        (Contest(is_closed=True, barred={"b"}), {"heat", "cup"}),
    ],
)
def test_a_first_place_is_a_win_on_its_championships_terms(contest, won):
    runners_up = [HEAT._replace(duellist="b", place=2), HEAT._replace(duellist="c", place=None)]
    found = winners([HEAT, *runners_up], [TITLE], {"cup": contest}, {})
    assert found == {source: {"a"} for source in won}


def test_a_win_and_a_ban_both_follow_a_merge():
    merges = {"a": "z", "b": "z"}
    assert winners([HEAT], [], {}, merges) == {"heat": {"z"}}
    assert winners([HEAT], [], {"cup": Contest(barred={"b"})}, merges) == {}


def test_a_title_stands_until_every_result_behind_it_is_disowned():
    disowned, kept = HEAT._replace(is_disowned=True), Finish("final", "cup", "a", 3)
    assert winners([disowned, kept], [TITLE], {"cup": CLOSED}, {}) == {"cup": {"a"}}
    assert winners([disowned], [TITLE], {"cup": CLOSED}, {}) == {}


def test_nothing_is_won_at_a_suspended_club():
    heat, title = (one._replace(club_is_suspended=True) for one in (HEAT, TITLE))
    assert winners([heat], [title], {"cup": CLOSED}, {}) == {}
