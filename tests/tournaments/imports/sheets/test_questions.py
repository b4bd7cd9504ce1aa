import pytest

from rules_engine.core.errors import Refused
from tests.tournaments.imports.sheets.reading import asked, read, said, workbook

ONE = "Duel,Name,Place,Points\nA,Al,1,9\nA,Bo,2,4\nB,Bo,1,7\nB,Al,2,1"


def hiding(*rows, column=None):
    def change(sheet):
        for row in rows:
            sheet.row_dimensions[row].hidden = True
        if column:
            sheet.column_dimensions[column].hidden = True

    return change


# A sheet, a word of its question, and what each answer gives.
CASES = {
    "two names": (
        "Event,Player,Character,Place\nA,Mona,Queen Torque,1",
        "Character",
        {"Player=duellist": "A: Mona 1", "Character=duellist": "A: Queen Torque 1"},
    ),
    "unknown headings": (
        "Kuski,Auto,Pos\nAl,Hotshot,1",
        "names the duellists",
        {"Kuski=duellist": "night: Al 1"},
    ),
    "unknown result": (
        "Duel,Name,Sija\nA,Al,1\nA,Bo,2",
        "who won",
        {"Sija=place": "A: Al 1, Bo 2", "Sija=ignore": "A: Al, Bo"},
    ),
    "heat or a duel called heat": (
        "Pos,Driver,Heat,Final\n1,Al,2,1\n2,Bo,1,2",
        "Heat",
        {"Heat=duel_places": "Heat: Al 2, Bo 1 | Final: Al 1, Bo 2"},
    ),
    "places or points": (
        "Name,Jan,Feb\nAl,5,1\nBo,1,5",
        "Jan",
        {
            "places": "Jan: Al 5, Bo 1 | Feb: Al 1, Bo 5",
            "points": "Jan: Al 5p, Bo 1p | Feb: Al 1p, Bo 5p",
        },
    ),
    "ranks against the places": (
        "Rank,Name,Jan,Feb\n1,Al,2,2\n2,Bo,1,1",
        "Jan",
        {"points": "Jan: Al 2p, Bo 1p | Feb: Al 2p, Bo 1p"},
    ),
    "duels or details": (
        "Pos,Name,Quarry,Mall\n1,Al,9,8\n2,Bo,4,2",
        "Quarry",
        {"yes": "Quarry: Al 9p, Bo 4p | Mall: Al 8p, Bo 2p", "no": "night: Al 1, Bo 2"},
    ),
    "a bonus": (
        "Name,Jan,Feb,Bonus,Total\nAl,10,6,1,17\nBo,6,4,,10",
        "Bonus",
        {"Bonus=duel_points": "Jan: Al 10p, Bo 6p | Feb: Al 6p, Bo 4p | Bonus: Al 1p"},
    ),
    "a table with no duels": (
        "Rank,Name,Total\n1,Al,90\n2,Bo,40",
        "totals",
        {"Total=points": "night: Al 1 90p, Bo 2 40p"},
    ),
    "seats or finishers": (
        "Game,P1,P2\nA,Al,Bo",
        "order",
        {"yes": "A: Al 1, Bo 2", "no": "A: Al, Bo"},
    ),
    "a list of players": (
        'Game,Players\nA,"Al, Bo"',
        "finished",
        {"yes": "A: Al 1, Bo 2", "no": "A: Al, Bo"},
    ),
    "one name or two": (
        "Game,Winner,Second\nA,Smith & Wesson,Bo",
        "Smith & Wesson",
        {"one": "A: Smith & Wesson 1, Bo 2", "several": "A: Smith 1, Wesson 1, Bo 2"},
    ),
    "a remark or a name": (
        "Game,Winner,Second\nA,Al (Jr),Bo",
        "Al (Jr)",
        {"name": "A: Al (Jr) 1, Bo 2", "remark": "A: Al 1, Bo 2"},
    ),
    "two games or two ties": (
        "Duel,Name,Pos\nA,Al,1\nA,Bo,2\nA,Cy,1\nA,Di,2",
        "row 4",
        {"yes": "A: Al 1, Bo 2 | A (2): Cy 1, Di 2", "no": "A: Al 1, Bo 2, Cy 1, Di 2"},
    ),
    "two places": (
        "Race,Name,Position,Final position\nA,Al,1,2\nA,Bo,2,1",
        "Final position",
        {"Final position=place": "A: Al 2, Bo 1"},
    ),
    "profit under a heading for places": (
        "Game,Name,P/L\nA,Al,26\nA,Bo,-26",
        "P/L",
        {"P/L=points": "A: Al 26p, Bo -26p"},
    ),
    "a league table": (
        "League table\nName,Points\nAl,90",
        "season's totals",
        {"yes": "night: Al 90p"},
    ),
    "a date": (
        "Duel,Date,Name\nA,03/04/2036,Al",
        "3 April or 4 March",
        {"dmy": "A@2036-04-03: Al", "mdy": "A@2036-03-04: Al"},
    ),
    "a number": (
        'Duel,Name,Points\nA,Al,"1,250"',
        "1,250",
        {"point": "A: Al 1250p", "comma": "A: Al 1.25p"},
    ),
    "hidden rows": (
        workbook({"Sheet1": ONE}, hiding(4, 5)),
        "rows 4 and 5",
        {"skip": "A: Al 1 9p, Bo 2 4p", "count": "A: Al 1 9p, Bo 2 4p | B: Bo 1 7p, Al 2 1p"},
    ),
    "a hidden row that names the duel": (
        workbook({"Sheet1": "Duel,Name\nA,Al\nB,Bo\n,Cy"}, hiding(3)),
        "hidden",
        {"skip": "A: Al | B: Cy"},
    ),
    "a hidden duel": (
        workbook({"Sheet1": "Name,Jan,Feb\nAl,1,1\nBo,2,2"}, hiding(column="B")),
        "Jan",
        {"skip": "Feb: Al 1, Bo 2"},
    ),
    "an error for a score": (
        "Duel,Name,Points\nA,Al,#DIV/0!\nA,Bo,4",
        "#DIV/0!",
        {"empty": "A: Al, Bo 4p", "skip": "A: Bo 4p"},
    ),
    "an error for a duel": ("Duel,Name\nA,Al\n#REF!,Bo\n,Cy", "#REF!", {"skip": "A: Al"}),
    "a formula": (
        workbook({"Sheet1": "Duel,Name,Points\nA,Al,=1+1\nA,Bo,4"}),
        "formulas",
        {"empty": "A: Al, Bo 4p"},
    ),
    "a copied tab": (
        workbook({"Cup": "Duel,Name\nA,Al", "Practice": "Duel,Name\nB,Bo"}),
        "Practice",
        {"skip": "A: Al", "read": "A: Al | B: Bo"},
    ),
    "a tab of another shape": (
        workbook({"Heats": "Duel,Name,Pos\nA,Al,1", "Sunday": "Name,Pos\nBo,1"}),
        "Sunday",
        {"skip": "A: Al 1", "read": "A: Al 1 | Sunday: Bo 1"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_sheet_with_two_readings_stops_at_one_question_that_settles_it(case):
    data, word, outcomes = CASES[case]
    (question,) = asked(data)
    assert word in question.text
    assert "--" not in question.text
    assert outcomes.keys() <= question.choices.keys()
    for answer, duels in outcomes.items():
        assert said(data, answers=[f"{question.key}={answer}"]) == duels


def test_a_flaw_in_a_column_that_is_not_read_asks_nothing():
    assert said("Duel,Name,Place,Avg\nA,Al,1,#DIV/0!") == "A: Al 1"


def test_questions_that_do_not_depend_on_each_other_come_together():
    data = workbook({"Sheet1": "Event,Player,Driver,Pts\nA,Al,Ax,#REF!\nA,Bo,By,2"}, hiding(3))
    assert [question.key for question in asked(data)] == ["column", "hidden-rows", "errors"]


def test_totals_are_offered_as_opening_totals_and_never_as_a_duel():
    totals = "Rank,Name,Played,Wins,Kills\n1,Al,12,4.5,9\n2,Bo,3,0,\nTotal,,15,4.5,9"
    assert [list(question.choices) for question in asked(totals)] == [["opening"]]
    sheet = read(totals, answers=["totals=opening"])
    assert sheet.duels == []
    assert [(row.name, row.figures) for row in sheet.totals] == [
        ("Al", {"duels": 12, "wins": 4.5, "vehicle_kills": 9}),
        ("Bo", {"duels": 3, "wins": 0}),
    ]


@pytest.mark.parametrize("headings", ["1sts,2nds,3rds", "Gold,Silver,Bronze", "P,W,L"])
def test_counts_of_finishes_are_totals_too(headings):
    assert [one.key for one in asked(f"Name,{headings},Total\nAl,4,1,0,5\nBo,1,1,3,5")] == [
        "totals"
    ]


def test_figures_of_different_kinds_are_not_taken_for_duels():
    sheet = "Name,Fish,Weight\nAl,1,7.19\nBo,2,4.13"
    assert [question.key for question in asked(sheet)] == ["columns-are-duels"]


def test_the_user_can_say_what_any_column_holds():
    columns = ["KUSKI=driver", "Kisa=duel", "Place=ignore", "Column D=Points"]
    assert said("Kisa,Kuski,Place,\nA,Al,Toledo,7", columns=columns) == "A: Al 7p"


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ({"columns": ["Pilot=duellist"]}, "No column is headed “Pilot”. The headings are “Duel”"),
        ({"columns": ["Name=colour"]}, "“colour” is not something that a column can hold"),
        ({"columns": ["Name"]}, "needs an equals sign"),
        ({"columns": ["Place=points", "Points=points"]}, "cannot both hold the score"),
        ({"answers": ["errors=maybe"]}, "must be one of: skip, empty"),
    ],
)
def test_a_slip_in_an_answer_is_named(said, cause):
    with pytest.raises(Refused, match=cause):
        read(f"{ONE}\nB,Cy,3,#REF!", **said)
