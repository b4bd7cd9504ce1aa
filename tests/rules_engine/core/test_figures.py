from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.core.errors import Refused
from rules_engine.core.figures import check_points, plain, ratio, total
from rules_engine.core.text import clean_name, name_key, ordinal


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0, "0"),
        (100, "100"),
        (Decimal("1E+2"), "100"),
        (Decimal("-0.50"), "-0.5"),
        (Fraction(1, 16), "0.0625"),
        (Fraction(19, 3), "6.333"),
        (Fraction(-2, 3), "-0.667"),
        (Fraction(-1, 30_000), "0"),
    ],
)
def test_points_print_as_plain_decimals(value, shown):
    assert plain(value) == shown


@pytest.mark.parametrize(
    ("value", "shown"),
    [(Fraction(1, 16), ".063"), (Fraction(0), ".000"), (Fraction(1213, 1000), "1.213"), (None, "")],
)
def test_ratios_round_half_up_and_have_no_leading_zero(value, shown):
    assert ratio(value) == shown


@pytest.mark.parametrize("points", ["NaN", "Infinity", "1e9", "1e999999", "0.0000001"])
def test_points_that_could_not_be_kept_exactly_are_refused(points):
    with pytest.raises(Refused):
        check_points(Decimal(points), "points")


def test_names_match_whatever_their_case_spacing_and_typography():
    assert name_key(" ZOE\u0308\u00a0 O’Brien\u200b") == name_key("zoë o'brien")
    assert name_key("Zoe") != name_key("Zoë")


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 101, "a\0b", "a\ud800"])
def test_unusable_names_are_refused(name):
    with pytest.raises(Refused):
        clean_name(name)


def test_ordinals():
    assert [ordinal(n) for n in (1, 2, 3, 4, 11, 12, 22, 113)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "12th",
        "22nd",
        "113th",
    ]


@given(st.lists(st.fractions() | st.decimals(-1_000, 1_000, places=3)))
def test_a_total_is_the_exact_sum(figures):
    assert total(figures) == sum(map(Fraction, figures))
