"""A season that the club kept in a wide spreadsheet, and a stray import that was undone."""

from eventlog.operations import OPERATOR
from tournaments.imports.operations import Source, import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.questions import Interview, Options
from tournaments.imports.sheets.results import read_results
from tournaments.imports.undoing.operations import undo_import

_SHEET = """\
Winter Ladder
Rank,Racer,Car,9 Nov 2035,23 Nov 2035,7 Dec 2035,21 Dec 2035,Total,Nett
1,Zofia Kruk,Hotshot,10,(4),10,6,30,26
2,Tex Haloran,Stinger,6,10,(2),6,24,22
3,Deacon Flint,Killer Kart,4,6,(4),10,24,20
4,Lulu Tailgate,Mini Sherman,2,,6,2,10,10
"""
_STRAY = """\
Date,Duel,Driver,Place
4 Jan 2036,Test Night,Zofia Kruk,1
4 Jan 2036,Test Night,Crash Dummy,2
"""


def spreadsheet(club: str) -> None:
    interview = Interview(Options(answers={"name:Tex Haloran": "Tex Halloran"}))
    sheet = read_results(_SHEET.encode(), interview)
    ladder = DestinationNames(club, "Winter Ladder 2035")
    import_results(OPERATOR, ladder, sheet, source=Source("winter-ladder.csv"))
    stray = read_results(_STRAY.encode(), Interview(Options()))
    mistake = import_results(OPERATOR, ladder, stray, source=Source("test-night.csv"))
    undo_import(OPERATOR, id=mistake.recorded_as)
