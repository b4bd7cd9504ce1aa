"""Two clubs whose duels are recorded as sheets."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from msgspec.structs import replace

from duellists.clubs.operations import found_club
from duellists.models.careers import ResultLine
from eventlog.operations import OPERATOR
from rules_engine.championship.programmes.programme import Programme, Setting
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import DuelKind, Heading
from tournaments.championships.closing import close_championship
from tournaments.championships.operations import create_championship
from tournaments.duels.moving import Place, move_duel, move_duel_back
from tournaments.duels.operations import correct_duel, record_duel
from tournaments.rulings import operations as rulings

_TEAMS = {
    "Cinder Block Racing": ("Mona Overdrive", "Tex Halloran", "Ingrid Løvaas"),
    "Gasworks Irregulars": ("Dutch Varga", "Señorita Muerte", "Big Otis Pruitt"),
    "Night Shift": ("Kenji Redline", "Calamity Okafor", "Deacon Flint"),
    "Scrapyard Saints": ("Lulu Tailgate", "Wendell Two-Turrets", "Zofia Kruk"),
}
_VISITORS = (
    "Harbor Rat",
    "Pearl Gantry",
    "Salty Dubois",
    "Iron Marguerite",
    "Finn Capstan",
    "Mako",
)
_ARENAS = ("Maumee Speedway", "Glass City Dome", "Old Quarry")
_DUELS = (
    "Grain Elevator Open",
    "Quarry Scramble",
    "Drive-In Shoot-Out",
    "Stockyard Stampede",
    "Cloverleaf Classic",
    "Midsummer Melee",
    "Rail Yard Rumble",
    "Harvest Demolition",
)


@dataclass
class Driver:
    name: str
    aim: float
    team: str = ""


def league(dice: random.Random) -> str:
    club = found_club(
        OPERATOR,
        name="Rust Belt Autoduel Association",
        town="Toledo, Ohio",
        time_zone="America/New_York",
        about="A made-up club, to show what the site does. We duel on first Saturdays.",
    )
    drivers = [Driver(n, dice.uniform(0.22, 0.5), t) for t, names in _TEAMS.items() for n in names]
    rule = TableRule(
        tuple(map(Decimal, (10, 7, 5, 3, 2, 1))), best=6, tiebreaks=("countback", "kills"), rounds=8
    )
    for year, rounds in ((2035, 8), (2036, 6)):
        about = "Division 15, and 30 every third month. Each duellist's best six results count."
        season = create_championship(
            OPERATOR,
            club=club,
            name=f"Rust Belt League {year}",
            rule=rule,
            about=about,
            programme=Programme(setting=Setting(division="15")),
        )
        for number, name in enumerate(_DUELS[:rounds], 1):
            first = date(year, number + 2, 1)
            heading = Heading(
                name,
                str(number),
                first + timedelta((5 - first.weekday()) % 7),
                division="" if number % 3 else "30",
                arena=_ARENAS[number // 2 % len(_ARENAS)],
            )
            lines = fight(dice, dice.sample(drivers, dice.randint(7, 9)))
            duel = record_duel(
                OPERATOR, club=club, championship=season, heading=heading, lines=lines
            )
            if year == 2036:
                _second_thoughts(number, duel, heading, lines)
        if year == 2035:
            close_championship(OPERATOR, championship=season)
    ambush = Heading("Ambush on Route 20", played_on=date(2036, 6, 19), kind=DuelKind.HIGHWAY)
    lines = [replace(line, team="") for line in fight(dice, drivers[:3])]
    record_duel(OPERATOR, club=club, championship=None, heading=ambush, lines=lines)
    return club


def _second_thoughts(number: int, duel: str, heading: Heading, lines: list[SheetLine]) -> None:
    """A quiet correction, a move taken back, and two disqualifications, of which one stands."""
    winner = ResultLine.objects.get(duel=duel, order=0).duellist_id
    if number == 2:
        lines[0] = replace(lines[0], shots=(lines[0].shots or 0) + 2)
        correct_duel(OPERATOR, duel=duel, heading=heading, lines=lines)
    elif number == 3:
        reason = "The car was $850 over the division's limit."
        rulings.disqualify_from_duel(OPERATOR, duel=duel, duellist=winner, reason=reason)
    elif number == 4:
        move_duel(OPERATOR, duel=duel, to=Place(None))
        move_duel_back(OPERATOR, duel=duel)
    elif number == 5:
        reason = "Fired before the starting flag."
        ruling = rulings.disqualify_from_duel(OPERATOR, duel=duel, duellist=winner, reason=reason)
        rulings.overturn(
            OPERATOR, ruling=int(ruling), reason="The turn sheet shows it had dropped."
        )


def convention(dice: random.Random) -> None:
    """A club that keeps scores and kills, but does not count shots."""
    club = found_club(OPERATOR, name="Dockside Duellists", town="Duluth, Minnesota")
    rule = TableRule(tiebreaks=("head-to-head", "wins"))
    about = "One day, stock cars. Two points a kill, and one off for losing your car."
    cup = create_championship(OPERATOR, club=club, name="Ore Dock Cup", rule=rule, about=about)
    drivers = [Driver(name, dice.uniform(0.25, 0.45)) for name in _VISITORS]
    card = (
        ("1", "Heat A", drivers[:3]),
        ("1", "Heat B", drivers[3:]),
        ("Final", "The Big One", drivers),
    )
    for label, name, field in card:
        lines = [
            replace(
                line,
                points=Decimal(2 * (line.kills or 0) - (0 if line.place == 1 else 1)),
                **dict.fromkeys(("place", "shots", "hits")),
            )
            for line in fight(dice, field)
        ]
        heading = Heading(name, label, date(2036, 7, 26), division="5", arena="Pier Nine")
        record_duel(OPERATOR, club=club, championship=cup, heading=heading, lines=lines)


def fight(dice: random.Random, field: Sequence[Driver]) -> list[SheetLine]:
    """Everyone shoots in turn until one car is left. Lines come back in finishing order."""
    running = list(field)
    tally = {driver.name: dict.fromkeys(("shots", "hits", "kills"), 0) for driver in field}
    people = dict.fromkeys(tally, 0)
    out: list[tuple[Driver, bool]] = []
    while len(running) > 1:
        firer, target = dice.sample(running, 2)
        tally[firer.name]["shots"] += 1
        if dice.random() < firer.aim:
            tally[firer.name]["hits"] += 1
            if dice.random() < 0.2:
                died = dice.random() < 0.15
                tally[firer.name]["kills"] += 1
                gunner_died = dice.random() < 0.5
                people[firer.name] += sum([died, gunner_died])
                running.remove(target)
                out.append((target, died))
    return [
        SheetLine(
            driver.name,
            place,
            team=driver.team,
            shots=tally[driver.name]["shots"],
            hits=tally[driver.name]["hits"],
            kills=tally[driver.name]["kills"],
            combatants_killed=people[driver.name],
            died=died,
        )
        for place, (driver, died) in enumerate([(running[0], False), *reversed(out)], 1)
    ]
