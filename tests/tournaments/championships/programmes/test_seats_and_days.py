from datetime import date, timedelta

import pytest
from django.urls import reverse

from tests import support
from tests.tournaments.championships.programmes.conftest import HEATS, refusal, sheet
from tests.website.test_api import V1


def correct(cup, name, order, /, **heading):
    duel = support.duel(name)
    body = {"name": name, "round": duel.round, "sheet": sheet(order)} | heading
    return cup.api.put(f"{V1}/duels/{duel.slug}/", body)


@pytest.mark.parametrize("order", ["ABD", "ABCZ", "AB"])
def test_a_correction_lists_exactly_those_who_were_seated(cup, order):
    assert "seated in Heat A" in refusal(correct(cup, "Heat A", order))
    cup.ok(correct(cup, "Heat A", "CBA"))


def test_a_duel_is_not_corrected_into_a_heat_that_others_were_seated_in(new_cup):
    cup = new_cup("ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "ABC")
    cup.ok(cup.record("", "Friendly", "AF"))
    assert "seated in Heat B" in refusal(correct(cup, "Heat A", "ABC", name="Heat B"))
    assert "no unplayed heat" in refusal(correct(cup, "Friendly", "AF", round="Heats"))


def start(cup, round, names):
    heat = {"championship": "cup", "round": round, "scale": "kills"}
    heat["name"] = "Final" if round == "Final" else "Heat A"
    heat["entrants"] = [{"name": name} for name in names]
    return f"{V1}/live/{cup.ok(cup.api.post(f'{V1}/live/', heat))['slug']}"


def enter(cup, live, name):
    return cup.api.post(f"{live}/plays/", {"duellist": name, "play": "enter"})


def test_a_live_heat_takes_a_walk_in_but_nobody_from_another_heat(new_cup):
    cup = new_cup("ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    live = start(cup, "Heats", "ABC")
    assert "seated in Heat B" in refusal(enter(cup, live, "D"))
    assert "seated in Heat B" in refusal(cup.api.patch(f"{live}/", {"name": "Heat B"}))
    cup.ok(enter(cup, live, "Walk-in"))
    cup.ok(cup.api.post(f"{live}/close/", {}))


def test_nobody_who_was_knocked_out_enters_a_live_final(cup):
    cup.seat(2)
    assert "follows a cut" in refusal(enter(cup, start(cup, "Final", "AD"), "B"))


def test_undoing_a_withdrawal_gives_back_the_heat_and_the_gate(new_cup):
    cup = new_cup("ABCDEFG", HEATS)
    cup.seat(1, "ABC", "DEFG")
    for name in "EF":
        cup.change(name, status="withdrawn")
    cup.change("A", status="withdrawn")
    for name in "FEA":
        cup.change(name, status="entered")
    assert cup.seats(1) == ["ABC", "DEFG"]


def offered_day(client, round):
    paths = (reverse(name, args=["cup"]) for name in ("new_duel", "start_duel"))
    (day,) = {client.get(f"{path}?round={round}").context["form"]["date"].value() for path in paths}
    return day


def test_a_final_is_dated_by_the_event(new_cup, client, organizer):
    cup = new_cup("ABCDEF", HEATS, setting={"starts": "2036-07-26T10:00"})
    client.force_login(organizer)
    assert offered_day(client, 2) == date(2036, 7, 26)
    cup.ok(cup.record("Heats", "Heat A", "ABC", played_on="2036-07-27"))
    assert offered_day(client, 2) == date(2036, 7, 27)


def test_a_final_with_no_planned_day_follows_its_heats(new_cup, client, organizer):
    cup = new_cup("ABCDEF", HEATS)
    cup.ok(cup.record("Heats", "Heat A", "ABC", played_on="2020-07-27"))
    client.force_login(organizer)
    assert offered_day(client, 2) == date(2020, 7, 27)


def test_a_league_that_has_run_for_weeks_is_dated_today(new_cup, client, organizer, club):
    stages = [{"name": name} for name in "123"]
    cup = new_cup("ABC", stages, setting={"starts": "2020-01-04T19:00"})
    cup.ok(cup.record("2", "Night", "ABC", played_on="2020-01-11"))
    client.force_login(organizer)
    assert offered_day(client, 3) == club.today


@pytest.mark.parametrize(("days_ago", "offered_days_ago"), [(2, 2), (7, 0)])
def test_a_second_round_with_no_cut_is_the_weekends_or_else_a_leagues_next_night(
    new_cup, client, organizer, club, days_ago, offered_days_ago
):
    first = club.today - timedelta(days_ago)
    cup = new_cup("ABC", [{"name": "1"}, {"name": "2"}], setting={"starts": f"{first}T19:00"})
    cup.ok(cup.record("1", "Night", "ABC", played_on=str(first)))
    client.force_login(organizer)
    assert offered_day(client, 2) == club.today - timedelta(offered_days_ago)
