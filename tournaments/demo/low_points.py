"""A club whose lowest total wins, and for which stopping a car is as good as killing it."""

from datetime import date
from decimal import Decimal

from duellists.clubs.operations import describe_club, found_club
from eventlog.operations import OPERATOR
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.sheets import SheetLine, Status
from rules_engine.duel.stream import Heading
from tournaments.championships.operations import create_championship
from tournaments.duels.operations import record_duel

# Each duellist's car, and the club that they give on the sheet.
_ENTRIES = {
    "Alkali Annie": ("Killer Kart", "Salt Flat Sliders"),
    "Brine Kowalski": ("Stinger", "Salt Flat Sliders"),
    "Mirage Tanaka": ("Joseph Special", "Wendover Wheelmen"),
    "Sunburn Sam": ("Mini Sherman", "Wendover Wheelmen"),
}
_ANNIE, _BRINE, _MIRAGE, _SAM = _ENTRIES
# Finishing orders. Whoever is missing had the bye.
_ROUNDS = {
    "1st Round": (_ANNIE, _MIRAGE, _BRINE),
    "2nd Round": (_SAM, _ANNIE, _MIRAGE),
    "3rd Round": (_ANNIE, _BRINE, _SAM),
    "4th Round": (_BRINE, _MIRAGE, _SAM),
}


def low_points() -> None:
    club = found_club(OPERATOR, name="Salt Flat Sliders", town="Wendover, Utah")
    describe_club(OPERATOR, club=club, counts_mobility_kills=True)
    breaks = ("head-to-head", "kills", "head-to-head")
    series = create_championship(
        OPERATOR,
        club=club,
        name="Low Point Series",
        rule=TableRule(lowest_wins=True, best=3, bye=Decimal(2), tiebreaks=breaks),
        about="Your place is your score, and your worst round is dropped.",
    )
    for week, (round, order) in enumerate(_ROUNDS.items()):
        lines = [_line(name, place, week) for place, name in enumerate(order, 1)]
        lines += [SheetLine(name, status=Status.BYE) for name in _ENTRIES if name not in order]
        heading = Heading(f"Salt Sprint {week + 1}", round, date(2036, 5, 3 + 7 * week))
        record_duel(OPERATOR, club=club, championship=series, heading=heading, lines=lines)


def _line(name: str, place: int, week: int) -> SheetLine:
    vehicle, club = _ENTRIES[name]
    kills = 1 if place == 1 else 0
    return SheetLine(
        name,
        place,
        vehicle=vehicle,
        gate=str(1 + (place + week) % 3),
        club=club,
        kills=kills,
        combatants_killed=kills,
        mobility_kills=1 if place == 1 + week % 2 else 0,
        firepower_kills=0,
    )
