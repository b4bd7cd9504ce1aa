"""Who can still win, as the table's page and the API tell it."""

from decimal import Decimal

import pytest

from eventlog import summaries
from eventlog.operations import OPERATOR
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests.website.test_api import V1
from tournaments.championships.closing import close_championship
from tournaments.championships.operations import create_championship
from tournaments.duels.operations import record_duel

PAGE = "/championships/league/"


@pytest.fixture
def league(club):
    rule = TableRule((Decimal(5), Decimal(3), Decimal(1)), rounds=4)
    return create_championship(OPERATOR, club=club.id, name="League", rule=rule)


@pytest.fixture
def play(club, league):
    def record(round, *names):
        lines = [SheetLine(name, place, kills=round) for place, name in enumerate(names, 1)]
        heading = Heading(f"Duel {round}", str(round))
        record_duel(OPERATOR, club=club.id, championship=league, heading=heading, lines=lines)
        summaries.catch_up()

    return record


def test_the_race_is_followed_to_the_title(client, league, play):
    play(1, "Ada", "Bo", "Cy")
    play(2, "Ada", "Bo", "Cy")
    assert "Ada needs more than 16 points" in client.get(PAGE).text
    rows = client.get(f"{V1}/championships/league/standings/").json()["results"]
    assert [row["prospect"] for row in rows[:2]] == [
        {"verdict": "can-win", "rounds_left": 2, "best_total": "20", "to_beat": "16"},
        {"verdict": "can-win", "rounds_left": 2, "best_total": "16", "to_beat": None},
    ]

    play(3, "Ada", "Cy", "Bo")
    assert "Ada has clinched the title" in client.get(PAGE).text
    assert "title race" not in client.get(f"{PAGE}?after_round=2").text

    close_championship(OPERATOR, championship=league)
    summaries.catch_up()
    assert "title race" not in client.get(PAGE).text
