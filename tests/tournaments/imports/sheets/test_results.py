import io
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.duel.sheets import SheetLine, Status
from rules_engine.duel.stream import Heading
from tests.tournaments.imports.sheets.reading import read

CLEAN = """\
round,date,duel,duellist,place,points,kills,died
1,2036-04-17,Opener,Zoë Spätzle,1,2.5,2,
1,2036-04-17,Opener,Bo,DNF,-1,,yes
2,2036-05-01,Closer,Bo,1,3,1,
"""
DUELS = [
    (
        Heading("Opener", "1", date(2036, 4, 17)),
        [
            SheetLine("Zoë Spätzle", 1, Status.FOUGHT, Decimal("2.5"), "", None, None, 2, 2, False),
            SheetLine("Bo", None, Status.DNF, Decimal(-1), "", None, None, 0, 0, True),
        ],
    ),
    (
        Heading("Closer", "2", date(2036, 5, 1)),
        [SheetLine("Bo", 1, Status.FOUGHT, Decimal(3), "", None, None, 1, 1, False)],
    ),
]
HEADER, *ROWS = CLEAN.splitlines()


def duels(data, **options):
    return [(duel.heading, duel.lines) for duel in read(data, **options).duels]


def problems(data):
    with pytest.raises(Refused) as refusal:
        read(data)
    return [str(problem) for problem in refusal.value.problems]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


TYPED = [
    ["Spring league"],
    [],
    HEADER.split(","),
    [1, date(2036, 4, 17), "Opener", "Zoë Spätzle", 1, 2.5, 2.0, False],
    [None, None, None, "Bo", "DNF", -1, None, True],
    [2, date(2036, 5, 1), "Closer", "Bo", 1, 3, 1],
]
SAVED_AS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "german excel": "sep=;\r\n"
    + CLEAN.replace(",", ";").replace("2.5", "2,5").replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows code page": CLEAN.encode("cp1252"),
    "other headings": CLEAN.replace(HEADER, "Rd,DATE,Event,Driver, Pos. ,Pts,Kills (cars),Died?"),
    "title and gaps": "Spring, 2036\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "stray spaces": CLEAN.replace(",", " ,\u00a0").replace("Zoë S", "Zoë   S"),
    "ordinals": CLEAN.replace("Bo,1", "Bo,1st").replace("DNF", "dnf").replace("yes", "X"),
    "american dates": CLEAN.replace("2036-04-17", "4/17/2036").replace("2036-05-01", "5/1/2036"),
    "unknown column": CLEAN.replace("\n", ',"Car\nnotes, etc"\n'),
    "header repeated": "\n".join([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "rows interleaved": "\n".join([HEADER, ROWS[0], ROWS[2], ROWS[1]]),
    "duel named once": CLEAN.replace("1,2036-04-17,Opener,Bo", ",,,Bo"),
    "round written once": CLEAN.replace("1,2036-04-17,Opener,Bo", ",,Opener,Bo"),
    "total in a duel": CLEAN + "2,2036-05-01,Closer,Total,,3,1,\n",
    "total and footer": CLEAN + ",,,Total,,4.5,3,\nPrinted on Friday\n",
    "workbook": workbook([["Notes"]], TYPED),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_sheet_as_people_save_it_reads_as_the_clean_one(how):
    assert duels(SAVED_AS[how]) == DUELS


def test_what_was_assumed_or_ignored_is_noted():
    assert "Car notes, etc" in read(SAVED_AS["unknown column"]).notes[1]
    assert "as in “Zoë Spätzle”" in read(SAVED_AS["windows code page"]).notes[1]
    assert "kills count as both" in read(CLEAN).notes[0]
    assert "a copy or no results: “Sheet2”" in read(workbook(TYPED, TYPED)).notes[1]


def test_the_user_can_name_another_code_page():
    data = "duel,duellist\nA,Иван".encode("cp1251")
    assert duels(data, encoding="cp1251")[0][1] == [SheetLine("Иван")]


def test_an_absent_column_and_empty_shots_were_not_counted():
    assert duels("duel,duellist,shots,hits\nA,Bo,,")[0][1] == [SheetLine("Bo")]


def test_every_problem_is_listed_with_its_row_and_the_files_own_heading():
    assert problems(
        "Title\nEvent,Name,Pos,Shots,Hits,Date\n"
        "A,Bo,1,2,3,\nA,Cy,x,,,\n\nA,BO ,2,,,\nB,,1,,,\nB,Di,1,,,soon\n,Ed,1,,,"
    ) == [
        "Row 3, column Hits: There are more hits (3) than shots (2).",
        "Row 4, column Pos: “x” is not a place. Write 1, 2nd, T3, DNF, DNS or DQ.",
        "Row 6, column Name: This duellist is in the same duel twice.",
        "Row 7, column Name: The duellist's name is missing.",
        "Row 8, column Date: “soon” is not a whole date. Write it like 2036-04-03.",
        "Row 9, column Event: The duel's name is missing.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("duel,duellist\n", "no results"),
        ("duel,place\nA,1", "No column is headed “duellist”"),
        ("duel,name,driver\nA,Bo,Cy", "“name” and “driver” could each be"),
        ("duel,duellist,points\nA,Bo,1,5", "Row 2: It has 4 cells"),
        ('duel,duellist,place\nA,"Bo,1\nA,Cy,2\n', "Row 2, column duellist: A quotation mark"),
        ("duel,duellist,arena\nA,Bo,Mall\nA,Cy,Dome", "different names, rounds or dates"),
        ("duel,duellist,place,status\nA,Bo,DNF,dq", "The place says dnf"),
        ("duel,duellist,place\nA,Al,1\n,,2\n,Cy,3", "Row 3.*name is missing"),
        (workbook([["duel", "duellist", "place"], ["A", "Bo", "=1"]]), "never worked out"),
        ("duel,duellist,kills\nA,Bo,1.5", "not a whole number"),
        ("duel,duellist,date\nA,Bo,0036-01-01", "year must be"),
        ("duel,duellist\n" + "".join(f"A,D{n}\n" for n in range(41)), "Row 42.*limit is 40"),
        ("duel,duellist\n" + "".join(f"{n},D{n}\n" for n in range(2001)), "limit is 2,000"),
        (b"\xd0\xcf\x11\xe0" + bytes(50), "damaged"),
        (workbook(TYPED)[:-200], "damaged"),
        (bytes(limits.UPLOAD_BYTES + 1), "limit of 20 MB"),
        ("duel,duellist\n" + "A,B\n" * 200_001, "limit of 200,000 rows"),
    ],
    # A workbook's bytes hold the time, and every test process must give a test the same name.
    ids=lambda value: ascii(value[:24]) if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read(data)


def test_a_repeated_problem_is_said_once():
    assert problems("duel,duellist,place\n" + "".join(f"A,D{n},x{n}\n" for n in range(30))) == [
        "Row 2, column place: “x0” is not a place. Write 1, 2nd, T3, DNF, DNS or DQ. "
        "The same goes for rows 3, 4, 5, 6, 7 and 24 others."
    ]


def test_a_flood_of_problems_is_cut_short():
    found = problems("duel,duellist,shots,hits\n" + "".join(f"{n},Bo,0,{n}\n" for n in range(500)))
    assert (len(found), found[-1]) == (101, "These are the first 100 problems; there may be more.")


@given(st.text('019.,-/:e "TAM=\n\0½²', max_size=8), st.integers(0, 7))
def test_any_cell_is_read_or_refused_with_its_row(cell, column):
    cells = ROWS[0].split(",")
    cells[column] = '"{}"'.format(cell.replace('"', '""'))
    try:
        sheet = read(f"{HEADER}\n{','.join(cells)}")
        rows = {origin.row for duel in sheet.duels for origin in duel.rows}
    except Refused as refusal:
        rows = {problem.row for problem in refusal.problems}
    assert rows == {2}


def test_a_round_and_date_merged_over_several_duels_reach_them_all():
    found = read("round,date,duel,duellist\n1,2036-03-01,A,Al\n,,,Bo\n,,B,Cy\n-,-,C,Di")
    assert [(d.round, d.played_on, len(d.lines)) for d in found.duels] == [
        ("1", date(2036, 3, 1), 2),
        ("1", date(2036, 3, 1), 1),
        ("", None, 1),
    ]
    assert "Row 3 and 1 other: no date is given, so the one above was taken." in found.notes


def test_a_qualifier_in_a_heading_is_not_dropped():
    sheet = read("duel,duellist,Hits (taken),Hits %,Kills (people),Died (Y/N)\nA,Bo,3,30,2,Y")
    assert sheet.duels[0].lines == [SheetLine("Bo", combatants_killed=2, died=True)]


@pytest.mark.parametrize("name", ["脆莲憾互" * 3, "Иван", "Tami 👩‍🔧", "Ã©"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_a_code_page(name, encoding):
    data = f"duel,duellist\nA,{name}\nA,Zoë\nB,{name}".encode(encoding)
    assert duels(data)[0][1] == [SheetLine(name), SheetLine("Zoë")]
