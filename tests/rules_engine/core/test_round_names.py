from datetime import date

import pytest

from rules_engine.careers.chronology import Fixture
from rules_engine.core.rounds import arrange, round_key


def arranged(labels, day=None):
    return arrange([Fixture(label, 0, day, round=label) for label in labels])


@pytest.mark.parametrize("day", [None, date(2036, 1, 1)])
@pytest.mark.parametrize(
    "listed",
    [
        "1st Round, 2nd Round, 10th Round",
        "First Round, Round Two, Round III, Round IV, Final",
        "1st Heat, 2nd Heat, Final",
        "Week 1, Week Two, Week 10",
        "January, Feb, March, October",
        "December 2035, January 2036",
        "Qualifying, Heats, Last 32, Last 16, Quarter-final, Semi-final 1, Semi-final 2, Final",
        "Semifinals, 3rd place, The Final, Grand Final",
    ],
)
def test_rounds_go_by_their_names_however_they_were_recorded(listed, day):
    labels = listed.split(", ")
    for recorded in (labels, labels[::-1]):
        assert [one.title for one in arranged(recorded, day)] == labels


@pytest.mark.parametrize("listed", ["November, December, January", "Zebra, Final, Apple"])
def test_an_order_that_the_names_do_not_contradict_is_kept(listed):
    assert [one.title for one in arranged(listed.split(", "))] == listed.split(", ")


def test_a_round_in_words_takes_its_number_and_keeps_its_key():
    found = arranged(["4th Round", "3", "Round One", "3rd Round"])
    assert [(one.number, one.key) for one in found] == [
        (1, "round one"),
        (3, "3"),
        (4, "4th round"),
        (5, "3rd round"),
    ]
    assert round_key("2nd Round") != round_key("2")
