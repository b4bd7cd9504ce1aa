"""A date tells two duels of one name apart, however they are recorded."""

from datetime import date

import pytest

from eventlog.operations import OPERATOR
from rules_engine.core.errors import Refused
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests import support
from tests.tournaments.championships.programmes.conftest import HEATS, Cup, refusal, sheet
from tests.website.test_api import V1, signed_in
from tournaments.championships.reports.models import Report
from tournaments.championships.reports.operations import confirm_report, submit_report
from tournaments.championships.reports.queries import recorded_already
from tournaments.duels.operations import correct_duel
from tournaments.duels.scoring.operations import start_duel
from tournaments.results.models.duels import Duel

LINES = [SheetLine("Cy", 1), SheetLine("Bo", 2)]


def opener(day):
    return Heading("Opener", "1", day and date(2036, 3, day))


def days():
    return sorted(duel.played_on.day for duel in Duel.objects.filter(name="Opener"))


def test_by_the_typed_form(client, season, organizer):
    client.force_login(organizer)
    typed = {"duel": "Opener", "round": "1", "kind": "arena"}
    typed |= {"duellist_0": "Cy", "place_0": "1", "duellist_1": "Bo", "place_1": "2"}
    page = "/championships/spring/duels/new/"
    for day in ("", "2036-03-01"):
        assert "already recorded" in client.post(page, typed | {"date": day}).text
    client.post(page, typed | {"date": "2036-03-08"})
    assert days() == [1, 8]


def test_by_the_api(season, organizer):
    body = {"championship": "spring", "round": "1", "name": "Opener", "sheet": sheet(["Cy", "Bo"])}
    answers = [
        signed_in(organizer).post(f"{V1}/duels/", body | {"played_on": day}).status_code
        for day in ("2036-03-08", "2036-03-08")
    ]
    assert (answers, days()) == ([201, 400], [1, 8])


def test_by_live_scoring(season):
    start_duel(
        OPERATOR,
        club=season.club_id,
        championship=season.id,
        heading=opener(8),
        scale=shipped()["avro-town-duel"],
        switches=Switches(),
        entrants=[("Cy", ""), ("Bo", "")],
    )
    assert days() == [1, 8]


def test_by_players_reports(season):
    cy = support.caller(support.player("Cy"))
    first, second = (
        submit_report(cy, championship=season.id, heading=opener(day), lines=LINES)
        for day in (8, 15)
    )
    with pytest.raises(Refused, match="already reported"):
        submit_report(cy, championship=season.id, heading=opener(15), lines=LINES)
    confirm_report(OPERATOR, report=first)
    assert recorded_already(Report.objects.get(id=second)) is None
    confirm_report(OPERATOR, report=second)
    assert days() == [1, 8, 15]


def test_a_correction_cannot_give_a_duel_anothers_name_and_date(season):
    closer = support.duel("Closer").id
    for day in (1, None):
        with pytest.raises(Refused, match="already has a duel"):
            correct_duel(OPERATOR, duel=closer, heading=opener(day), lines=LINES)
    correct_duel(OPERATOR, duel=closer, heading=opener(8), lines=LINES)
    assert days() == [1, 8]


def test_a_drawn_heat_is_one_duel_whatever_its_date(club, organizer):
    cup = Cup(signed_in(organizer), "ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    cup.ok(cup.record("Heats", "Heat A", "ABC", played_on="2036-03-01"))
    again = cup.record("Heats", "Heat A", "ABC", played_on="2036-03-08")
    assert "already recorded" in refusal(again)
    insisting = cup.record("Heats", "Heat A", "ABC", played_on="2036-03-08", another=True)
    assert "one duel, whatever its date" in refusal(insisting)
