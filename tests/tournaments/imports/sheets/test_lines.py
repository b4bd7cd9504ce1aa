from decimal import Decimal

import pytest

from rules_engine.core.errors import Invalid
from rules_engine.duel.sheets import SheetLine, Status
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.lines import LineReader, written_facts

FOUGHT, DNF, DNS, DQ, BYE = Status


def read(**row):
    return LineReader([row]).read({"duellist": "a", **row}, 1)


@pytest.mark.parametrize("column", ["place", "status"])
@pytest.mark.parametrize(
    ("words", "place", "status"),
    [
        ("Win,WON,winner,W,Champion,Draw,Tie,tied,D,first place,🥇", 1, FOUGHT),
        ("Runner-up,🥈", 2, FOUGHT),
        ("Twentieth", 20, FOUGHT),
        ("Loss,lost,L,Survived", None, FOUGHT),
        ("NC,Ret,RTD,Killed,K.I.A.,Dead,Wrecked,Out,Surrendered,OCS,RAF,NSC,TLE,DNF†", None, DNF),
        ("DNC,DNP,DNA,DNQ,DNPQ,WD,Withdrawn,ABS", None, DNS),
        ("DSQ,DNE,EX,Excluded,BFD,UFD", None, DQ),
        ("Bye,BYE", None, BYE),
    ],
)
def test_result_words(column, words, place, status):
    for word in words.split(","):
        assert read(**{column: word}) == SheetLine("a", place, status), word


@pytest.mark.parametrize(
    ("row", "place", "status", "points"),
    [
        ({"place": "1er"}, 1, FOUGHT, None),
        ({"place": "2e"}, 2, FOUGHT, None),
        ({"place": "14†"}, 14, FOUGHT, None),
        ({"place": "3*"}, 3, FOUGHT, None),
        ({"place": "n/c"}, None, DNF, None),
        ({"status": "n/c", "points": "n/c"}, None, FOUGHT, None),
        ({"place": "3", "status": "Wrecked"}, 3, FOUGHT, None),
        ({"place": "3 (killed)"}, 3, FOUGHT, None),
        ({"place": "2", "status": "Tied"}, 2, FOUGHT, None),
        ({"place": "3", "status": "Ret"}, 3, DNF, None),
        ({"points": "DNF"}, None, DNF, None),
        ({"points": "12 DNC"}, None, DNS, 12),
        ({"points": "DNC (12)"}, None, DNS, 12),
        ({"points": "12,5/DSQ"}, None, DQ, Decimal("12.5")),
        (dict.fromkeys(("place", "points", "kills", "died"), "DNF"), None, DNF, None),
    ],
)
def test_a_rows_cells_are_read_together(row, place, status, points):
    assert read(**row) == SheetLine("a", place, status, points)


@pytest.mark.parametrize(
    "row",
    [
        {"place": "2", "status": "Win"},
        {"place": "DNF", "status": "Win"},
        {"place": "DNF", "points": "DSQ"},
        {"place": "1", "kills": "NC"},
        {"kills": "2 wrecked"},
    ],
)
def test_cells_that_disagree_are_refused(row):
    with pytest.raises(Invalid):
        read(**row)


def test_reported_facts_are_written_as_they_are_read():
    line = SheetLine("a", 1, vehicle="Hotshot", gate="3", club="Tin Town", mobility_kills=2)
    assert read(**written_facts(line)) == line
    assert read(gate=3.0, firepower_kills="") == SheetLine("a", gate="3", firepower_kills=0)


def test_a_spreadsheets_errors_are_told_from_text():
    errors = ["#REF!", "#N/A", "#DIV/0!", "#NAME?", "Err:502", "####", "#BEZUG!", "#¡VALOR!", "#NV"]
    assert all(map(cells.is_error, errors))
    assert not any(map(cells.is_error, ["#1", "#", "n/a", "#Name", "Ref", 502, None]))
