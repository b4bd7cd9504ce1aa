from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from tests.tournaments.imports.sheets.reading import read, said, workbook

ONE = "night: Al 1, Bo 2"
TWO_ROUNDS = "1/Round 1: Al 1, Bo 2, Cy 3 | 2/Round 2: Al 2, Bo 1, Cy dnf"
PAIRED = "Jan: Al 1 9p, Bo 2 4p | Feb: Bo 1 8p"
TWO_NIGHTS = "7 March 2036@2036-03-07: Al 1, Bo 2 | 4 April 2036@2036-04-04: Bo 1, Al 2"

ENTRANTS = {
    "Racer,Position\nAl,1\nBo,2": ONE,
    "Pos.,Sail No,Helm,Crew,Elapsed\n1,44,Al,Di,10:01\n2,45,Bo,Ed,10:30": ONE,
    "```\nName,Pos\nAl,1\nBo,2\nTotal,3\n```": ONE,
    "Round,Table,Name,Pos\n1,A,Al,1\n1,Bye,Cy,": (
        "1/Round 1, Table A: Al 1 | 1/Round 1, Bye: Cy bye"
    ),
    "Duel,Class,Name,Pos\nA,New,Al,1\nA,New,Bo,2\nA,Pro,Cy,1\nA,Pro,Di,2": (
        "A, New: Al 1, Bo 2 | A, Pro: Cy 1, Di 2"
    ),
    "Duel,Name,Pos,Group\nA,Al,1,X\nA,Bo,1,Y\nA,Cy,3,X\nA,Di,3,Y": "A: Al 1, Bo 1, Cy 3, Di 3",
    "Duel,Name,Pos,First name\nA,Mad Axle,1,Mona": "A: Mad Axle 1",
    "Duel,Name,Pos,Vehicle\nA,Al,1,#N/A": "A: Al 1",
    "Date,Name,Pos\n7 Mar,Al,1\n14 Mar,Al,1": "7 Mar: Al 1 | 14 Mar: Al 1",
    "Name,Pos,Misc\nAl,1,n/a\nBo,2,n/a": ONE,
    "Kuski,Pos\nAl,1\nBo,2": ONE,
    "Friday's results\n\nName,Place\nAl,1\nBo,2\n\nPrinted on Friday": ONE,
    "Track,Racer,Rank\nQuarry,Al,1\nQuarry,Bo,2\nMall,Bo,1": "Quarry: Al 1, Bo 2 | Mall: Bo 1",
    "Date,Player,Place\n2036-03-07,Al,1\n,Bo,2\n2036-04-04,Bo,1\n,Al,2": TWO_NIGHTS,
    "Week,Player,Place\n1,Al,1\n1,Bo,2\n2,Bo,1": "1/Round 1: Al 1, Bo 2 | 2/Round 2: Bo 1",
    "Pod,Player,Place\nA,Al,1\nA,Bo,2\nB,Cy,1\nB,Di,2": "Pod A: Al 1, Bo 2 | Pod B: Cy 1, Di 2",
    "Round,Table,Player,Place\n1,1,Al,1\n1,2,Bo,1": (
        "1/Round 1, Table 1: Al 1 | 1/Round 1, Table 2: Bo 1"
    ),
    "Heat,Event,Name,Pos\nA,Open,Al,1\nB,Open,Bo,1": "Open, Heat A: Al 1 | Open, Heat B: Bo 1",
    "Event,Track,Name,Pos\nCup,Mall,Al,1\nCup,Dome,Al,1": "Cup, Mall: Al 1 | Cup, Dome: Al 1",
    "Event,Group,Name,Pos\nOpen,Junior,Al,1\nOpen,Senior,Bo,2": "Open: Al 1, Bo 2",
    "Event,Table,Name,Pos\nOpen,3,Al,1\nOpen,3,Bo,2": "Open: Al 1, Bo 2",
    "Race,First Name,Surname,Pos\nA,Al,Quill,1\nA,Bo,Quill,2": "A: Al Quill 1, Bo Quill 2",
    "Race,Last,First,Pos\nA,Quill,Al,1\nA,Quill,Bo,2": "A: Al Quill 1, Bo Quill 2",
    "Race,Name,Last name,Pos\nA,Al,Quill,1\nA,Bo,Quill,2": "A: Al Quill 1, Bo Quill 2",
    "Race,First name,Name,Pos\nA,Al,Al Quill,1": "A: Al Quill 1",
    "Game,Player,Won\nA,Al,yes\nA,Bo,no": "A: Al 1, Bo 2",
    "Game,Player,Score,Winner\nA,Al,3,Al\nA,Bo,3,Al\nA,Cy,1,Al": "A: Al 1 3p, Bo 2 3p, Cy 3 1p",
    "Game,Player,Result\nA,Al,Win\nA,Bo,Loss": "A: Al 1, Bo 2",
    "Game,Player,Pos,Result\nA,Al,1,Finished\nA,Bo,,Ret": "A: Al 1, Bo dnf",
    "Game,Player,Total\nA,Al,9\nA,Bo,4": "A: Al 9p, Bo 4p",
    "Game,Player,Place,Total\nA,Al,1,90\nA,Bo,2,40": "A: Al 1, Bo 2",
    "Heat,Driver,Place,Weight\n1,Al,1,3\n1,Bo,2,1\n2,Cy,1,2": "1: Al 1, Bo 2 | 2: Cy 1",
    "Duel,Player,Player 2,Place\nA,Al,Di,1\nA,Bo,Ed,2": "A: Al 1, Bo 2",
    "Kisa,Name,Pos\nA,Al,1\nA,Bo,2\nB,Cy,1\nB,Di,2": "A: Al 1, Bo 2 | B: Cy 1, Di 2",
    "Duel,Side,Name,Pos\nA,X,Al,1\nA,X,Bo,1\nA,Y,Cy,2\nA,Y,Di,2": "A: Al 1, Bo 1, Cy 2, Di 2",
    "| Pos | Driver |\n|---|:--|\n| 1 | Al |\n| 2 | Bo |": ONE,
    'Duel,Names,Pos\nA,"Quill, Al",1': "A: Quill, Al 1",
    "Heat A\nPos,Name\n1,Al\n2,Bo\n\nHeat B\nPos,Name\n1,Cy\n2,Di": (
        "Heat A: Al 1, Bo 2 | Heat B: Cy 1, Di 2"
    ),
    "Name,Pos\nAl,1\nBo,2\nName,Pos\nBo,1\nAl,2": "night: Al 1, Bo 2 | night (2): Bo 1, Al 2",
    "Name,Pos\nAl,1\nBo,2\nName,Pos\nCy,3": "night: Al 1, Bo 2, Cy 3",
    "date,duel,name,pos\n2036-03-07,Night,Al,1\n2036-03-14,Night,Al,1": (
        "Night@2036-03-07: Al 1 | Night@2036-03-14: Al 1"
    ),
    "round,duel,name\n1,A,Al\n,A,Bo\n,B,Cy\n,B,Di": "1/A: Al, Bo | B: Cy, Di",
    "round,duel,name\n,A,Al\n,A,Bo\n,B,Cy\n2,B,Di\n,C,Ed": "A: Al, Bo | 2/B: Cy, Di | C: Ed",
    "round,duel,name\n1,A,Al\n,B,Bo\n2,A,Al\n,B,Bo": "1/A: Al | 1/B: Bo | 2/A: Al | 2/B: Bo",
}
WIDE = {
    "Rank,Driver,R1,R2\n1,Al,1,2\n2,Bo,2,1\n3,Cy,3,DNF": TWO_ROUNDS,
    "Driver,Round 1,Round 2,Round 3,Wins\nAl,1st,2nd,,1\nBo,2nd,1st,,1\nCy,3rd,Ret,,0": TWO_ROUNDS,
    ",1,2\nAl,1,2\nBo,2,1\nCy,3,DNF\nStarters,3,3": TWO_ROUNDS,
    "Pos,Driver,R1,R2,Points\n1,Al,1,(2),25\n2,Bo,(2),1,25\n3,Cy,3,(DNF),15": TWO_ROUNDS,
    "Cup, 2036\nSija,Kuski,Quarry,Mall\n1,Al,1,-\n2,Bo,2,1": "Quarry: Al 1, Bo 2 | Mall: Bo 1",
    "Name,Jan,Pts,Feb,Pts\nAl,1,9,,\nBo,2,4,1,8": PAIRED,
    "Pos,Name,Quarry,Mall\n1,Al,1,1\n2,Bo,2,2": "Quarry: Al 1, Bo 2 | Mall: Al 1, Bo 2",
    "Place,Heat A,Heat B\n1,Al,Cy\n2,Bo,": "Heat A: Al 1, Bo 2 | Heat B: Cy 1",
    "Quarry,Name,Mall,Total\n5,Al,2,7\n1,Bo,,1": "Quarry: Al 5p, Bo 1p | Mall: Al 2p",
    "Al,Bo,Game\n1,2,A\n2,1,B": "A: Al 1, Bo 2 | B: Al 2, Bo 1",
    "Name,Jan,Feb\nAl,18,25*\nBo,25,18": "Jan: Al 18p, Bo 25p | Feb: Al 25p, Bo 18p",
    "Name,Jan,Feb\nAl,90,0\nBo,0,0": "Jan: Al 90p, Bo 0p",
    "Name,Quarry,Mall\nAl,10,6\nBo,6,10": "Quarry: Al 10p, Bo 6p | Mall: Al 6p, Bo 10p",
    "Who,Quarry,Mall\nAl,1,-\nBo,2,1": "Quarry: Al 1, Bo 2 | Mall: Bo 1",
    "Name,2036-03-07,2036-04-04\nAl,1,2\nBo,2,1": (
        "7 March 2036@2036-03-07: Al 1, Bo 2 | 4 April 2036@2036-04-04: Al 2, Bo 1"
    ),
    "Name,Jan,Feb,Total\nAl,2,2,4\nBo,1,1,2": "Jan: Al 2p, Bo 1p | Feb: Al 2p, Bo 1p",
    "Name,Quarry,Mall,Yhteensä\nAl,2,2,4\nBo,1,1,2": "Quarry: Al 2p, Bo 1p | Mall: Al 2p, Bo 1p",
    "Pos,Name,Pts,Quarry,Mall\n1,Al,7,5,2\n2,Bo,1,1,": "Quarry: Al 5p, Bo 1p | Mall: Al 2p",
    "Name,Jan,Feb\nAl,10,6\nBo,6,10\n,16,16": "Jan: Al 10p, Bo 6p | Feb: Al 6p, Bo 10p",
    "Name,Jan,Feb,Total\nAl,9,(2),7\nBo,1,1,2": "Jan: Al 9p, Bo 1p | Feb: Al -2p, Bo 1p",
    "Name,Heat,Final,Total\nAl,5,9,14\nBo,3,4,7": "Heat: Al 5p, Bo 3p | Final: Al 9p, Bo 4p",
    "Name,Jan,Feb,Lucky,Total\nAl,5,9,7,14\nBo,3,4,1,7": "Jan: Al 5p, Bo 3p | Feb: Al 9p, Bo 4p",
    "Name,Jan Pos,Jan Pts,Feb Pos,Feb Pts\nAl,1,9,,\nBo,2,4,1,8": PAIRED,
    ",Jan,,Feb,\nName,Pos,Pts,Pos,Pts\nAl,1,9,,\nBo,2,4,1,8": PAIRED,
    "Name,Jan,,Feb,\n,Pos,Pts,Pos,Pts\nAl,1,9,,\nBo,2,4,1,8": PAIRED,
    "Date,Al,Bo\n2036-03-07,1,2\n2036-04-04,,1": (
        "7 March 2036@2036-03-07: Al 1, Bo 2 | 4 April 2036@2036-04-04: Bo 1"
    ),
    "Game,Al,Bo,Winner\nA,90,75,Al\nB,60,80,Bo\nTotal,150,155,": (
        "A: Al 90p, Bo 75p | B: Al 60p, Bo 80p"
    ),
}
GAMES = {
    "Date,Winner,Runner-up\n2036-03-07,Al,Bo\n2036-04-04,Bo,Al": TWO_NIGHTS,
    "Date,1st,2nd,3rd\n2036-03-07,Al,Bo,\n2036-04-04,Bo,Al,-": TWO_NIGHTS,
    "Date,Gold,Silver\n2036-03-07,Al,Bo\n2036-04-04,Bo,Al": TWO_NIGHTS,
    "Date,Winner,Loser\n2036-03-07,Al,Bo\n2036-04-04,Bo,Al": TWO_NIGHTS,
    'Date,Result\n2036-03-07,"Al, Bo"\n2036-04-04,Bo > Al': TWO_NIGHTS,
    "Date,Finishing order\n2036-03-07,1. Al 2. Bo\n2036-04-04,Bo; Al": TWO_NIGHTS,
    "Game #,Who came second?,Who won?\n7,Bo,Al": "Game 7: Bo 2, Al 1",
    "Game,Player 1,Player 2,Winner\nA,Al,Bo,Bo\nB,Cy,BYE,Cy\nC,Al,Cy,": "A: Al 2, Bo 1 | B: Cy bye",
    "Game,Winner,Loser\nA,Al,Bo\nB,Cy,Bye\nC,Cancelled,": "A: Al 1, Bo 2 | B: Cy bye",
    "Game,Winner,Second,Third\nA,Al (DQ),Bo (7),none": "A: Al 1 dq, Bo 2 7p",
    "Game,Winner,Second,Also ran\nA,Al,Bo,Cy": "A: Al 1, Bo 2, Cy",
    'Game,Order\nA,"Al, Bo and Cy"': "A: Al 1, Bo 2, Cy 3",
    "Player 1,Player 2,Winner\nAl,Bo,Draw\nAl,Cy,Cy": "night: Al 1, Bo 1 | night (2): Al 2, Cy 1",
    "Name,First place,Second place\nGala,Al,Bo": "Gala: Al 1, Bo 2",
    "Game,2nd,1st,DNF\nA,Bo,Al,Cy": "A: Bo 2, Al 1, Cy dnf",
    "Game,Winner,Second\nA,Al & Bo,Cy\nB,Al,Bo": "A: Al 1, Bo 1, Cy 2 | B: Al 1, Bo 2",
    "Game,Order\nA,Al > Bo = Cy > Di": "A: Al 1, Bo 2, Cy 2, Di 4",
    'Game,Players\nA,"Al (3), Bo (9)"': "A: Al 3p, Bo 9p",
    'Game,Players,Winner\nA,"Al, Bo, Cy",Bo': "A: Bo 1, Al, Cy",
    "Game,Winner,Winning score,Second\nA,Al,9,Bo": "A: Al 1, Bo 2",
    "Game,Winner,Score,Loser,Score\nA,Al,9,Bo,4": "A: Al 1 9p, Bo 2 4p",
    "Game,Player,Score,Player 2,Score 2\nA,Al,3,Bo,9": "A: Al 3p, Bo 9p",
    "Game,P1,P2,P3,P1 Score,P2 Score,P3 Score\nA,Al,Bo,,3,9,": "A: Al 3p, Bo 9p",
    "Match,Home,Home score,Away score,Away\nA,Al,3,9,Bo": "A: Al 3p, Bo 9p",
    "Match,White,Black,Result\nA,Al,Bo,½-½\nB,Al,Bo,0-1": "A: Al 0.5p, Bo 0.5p | B: Al 0p, Bo 1p",
    "Game,Player A,Player B,Winner\nA,Al,Bo,Bo\nB,Al,Bo,Draw\nC,Al,Bo,Player A": (
        "A: Al 2, Bo 1 | B: Al 1, Bo 1 | C: Al 1, Bo 2"
    ),
    "Round,Player,Opponent,Result\n1,Al,Bo,W\n1,Bo,Al,L\n2,Al,Cy,L": (
        "1/Round 1: Al 1, Bo 2 | 2/Round 2: Al 2, Cy 1"
    ),
    "Date,Game,Winner,Second\n2036-03-07,Car Wars,Al,Bo\n,Car Wars,Bo,Al": (
        "Car Wars@2036-03-07: Al 1, Bo 2 | Car Wars (2)@2036-03-07: Bo 1, Al 2"
    ),
}
REPORTS = {
    "1st - Al\n2nd - Bo": ONE,
    "1. Al\n2) Bo": ONE,
    "Al - 1st\nBo - 2nd": ONE,
    "1st - Al\n2nd - Bo\n2 cars were wrecked.\nStandings\n1st - Bo (9 pts)\n2nd - Al (4 pts)": ONE,
    "1st - Al\nJoint 2nd - Bo\nTied 2nd - Cy\nLast - Di": "night: Al 1, Bo 2, Cy 2, Di 4",
    "Gala\n3rd - Cy\n2nd - Bo\n1st - Al": "night: Cy 3, Bo 2, Al 1",
    "1,Al\n2,Bo": ONE,
    "1\tAl\n2\tBo": ONE,
    "Hi all, what a night!\n\n* **Winner:** Al (Hotshot)\n* Second place: Bo, in a Stinger": ONE,
    "1st – Al Quill - 12 pts\n2nd – Bo Varga - 4.5 pts": "night: Al Quill 1 12p, Bo Varga 2 4.5p",
    "1st - Al\nT2 - Bo\nT2 - Cy\nDNF: Di, Ed": "night: Al 1, Bo 2, Cy 2, Di dnf, Ed dnf",
    "Heat A\n1st: Al\n2nd: Bo\n\nFinal\n7 March 2036\nResults:\n1st: Bo\n2nd: Al": (
        "Heat A: Al 1, Bo 2 | Final@2036-03-07: Bo 1, Al 2"
    ),
}
SHEETS = ENTRANTS | WIDE | GAMES | REPORTS


@pytest.mark.parametrize("text", SHEETS, ids=lambda text: ascii(text[:50]))
def test_a_sheet_is_read_as_it_stands(text):
    assert said(text) == SHEETS[text]


def test_pasted_results_take_their_title_for_a_name():
    report = "Amateur Night, 7 March 2036\nArena: Old Quarry\n1st - Al\n2nd - Bo"
    assert said(report, "") == "Amateur Night@2036-03-07: Al 1, Bo 2"
    assert [duel.unnamed for duel in read("1st - Al\n2nd - Bo", "").duels] == [True]


def test_a_date_in_the_files_name_dates_its_one_duel():
    assert said("Name,Pos\nAl,1", "gala_2036-03-07.csv") == "gala 2036-03-07@2036-03-07: Al 1"


def test_what_clubs_report_is_kept():
    line = (
        read("Duel,Name,Car,Gate,Club,M kills,F kills\nA,Al,Hotshot,3,NOVA,2,1").duels[0].lines[0]
    )
    assert (line.vehicle, line.gate, line.club) == ("Hotshot", "3", "NOVA")
    assert (line.mobility_kills, line.firepower_kills) == (2, 1)


@pytest.mark.parametrize(
    ("rows", "best", "low_scores_lead"),
    [
        ("1,Al,9,(2),8,19,17\n2,Bo,(1),5,4,10,9", 2, False),
        ("1,Al,9,2,8,19,17\n2,Bo,1,5,4,10,9", 2, False),
        ("1,Al,1.0,(4.0 DNC),1.0,6,2\n2,Bo,(3.0),1.0,2.0,6,3", 2, True),
        ("1,Al,1,-4,1,6,2\n2,Bo,-3,1,2,6,3", 2, True),
        ("1,Al,1,1,1,3,3\n2,Bo,2,2,2,6,6", None, True),
    ],
)
def test_a_wide_sheet_shows_which_results_count(rows, best, low_scores_lead):
    sheet = read(f"Rank,Helm,R1,R2,R3,Total,Nett\n{rows}")
    assert (sheet.own_table.best, sheet.own_table.low_scores_lead) == (best, low_scores_lead)
    assert [line.points > 0 for duel in sheet.duels for line in duel.lines] == [True] * 6


MARCH, APRIL = "Pos,Name\n1,Al\n2,Bo", "Pos,Name\n1,Bo\n2,Al"


@pytest.mark.parametrize(
    ("tabs", "duels"),
    [
        ({"March": MARCH, "April": APRIL}, "March: Al 1, Bo 2 | April: Bo 1, Al 2"),
        (
            {"March": "Duel,Name\nHeat,Al", "April": "Duel,Name\nHeat,Bo"},
            "March/Heat: Al | April/Heat: Bo",
        ),
        (
            {"Standings": "Pos,Name,Points\n1,Al,9", "March": MARCH, "April": APRIL},
            "March: Al 1, Bo 2 | April: Bo 1, Al 2",
        ),
        (
            {"2036": "Name,Pts\nAl,6", "Jan": "Name,Pts\nAl,5", "Feb": "Name,Pts\nAl,1"},
            "Jan: Al 5p | Feb: Al 1p",
        ),
        (
            {"Notes": "Pay Ed", "Who": "Name,Phone\nAl,555", "All": "Duel,Name,Pos\nA,Al,1"},
            "A: Al 1",
        ),
    ],
)
def test_each_tab_of_results_is_read_and_no_summary_is(tabs, duels):
    assert said(workbook(tabs)) == duels


def test_a_merged_title_is_no_header_and_a_merged_caption_is_no_entrant():
    def merge(sheet):
        for row in (1, 5):
            sheet.merge_cells(f"A{row}:B{row}")

    data = workbook({"Sheet1": f"Heat A\n{MARCH}\nHeat B\n1,Cy\n2,Di"}, merge)
    assert said(data) == "Heat A: Al 1, Bo 2 | Heat B: Cy 1, Di 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Pos,Name,Pos\nAl,1,Cy,1\nBo,2,Di,2", "tables side by side"),
        ("Game,Player 1,Player 2,Winner\nA,Al,Bo,Cy", "Row 2, column Winner: “Cy” is not one of"),
        ("Game,Winner,Second\nA,Al,Al", "Row 2, column Winner: .* twice"),
        ("Name,R1,R2\nAl,1,1\nBo,2,2\nCy,3,oops", "Row 4, column R2: “oops” is not a place"),
        ("Al\nBo\nCy", "names, but no places"),
        ("Game,P1,P2,Score\nA,Al,Bo,2036-03-01", "Row 2, column Score: .* not a number"),
        ("Game,Order\nA," + ">".join(f"N{n}" for n in range(9_000)), "limit is 40"),
        ("Pos,Points\n1,9\n2,4", "none seems to hold names"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_refusal_names_the_files_own_row_and_column(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)


def test_the_limit_on_rows_holds_for_the_results_of_a_wide_sheet(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_ROWS", 3)
    with pytest.raises(Refused, match="limit of 3 results"):
        read("Name,R1,R2\nAl,1,2\nBo,2,1")


WORDS = [
    "",
    "Name",
    "Winner",
    "2nd",
    "R1",
    "Total",
    "Pos",
    "Pts",
    "Date",
    "Heat",
    "Player 2",
    "Kills",
]
WORDS += ["Al", "Bo", "Al > Bo", "Al (3)", "1", "2", "(4)", "0", "DNF", "Bye", "#REF!", "3-1"]
WORDS += ["2036-03-07", "1st - Al", "Opponent", "Surname", "Players", "Round"]


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=4, max_size=4), min_size=1, max_size=4))
def test_any_jumble_of_headings_and_cells_is_read_asked_about_or_refused(rows):
    with suppress(Refused):
        sheet = read("\n".join(map(",".join, rows)))
        assert all(duel.name and duel.lines for duel in sheet.duels)
