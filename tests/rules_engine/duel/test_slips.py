from datetime import date

import pytest

from rules_engine.duel.sheets import SheetLine, Status
from rules_engine.duel.slips import about_date, about_places


def sheet(cells):
    """Each cell is a place, a status, both as in `1dq`, or `-` for neither."""
    lines = []
    for name, cell in zip("ABCDEF", cells.split(), strict=False):
        place, status = cell.rstrip("abcdefghijklmnopqrstuvwxyz-"), cell.lstrip("0123456789-")
        lines.append(SheetLine(name, int(place) if place else None, Status(status)))
    return lines


@pytest.mark.parametrize(
    "cells",
    [
        *("1 2 3", "3 1 2", "1", "1 - -", "- - -", "bye", "dnf dnf", "dq dnf"),
        *("1 1 3", "1 1 2", "1 3 3", "1 1 1", "1 1 2 2"),
        *("1 2 bye", "1 dns 3", "1 2 9dnf", "1dq 2 3", "1 dq 3"),
        # These are refused.
        *("0 2 3", "1 2 99999999"),
    ],
)
def test_an_ordinary_sheet_holds_no_slip(cells):
    assert about_places(sheet(cells)) == []


@pytest.mark.parametrize(
    ("cells", "said", "row", "likely"),
    [
        ("11 2 3", "A has place 11, but the sheet has only 3 entrants. Nobody is first", 1, "1"),
        ("1 22 3", "B has place 22, but the sheet has only 3 entrants.", 2, "2"),
        ("1 1 33", "C has place 33", 3, "3"),
        ("1 7 9", "B has place 7 and C has place 9", 2, ""),
        (
            "2 - 3",
            "Nobody is first, so nobody would win. The best place is 2, which A has.",
            2,
            "1",
        ),
        ("dq 2 3", "Nobody is first", 1, "1 DQ"),
        ("3 2 2", "which B has", 2, ""),
        ("1dnf 2", "Nobody is first", 2, ""),
    ],
)
def test_a_slip_is_named_with_its_likely_cure(cells, said, row, likely):
    [slip] = about_places(sheet(cells))
    assert said in slip.message
    assert (slip.field, slip.row, slip.likely) == ("place", row, likely)


SPRING = [date(2036, 3, 1), date(2036, 3, 8), date(2036, 5, 31)]


@pytest.mark.parametrize(
    ("day", "season"),
    [
        (None, SPRING),
        (date(2063, 1, 1), []),
        (date(2036, 2, 1), SPRING),
        (date(2036, 10, 4), SPRING),
        (date(2037, 1, 10), [date(2036, 12, 6)]),
        (date(2038, 7, 3), [date(2036, 7, 5), date(2037, 7, 4)]),
    ],
)
def test_a_date_near_its_season_or_with_none_holds_no_slip(day, season):
    assert about_date(day, season) == []


@pytest.mark.parametrize(
    ("day", "season", "likely"),
    [
        (date(2063, 3, 15), SPRING, "2036-03-15"),
        (date(2026, 6, 7), SPRING, "2036-06-07"),
        (date(2036, 1, 10), [date(2036, 12, 6)], "2037-01-10"),
        (date(2036, 9, 15), [date(2036, 3, 1)], ""),
        (date(2040, 2, 29), [date(2037, 3, 1)], "2037-02-28"),
    ],
)
def test_a_date_far_from_its_season_is_offered_the_nearest_year(day, season, likely):
    [slip] = about_date(day, season)
    assert (slip.field, slip.likely) == ("date", likely)
