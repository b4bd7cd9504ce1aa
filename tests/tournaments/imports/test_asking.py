"""Questions that need the record, and the three places where they are answered."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from duellists.models.roster import Duellist
from eventlog.verifying import verify
from tests import support
from tests.website.test_api import V1, signed_in
from tournaments.imports import jobs
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

TWO_NAMES = "Event,Player,Character,Place\nOne,Mona,Queen Torque,1\nOne,Dutch,Mad Axle,2"


@pytest.fixture
def run(db, tmp_path):
    def run(text, *options, rules=None):
        (tmp_path / "sheet.csv").write_text(text)
        if rules:
            (tmp_path / "rules.toml").write_text(rules)
            options = (*options, "--rules", tmp_path / "rules.toml")
        support.command("import_results", tmp_path / "sheet.csv", "--championship=Cup", *options)
        cup = Championship.objects.first()
        return cup and [(name, points) for _, name, points in support.table(cup)]

    return run


def stopped(run, *args, **options):
    before = support.position()
    with pytest.raises(CommandError) as refusal:
        run(*args, **options)
    assert support.position() == before
    return str(refusal.value)


def test_a_command_prints_the_option_for_each_answer_and_the_club_remembers_it(run):
    assert "--column Character=duellist" in stopped(run, TWO_NAMES)
    assert run(TWO_NAMES, "--column", "Character=duellist")[0] == ("Queen Torque", "2")
    next_week = TWO_NAMES.replace("One", "Two").replace("Place", "Place,Kills")
    assert run(next_week)[0] == ("Queen Torque", "4")
    assert "--column" in stopped(run, next_week, "--club=Elsewhere")
    assert run("Event,Player,Place\nThree,Ivo,1")[-1] == ("Ivo", "1")


def test_a_dry_run_remembers_nothing(run):
    run("Duel,Name\nA,Al")
    run(TWO_NAMES, "--column", "Character=duellist", "--dry-run")
    assert "--column" in stopped(run, TWO_NAMES)


def test_an_answer_about_a_wide_sheet_holds_as_it_gains_columns(run):
    assert "--answer cells=points" in stopped(run, "Name,Jan,Feb\nAl,5,1\nBo,1,4")
    run("Name,Jan,Feb\nAl,5,1\nBo,1,4", "--answer=cells=points")
    assert run("Name,Jan,Feb,Mar\nAl,5,1,1\nBo,1,4,3") == [("Bo", "8"), ("Al", "7")]


def test_a_notation_is_answered_by_its_own_flag(run):
    assert "--date-order dmy" in stopped(run, "Duel,Date,Name\nA,03/04/2036,Al")


LOW = "Race,Helm,Place,Points\nA,Al,1,1\nA,Bo,2,2\nB,Al,1,1\nB,Bo,2,2"


@pytest.mark.parametrize(("answer", "leader"), [("yes", ("Al", "2")), ("no", ("Bo", "4"))])
def test_points_that_run_against_places_ask_whether_the_lowest_wins(run, answer, leader):
    assert "lowest total" in stopped(run, LOW)
    assert run(LOW, f"--answer=lowest-wins={answer}")[0] == leader


def test_points_that_run_with_places_ask_where_the_lowest_wins(run):
    sheet = "Duel,Name,Place,Points\nA,Al,1,10\nA,Bo,2,6"
    assert "more points" in stopped(run, sheet, rules="table.lowest_wins = true")


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("Round,Date,Duel,Name\n1,2036-03-17,A,Al", "Round,Date,Duel,Name\n1,2036-03-18,A,Al"),
        ("Date,Winner,Second\n2036-03-07,Al,Bo", "Date,Winner,Second\n2036-03-07,Cy,Al"),
        ("Track,Name,Pos\nMall,Al,1\nMall,Bo,2", "Track,Name,Pos\nMall,Bo,1\nMall,Al,2"),
        ("Name,R1,R2\nAl,1,1\nBo,2,2", "Name,R1,R2\nAl,2,2\nBo,1,1"),
    ],
)
def test_a_file_that_could_be_a_correction_or_more_duels_asks(run, first, then):
    run(first)
    assert "the recorded duel" in stopped(run, then)


def test_a_dq_typed_over_a_downloads_winner_asks_too(run, client):
    run("Duel,Name,Place\nFinal,Al,1\nFinal,Bo,2")
    edited = client.get("/championships/cup/results.csv").content.decode().replace("Al,1", "Al,DQ")
    assert "Al in “Final”" in stopped(run, edited)
    run(edited, "--answer=no-winner=move-up")
    assert Duel.objects.get().winner.name == "Bo"


def test_scores_that_do_not_count_raise_no_question(run):
    sheet = LOW.replace("A,Al,1,1", "A,Al,1,")
    assert run(sheet, rules="table.places = [3, 1]") == [("Al", "6"), ("Bo", "2")]


def test_a_sailors_table_comes_out_as_its_own_nett(run):
    sheet = "Rank,Helm,R1,R2,R3,Total,Nett\n1,Al,1,(4 DNC),1,6,2\n2,Bo,(2),1,2,5,3"
    assert run(sheet, "--answer=lowest-wins=yes") == [("Al", "2"), ("Bo", "3")]
    assert run(sheet) == [("Al", "2"), ("Bo", "3")]


DROPS = "Name,Jan,Feb,Mar,Total\nAl,9,(1),9,18\nBo,8,8,(7),16"


def test_dropped_results_set_a_new_championships_rule(run):
    assert run(DROPS) == [("Al", "18"), ("Bo", "16")]


def test_a_stated_rule_changes_only_by_an_answer(run):
    assert "best 2" in stopped(run, DROPS, rules="table.best = 3")
    assert run(DROPS, "--answer=best=rule", rules="table.best = 3")[0] == ("Bo", "23")
    assert run(DROPS, "--answer=best=sheet")[0] == ("Al", "18")


def test_a_table_that_would_crown_another_leader_asks_for_the_points(run):
    sheet = "Pos,Name,R1,R2,R3,Pts\n1,Al,1,1,,20\n2,Bo,2,2,1,16\n3,Cy,3,3,2,5"
    assert "puts Al first" in stopped(run, sheet, rules="table.places = [3, 2]")
    assert run(sheet, rules="table.places = [10, 3, 1]") == [
        ("Al", "20"),
        ("Bo", "16"),
        ("Cy", "5"),
    ]


BARE_DQ = "Duel,Name,Place\nFinal,Al,DQ\nFinal,Bo,2\nFinal,Cy,3"


@pytest.mark.parametrize(("answer", "winner"), [("move-up", "Bo"), ("stay", None)])
def test_a_bare_dq_that_leaves_no_winner_asks(run, answer, winner):
    assert "Al in “Final”" in stopped(run, BARE_DQ)
    run(BARE_DQ, f"--answer=no-winner={answer}")
    run(BARE_DQ)
    assert Duel.objects.values_list("winner__name", flat=True).get() == winner


def test_a_settled_gap_is_not_asked_about_again_but_a_new_one_is(run):
    blank = "Duel,Name,Place,Points\nA,Al,1,\nA,Bo,2,7\nFinal,Al,DQ,\nFinal,Bo,2,"
    assert "Al in “A”" in stopped(run, blank)
    table = run(blank, "--answer=blank-score=meant", "--answer=no-winner=move-up")
    before = support.position()
    assert (run(blank), support.position()) == (table, before)
    assert "Cy in “B”" in stopped(run, f"{blank}\nB,Cy,1,\nB,Di,2,5")


TOTALS = "Name,Duels,Wins,Kills\nAda,10,4,7\nDi,2,1,0"


def test_totals_open_careers_and_make_no_duel_or_championship(run, season):
    assert "opening totals" in stopped(run, TOTALS)
    run(TOTALS, "--answer=totals=opening")
    before = support.position()
    run(TOTALS, "--answer=totals=opening")
    careers = {d.name: (d.career.duels, d.career.vehicle_kills) for d in Duellist.objects.all()}
    assert (careers["Ada"], careers["Di"]) == ((12, 10), (2, 0))
    assert (Championship.objects.count(), Duel.objects.count()) == (1, 2)
    assert (support.position(), verify().faults) == (before, [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Di,2,3,0", "Row 3, column Wins: .*more than"), ("[zed],2,1,0", "Row 3.*own club")],
)
def test_impossible_totals_are_refused_by_row(run, season, row, cause):
    support.load("duel,duellist\nA,Zed", "Away", club="Iron City")
    sheet = TOTALS.replace("Di,2,1,0", row)
    assert re.search(cause, stopped(run, sheet, "--answer=totals=opening", "--club=Tin Town"))


@pytest.fixture
def page(client, club, organizer):
    """Uploads a sheet. What it gives back sends the page's form, and returns the next page."""
    client.force_login(organizer)

    def upload(text):
        sent = {"championship": "Cup", "file": SimpleUploadedFile("night.csv", text.encode())}
        url = client.post("/clubs/tin-town/import/", sent).url

        def send(fields=None, to=""):
            if fields is not None:
                client.post(url + to, fields)
            jobs.sweep_imports()
            return client.get(url)

        return send

    return upload


def choose(field, words):
    return {field.name: next(value for value, label in field.field.choices if words in label)}


def test_a_page_asks_and_an_answer_can_be_changed(page):
    send = page("Name,Jan,Feb\nAl,5,5\nBo,1,1")
    shown = send()
    assert ("One question first" in shown.text, "--answer" in shown.text) == (True, False)
    shown = send(choose(shown.context["form"].waiting[0], "Points"))
    assert shown.context["job"].preview.reading.standings[0].name == "Al"
    shown = send(choose(shown.context["form"].answered[0], "Places"))
    assert shown.context["job"].preview.reading.standings[0].name == "Bo"


def test_importing_with_a_changed_chooser_previews_again_and_saves_nothing(page):
    send = page("Duel,Name,Place,Points\nA,Al,1,9\nA,Bo,2,4")
    (choosers,) = send().context["form"].choosers
    shown = send({choosers.columns[3][1].name: "ignore", "places": ""}, "confirm/")
    assert (shown.context["job"].state, Duel.objects.count()) == ("ready", 0)
    send({"places": "7, 5"})
    assert send({"places": "7, 5"}, "confirm/").context["job"].state == "done"
    assert support.table(Championship.objects.get()) == [(1, "Al", "7"), (2, "Bo", "5")]


def test_a_page_asks_about_a_name_and_a_command_only_reports_it(page, run):
    run("Duel,Name\nA,Tex Halloran", "--club=Tin Town")
    send = page("Duel,Name,Place\nB,Tex Haloran,1\nB,Bo,2")
    send(choose(send().context["form"].waiting[0], "Tex Halloran"))
    send({}, "confirm/")
    assert Duellist.objects.count() == 2
    assert ("Tex Hallorann", "1") in run("Duel,Name\nC,Tex Hallorann\nC,Cy")


def test_the_api_lists_the_questions_and_takes_the_answers(club, organizer):
    api = signed_in(organizer)
    body = {"club": "tin-town", "championship": "Cup", "cells": TWO_NAMES}
    path = f"{V1}/imports/{api.post(f'{V1}/imports/', body).json()['id']}/"
    jobs.sweep_imports()
    job = api.get(path).json()
    (question,) = job["preview"]["reading"]["questions"]
    assert (job["state"], job["preview"]["problems"][0]["message"]) == ("refused", question["text"])
    api.post(f"{path}answers/", {"answers": [f"{question['key']}={[*question['choices']][1]}"]})
    jobs.sweep_imports()
    leader = api.get(path).json()["preview"]["reading"]["standings"][0]
    assert leader == {"rank": 1, "name": "Queen Torque", "points": "2", "duels": 1}
