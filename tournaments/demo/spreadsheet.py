"""A season that the club kept in a wide spreadsheet, with one name misspelt."""

from eventlog.operations import OPERATOR
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.questions import Interview, Options
from tournaments.imports.sheets.results import read_results

_SHEET = """\
Winter Ladder
Rank,Racer,Car,9 Nov 2035,23 Nov 2035,7 Dec 2035,21 Dec 2035,Total,Nett
1,Zofia Kruk,Hotshot,10,(4),10,6,30,26
2,Tex Haloran,Stinger,6,10,(2),6,24,22
3,Deacon Flint,Killer Kart,4,6,(4),10,24,20
4,Lulu Tailgate,Mini Sherman,2,,6,2,10,10
"""


def spreadsheet(club: str) -> None:
    interview = Interview(Options(answers={"name:Tex Haloran": "Tex Halloran"}))
    sheet = read_results(_SHEET.encode(), interview)
    import_results(OPERATOR, DestinationNames(club, "Winter Ladder 2035"), sheet)
