"""Made-up sponsors. The contract is dated in the league's game year."""

from datetime import date, timedelta
from decimal import Decimal

from duellists.models.roster import Duellist
from eventlog.operations import OPERATOR
from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.sponsors.contracts import operations as contracts
from tournaments.sponsors.operations import back, register_sponsor

_TRIPS = {30: "Toledo Auto Show", 95: "Showroom opening, Sandusky", 170: "Radio call-in, Detroit"}


def sponsors(club: str) -> None:
    shop = register_sponsor(
        OPERATOR,
        club=club,
        name="Dice & Diesel Games",
        about="The game shop that lends us its back room.",
    )
    armory = register_sponsor(
        OPERATOR,
        club=club,
        name="Maumee Armor Works",
        about="Plate, ramplates and wheelguards. Come home in one piece.",
        terms=Terms(income=Decimal(1500), months=24),
    )
    tires = register_sponsor(
        OPERATOR,
        club=club,
        name="Ironhide Tires",
        about="Solid rubber for soft landings.",
        terms=Terms(income=Decimal(800), trips=4, months=12),
    )
    star = Duellist.objects.get(name="Mona Overdrive")
    league = Championship.objects.get(name="Rust Belt League 2036")
    won = Duel.objects.filter(club=club, winner=star, championship__isnull=False)[0]
    back(OPERATOR, sponsor=shop, kind=Backed.CLUB, target=club)
    back(OPERATOR, sponsor=shop, kind=Backed.DUELLIST, target=star.id)
    back(OPERATOR, sponsor=armory, kind=Backed.CHAMPIONSHIP, target=league.id, option=True)
    back(OPERATOR, sponsor=tires, kind=Backed.DUEL, target=won.id, option=True)
    _running_contract(armory, star.id)
    _ended_contract(tires, Duellist.objects.get(name="Tex Halloran").id)


def _running_contract(sponsor: str, duellist: str) -> None:
    starts = date(2036, 1, 15)
    id = contracts.offer_contract(OPERATOR, sponsor=sponsor, duellist=duellist, starts=starts)
    contracts.answer_offer(OPERATOR, contract=id, accept=True)
    for days, where in _TRIPS.items():
        contracts.log_trip(OPERATOR, contract=id, day=starts + timedelta(days=days), where=where)
    day = starts + timedelta(days=120)
    contracts.log_purchase(
        OPERATOR, contract=id, day=day, item="Ramplate", list_price=Decimal(1350)
    )


def _ended_contract(sponsor: str, duellist: str) -> None:
    starts, last_day = date(2036, 1, 1), date(2036, 3, 31)
    id = contracts.offer_contract(OPERATOR, sponsor=sponsor, duellist=duellist, starts=starts)
    contracts.answer_offer(OPERATOR, contract=id, accept=True)
    contracts.end_contract(OPERATOR, contract=id, day=last_day, reason="Seen on a rival's tires.")
