"""A made-up league for `serve --demo`, entered through the real operations."""

import random

from django.db import transaction

from tournaments.demo.arena import amateur_night
from tournaments.demo.characters import campaign
from tournaments.demo.circuit import great_lakes, late_report
from tournaments.demo.garages import garages
from tournaments.demo.heats import convention_day
from tournaments.demo.league import convention, league
from tournaments.demo.live import club_night
from tournaments.demo.low_points import low_points
from tournaments.demo.rodeo import rodeo
from tournaments.demo.second_thoughts import second_thoughts
from tournaments.demo.slips import slips
from tournaments.demo.sponsors import sponsors
from tournaments.demo.spreadsheet import spreadsheet
from tournaments.demo.strangers import strangers
from tournaments.demo.waiting import waiting


@transaction.atomic
def fill_demo() -> None:
    dice = random.Random(2036)
    club = league(dice)
    convention(dice)
    club_night(dice, club)
    convention_day(dice, club)
    great_lakes(dice, club)
    late_report()
    amateur_night(random.Random(7), club)
    campaign(club)
    sponsors(club)
    garages()
    rodeo(club)
    low_points()
    spreadsheet(club)
    strangers()
    waiting(club)
    slips()
    second_thoughts(club)
