"""The league's club plays the campaign game."""

from datetime import date
from decimal import Decimal

from duellists.clubs.operations import describe_club
from duellists.models.roster import Duellist
from eventlog.operations import OPERATOR
from rules_engine.careers.characters import Death, IncidentRecorded, OpeningTotals
from tournaments.careers import characters

_BIOGRAPHY = (
    "Drove a courier van out of Toledo until a toll gang made the mistake of stopping it. "
    "Favors linked machine guns, a heavy ramplate and the inside line."
)


def campaign(club: str) -> None:
    describe_club(OPERATOR, club=club, campaign=True, clone_cost=Decimal(10_000))
    mona, tex = (Duellist.objects.get(name=n).id for n in ("Mona Overdrive", "Tex Halloran"))
    characters.describe_character(OPERATOR, duellist=mona, biography=_BIOGRAPHY, retired_on=None)
    characters.create_character(OPERATOR, duellist=mona, skills={"Driver": 0, "Gunner": 1})
    characters.raise_skill(OPERATOR, duellist=mona, skill="Gunner", day=date(2036, 2, 1))
    characters.add_line(
        OPERATOR,
        duellist=mona,
        account="prestige",
        amount=Decimal(2),
        reason="Voted the play of the night, for the bootlegger reverse.",
        day=date(2036, 8, 16),
    )
    veteran = OpeningTotals(2031, 22, Decimal(5), 2, vehicle_kills=14, prestige=Decimal(31))
    characters.open_totals(OPERATOR, duellist=tex, totals=veteran)
    ambush = IncidentRecorded(
        "Held a bridge for a convoy.", date(2036, 1, 9), 1, death=Death.HEROIC
    )
    characters.record_incident(OPERATOR, duellist=tex, incident=ambush)
