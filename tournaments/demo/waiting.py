"""More for Home. The demo's clubs have no organizers, so all of it waits for the administrator."""

from datetime import date

from duellists.claims.operations import claim_duellist
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from duellists.roster.operations import transfer_duellist
from eventlog.operations import OPERATOR, Caller
from rules_engine.championship.programmes.programme import PlannedRound, Programme
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tournaments.championships.operations import create_championship
from tournaments.duels.operations import record_duel
from tournaments.sponsors.contracts.operations import offer_contract
from tournaments.sponsors.models import Sponsor

_DAY = date(2036, 8, 9)


def waiting(club: str) -> None:
    zofia = Duellist.objects.get(name="Zofia Kruk")
    claim_duellist(Caller("demo-newcomer"), duellist=zofia.id)
    tires = Sponsor.objects.get(name="Ironhide Tires")
    offer_contract(OPERATOR, sponsor=tires.id, duellist=zofia.id)
    _transfer_to(club)
    _played_to_its_end(Club.objects.get(name="Dockside Duellists").id)


def _transfer_to(club: str) -> None:
    mako = Duellist.objects.get(name="Mako").id
    claim_duellist(Caller("demo-mover", is_administrator=True), duellist=mako)
    transfer_duellist(Caller("demo-mover"), duellist=mako, club=club, day=_DAY)


def _played_to_its_end(club: str) -> None:
    programme = Programme(stages=(PlannedRound("Final", final=True),))
    sprint = create_championship(OPERATOR, club=club, name="Lift Bridge Dash", programme=programme)
    order = ("Finn Capstan", "Salty Dubois", "Pearl Gantry")
    lines = [SheetLine(name, place) for place, name in enumerate(order, 1)]
    heading = Heading("Final", "Final", _DAY)
    record_duel(OPERATOR, club=club, championship=sprint, heading=heading, lines=lines)
