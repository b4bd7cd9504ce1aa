from datetime import date, datetime
from decimal import Decimal

import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel.sheets import Status
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.dates import Dates
from tournaments.imports.sheets.numbers import Numbers


@pytest.mark.parametrize(
    "cell",
    [2, 2.0, "2", " 02 ", "2nd", "2ND", "2.", "2,0", "T2", "T-2", "=2", "2=", "P2", "second"],
)
def test_a_place_however_it_is_written(cell):
    assert cells.place(cell) == (2, Status.FOUGHT)


@pytest.mark.parametrize(
    ("cell", "read"),
    [
        ("DNF", (None, Status.DNF)),
        ("d.n.f.", (None, Status.DNF)),
        ("No-show", (None, Status.DNS)),
        ("DSQ", (None, Status.DQ)),
        ("2 (DQ)", (2, Status.DQ)),
        ("–", (None, Status.FOUGHT)),
    ],
)
def test_a_status_in_the_place_column(cell, read):
    assert cells.place(cell) == read


@pytest.mark.parametrize("cell", ["1.5", "1/2", "-1", "x", "2 cars", True, datetime(2036, 1, 2)])
def test_what_is_not_a_place(cell):
    with pytest.raises(Refused, match="not a place"):
        cells.place(cell)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,5", "1.5"),
        ("−0,25", "-0.25"),
        ("+3", "3"),
        (".5", "0.5"),
        ("2½", "2.5"),
        ("1.234,5", "1234.5"),
        ("1,234.5", "1234.5"),
        ("1 234", "1234"),
        ("0,125", "0.125"),
        ("(5)", "-5"),
        ("7 pts", "7"),
        ("$20", "20"),
        ("1.125", "1.125"),
        (0.1 + 0.2, "0.3"),
    ],
)
def test_a_number_however_it_is_written(cell, value):
    assert Numbers([cell]).read(cell) == Decimal(value)


def test_its_column_or_the_user_settles_a_number_that_reads_two_ways():
    with pytest.raises(Refused, match=r"could be 1\.250 or 1250"):
        Numbers(["1,250", "3"]).read("1,250")
    with pytest.raises(Refused, match="could be"):
        Numbers(["1.250"], usual="").read("1.250")
    assert Numbers(["1,250", "0,5"]).read("1,250") == Decimal("1.25")
    assert Numbers(["1,250", "0.5"]).read("1,250") == 1250
    assert Numbers(["1,250"], mark=".").read("1,250") == 1250
    assert Numbers([1.125, "0,5"]).read(1.125) == Decimal("1.125")


@pytest.mark.parametrize(
    "cell", ["1-2", "1,2,3", "inf", "50%", "#DIV/0!", "9" * 50, True, "E5", "-.e1"]
)
def test_what_is_not_a_number(cell):
    with pytest.raises(Refused, match="not a number"):
        Numbers([cell]).read(cell)


@pytest.mark.parametrize(
    "cell",
    [
        "2036-04-03",
        "2036/4/3",
        "20360403",
        "2036-04-03T23:30:00-07:00",
        "03.04.2036",
        "3. 4. 2036",
        "3 April 2036",
        "April 3rd, 2036",
        "Thu, 3 Apr 2036",
        "03-Apr-36",
        datetime(2036, 4, 3, 23, 30),
        49768,
        "49768",
    ],
)
def test_a_date_however_it_is_written(cell):
    assert Dates([cell]).read(cell) == date(2036, 4, 3)


def test_its_column_or_the_user_settles_a_date_that_reads_two_ways():
    for column in (["03/04/2036", "05/05/2036"], ["13/04/2036", "04/13/2036"]):
        with pytest.raises(Refused, match="3 April or 4 March"):
            Dates(column).read("03/04/2036")
    assert Dates(["03/04/2036", "13/04/2036"]).read("03/04/2036") == date(2036, 4, 3)
    assert Dates(["03/04/2036", "4/13/36"]).read("03/04/2036") == date(2036, 3, 4)
    assert Dates([], "mdy").read("03/04/2036") == date(2036, 3, 4)


@pytest.mark.parametrize(
    "cell", ["April 2036", "3 April", "2036", "2036-02-30", "2036-13-04", "soon"]
)
def test_no_part_of_a_date_is_ever_guessed(cell):
    with pytest.raises(Refused, match="not a whole date"):
        Dates([cell]).read(cell)
