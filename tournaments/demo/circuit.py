"""A regional that both clubs enter, a circuit over the year, and a player's report."""

import random
from datetime import date
from decimal import Decimal

from duellists.models.roster import Duellist
from eventlog.operations import OPERATOR, Caller
from rules_engine.championship.circuits.stream import USUAL_RULE, Tier
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.championships.closing import close_championship
from tournaments.championships.operations import create_championship
from tournaments.championships.reports.operations import submit_report
from tournaments.duels.operations import record_duel
from tournaments.results.models.championships import Championship

_LEAGUE = "Rust Belt League 2036"
_CLUB_LEGS = {_LEAGUE: None, "Ore Dock Cup": None, "Main Street Night": Decimal("0.5")}
_QUALIFIERS = (
    "Mona Overdrive",
    "Kenji Redline",
    "Zofia Kruk",
    "Deacon Flint",
    "Lulu Tailgate",
    "Harbor Rat",
    "Pearl Gantry",
    "Iron Marguerite",
    "Mako",
)


def great_lakes(dice: random.Random, club: str) -> None:
    circuit = found_circuit(
        OPERATOR,
        club=club,
        name="Great Lakes Circuit 2036",
        about="Toledo against Duluth. The regional counts double, and your best two legs count.",
        rule=TableRule(places=USUAL_RULE.places, best=2, tiebreaks=("countback", "head-to-head")),
    )
    for name, weight in _CLUB_LEGS.items():
        set_leg(OPERATOR, circuit=circuit, championship=_id_of(name), weight=weight)
    set_leg(OPERATOR, circuit=circuit, championship=_regional(dice, club), tier=Tier.REGIONAL)


def late_report() -> None:
    # The player has misspelt Flint, so whoever confirms this is asked about him.
    order = ("Kenji Redline", "Lulu Tailgate", "Sparky Nowak", "Deacon Flynt")
    submit_report(
        Caller("demo-player"),
        championship=_id_of(_LEAGUE),
        heading=Heading("Rail Yard Rumble", "7", date(2036, 9, 6)),
        lines=[
            SheetLine(name, place, kills=kills, combatants_killed=kills)
            for place, (name, kills) in enumerate(zip(order, (2, 1, 0, 0), strict=True), 1)
        ],
        note="Sorry this is late: the sheet was in my glove box. Sparky is Lulu's cousin.",
    )


def _regional(dice: random.Random, club: str) -> str:
    about = "Division 30. The best of both clubs, over two duels."
    regional = create_championship(OPERATOR, club=club, name="Great Lakes Regional", about=about)
    field = [f"[{Duellist.objects.get(name=name).slug}]" for name in _QUALIFIERS]
    for number, arena in enumerate(("Lakefront Speedway", "Breakwater Bowl"), 1):
        lines = [SheetLine(who, place) for place, who in enumerate(dice.sample(field, 9), 1)]
        heading = Heading(
            arena, str(number), date(2036, 8, 22 + number), division="30", arena=arena
        )
        record_duel(OPERATOR, club=club, championship=regional, heading=heading, lines=lines)
    close_championship(OPERATOR, championship=regional)
    return regional


def _id_of(name: str) -> str:
    return Championship.objects.get(name=name).id
