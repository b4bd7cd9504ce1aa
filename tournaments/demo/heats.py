"""A convention day that has reached its final, and next year's, which is taking sign-ups."""

import random
from datetime import datetime
from decimal import Decimal

from msgspec.structs import replace

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from eventlog.operations import OPERATOR
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.championship.programmes.proceedings import CarCheck
from rules_engine.championship.programmes.programme import Phase, PlannedRound, Programme, Setting
from rules_engine.championship.running.flow import Flow
from rules_engine.duel.stream import Heading
from rules_engine.duel.variants.ruleset import preset
from tournaments.championships.entries.operations import (
    EntryChange,
    change_entries,
    enter_duellists,
)
from tournaments.championships.operations import create_championship
from tournaments.championships.programmes import operations
from tournaments.demo.league import Driver, fight
from tournaments.duels.operations import record_duel
from tournaments.results.standings.loading import played_so_far

_WALK_INS = ("Brass Tacks", "Juno Sparks", "Ollie Oilslick", "Vera Cruz", "Skid Marx", "Hex")
_DAY = datetime(2036, 9, 13, 10)
_PROGRAMME = Programme(
    venue="Lucas County Fairgrounds, Hall B",
    time_zone="America/New_York",
    cap=18,
    prizes=Prizes(purse=(Decimal(20_000), Decimal(5_000)), duel_purse=(Decimal(7_500),)),
    setting=Setting(
        _DAY,
        "15",
        "The Grain Elevator",
        house_rules="No dropped weapons at a gate.",
        ruleset=preset("swat"),
    ),
    stages=(
        PlannedRound("Heats", 5, advance=2, wild_cards=2, re_entry=True),
        PlannedRound("Semi-finals", 5, Method.SEEDED, 3, setting=Setting(_DAY.replace(hour=14))),
        PlannedRound(
            "Final", final=True, setting=Setting(_DAY.replace(hour=18), "25", "The Quarry")
        ),
    ),
)


def convention_day(dice: random.Random, club: str) -> None:
    regulars = Club.objects.get(id=club).duellists.values_list("name", flat=True)
    names = [*regulars[:12], *_WALK_INS]
    cup = create_championship(OPERATOR, club=club, name="Glass City Open", programme=_PROGRAMME)
    enter_duellists(OPERATOR, championship=cup, names=names, checked_in=True)
    entered = played_so_far(cup).championship.proceedings.placed()
    for car, those in ((CarCheck.PASSED, entered[:12]), (CarCheck.STOCK, entered[12:])):
        change_entries(OPERATOR, championship=cup, duellists=those, change=EntryChange(car=car))
    for number, stage in enumerate(_PROGRAMME.stages, 1):
        _break_ties(cup, number)
        operations.draw_round(OPERATOR, championship=cup, number=number, seed=2036)
        operations.take_step(OPERATOR, championship=cup, number=number, step="publish")
        if not stage.final:
            _play(dice, club, cup, number)
    winter = replace(_PROGRAMME.undated(), cap=12, setting=Setting(datetime(2037, 1, 17, 11), "10"))
    later = create_championship(
        OPERATOR, club=club, name="Black Ice Classic", programme=winter, phase=Phase.OPEN
    )
    enter_duellists(OPERATOR, championship=later, names=names[::2])


def _play(dice: random.Random, club: str, cup: str, number: int) -> None:
    card = Flow(played_so_far(cup)).card(number)
    for heat in card.heats:
        field = [Driver(one.name, 0.35) for one in Duellist.objects.filter(id__in=heat.seats)]
        lines = [
            replace(line, points=Decimal(len(field) - behind + 2 * (line.kills or 0)), place=None)
            for behind, line in enumerate(fight(dice, field), 1)
        ]
        heading = Heading(heat.name, card.stage.name, _DAY.date())
        record_duel(OPERATOR, club=club, championship=cup, heading=heading, lines=lines)


def _break_ties(cup: str, number: int) -> None:
    while (cut := (flow := Flow(played_so_far(cup))).cut(flow.card(number))) and cut.ties:
        ahead, reason = cut.ties[0].among[: cut.ties[0].places], "Least damage to the car."
        operations.break_tie(OPERATOR, championship=cup, number=number, ahead=ahead, reason=reason)
