import pytest
from django.core.management import CommandError

from duellists.models.roster import Duellist
from eventlog.verifying import verify
from tests import support
from tests.support import command
from tournaments.imports import jobs
from tournaments.results.models.championships import Championship

PLAYS = """\
date,duel,scale,turn,duellist,play,target,amount
2036-03-01,Final,kills,0,Ada,enter,,
2036-03-01,Final,kills,0,Bo,enter,,
2036-03-01,Final,kills,0,Zoë,enter,,
2036-03-01,Final,kills,2,Ada,shot,Bo,3
2036-03-01,Final,kills,3,Ada,hit,Bo,
2036-03-01,Final,kills,3,Ada,mobility_kill,Bo,
2036-03-01,Final,kills,5,Zoë,hit,Bo,
2036-03-01,Final,kills,5,Zoë,kill,Bo,
2036-03-01,Final,kills,5,Zoë,driver_kill,Bo,
2036-03-01,Final,kills,6,Zoë,award,,0.5
"""
AS_A_SHEET = """\
date,duel,duellist,place,points,shots,hits,kills,combatants_killed,died
2036-03-01,Final,Zoë,1,1.5,1,1,1,1,
2036-03-01,Final,Ada,2,1,4,1,0,0,
2036-03-01,Final,Bo,3,0,0,0,0,0,yes
"""
SAVED_AS = {
    "clean": PLAYS,
    "german excel": PLAYS.replace(",", ";").replace("0.5", "0,5").encode("cp1252"),
    "in words": PLAYS.replace("mobility_kill", "Mobility Kill").replace("shot", "Miss"),
    "other headings": "Log\n\n" + PLAYS.replace("duellist,play,target", "Driver,Action,Victim"),
    "heading once": PLAYS.replace("\n2036-03-01,Final,kills", "\n,,").replace(
        ",,", "2036-03-01,Final,Kills", 1
    ),
}


@pytest.fixture
def run(db, tmp_path):
    def run(data, *more, sheet="plays", name="Played"):
        (tmp_path / "sheet").write_bytes(data if isinstance(data, bytes) else data.encode())
        return command(
            f"import_{sheet}", tmp_path / "sheet", f"--championship={name}", f"--club={name}", *more
        )

    return run


def figures(name):
    handbook = support.csv_rows(command("handbook", "--format=csv"))
    return command("standings", name, "--format=csv"), [r[:-1] for r in handbook if r[-1] == name]


@pytest.mark.parametrize("how", SAVED_AS)
def test_one_duel_as_plays_and_as_a_sheet_gives_the_same_standings_and_handbook(run, how):
    run(SAVED_AS[how])
    run(AS_A_SHEET, sheet="results", name="Written")
    assert figures("Played") == figures("Written")
    assert figures("Played")[1][2] == [
        "Zoë",
        "2036",
        "1",
        "1",
        "1.000",
        "O",
        "1.000",
        "1.000",
        "1.000",
        "",
    ]
    assert verify().faults == []


def test_the_same_plays_or_their_exported_results_add_nothing_and_other_plays_are_refused(
    client, run
):
    run(PLAYS)
    before = support.position()
    assert "1 unchanged" in run(PLAYS)
    assert "1 unchanged" in run(
        client.get("/championships/played/results.csv").content, sheet="results"
    )
    for other in (
        PLAYS.replace("0.5", "1"),
        PLAYS.rpartition("2036")[0],
        PLAYS.replace("kills", "nova"),
    ):
        with pytest.raises(CommandError, match="already recorded"):
            run(other)
    assert support.position() == before


def test_every_impossible_play_is_named_and_nothing_is_stored(run):
    more = ",Final,,7,Ada,kill,Ada,\n,Final,,7,Ada,kill,Bo,\n,Final,,8,Ada,hit,Boo,\n"
    with pytest.raises(CommandError) as refusal:
        run(PLAYS + more + ",Other,nowhere,1,Ada,hit,,")
    assert [line[:40] for line in str(refusal.value).splitlines()] == [
        "Row 12, column target: Nobody gets credi",
        "Row 13, column target: That vehicle has ",
        "Row 14, column target: “Boo” has not ent",
        "Row 15, column scale: There is no scale ",
    ]
    assert support.position() == 0


def test_a_clubs_own_scale_comes_from_a_file_and_is_then_known_by_name(run, tmp_path):
    (tmp_path / "ours.toml").write_text('name = "Our Rules"\nlines = [{play = "flag", points = 4}]')
    run("duel,duellist,play\nA,Ada,flag\nA,Bo,exit", "--scale", tmp_path / "ours.toml")
    run("duel,scale,duellist,play,shared_with\nB,our rules,Ada,flag,Bo\nB,,Bo,exit,")
    assert support.table(Championship.objects.get()) == [(1, "Ada", "6"), (2, "Bo", "2")]
    assert Duellist.objects.get(name="Ada").career.listing.tha == ""


def test_a_play_sheet_is_uploaded_with_a_preview(client, club, organizer):
    client.force_login(organizer)
    url = client.post(
        "/clubs/tin-town/import/", {"championship": "Cup", "sheet": "plays", "cells": PLAYS}
    ).url
    jobs.sweep_imports()
    assert "mobility_kill" in client.get(url).text
    client.post(f"{url}confirm/")
    jobs.sweep_imports()
    assert support.table(Championship.objects.get())[0] == (1, "Zoë", "1.5")


def test_a_refused_play_sheet_is_uploaded_again_as_plays(client, club, organizer):
    client.force_login(organizer)
    sent = {"championship": "Cup", "sheet": "plays", "cells": "duel,duellist\nA,Ada"}
    url = client.post("/clubs/tin-town/import/", sent).url
    jobs.sweep_imports()
    form = client.get(client.get(url).context["again"]).context["form"]
    assert (form["championship"].value(), form["sheet"].value()) == ("Cup", "plays")


def test_a_play_sheet_given_as_results_is_turned_away(run):
    with pytest.raises(CommandError, match="sheet of plays"):
        run(PLAYS, sheet="results")


def test_a_points_column_is_not_a_count_and_a_team_needs_no_enter_row(run):
    run("duel,scale,turn,duellist,play,points,team\nA,nova,8,Ada,flag,4,Reds")
    row = Championship.objects.get().standings.get(duellist__isnull=False)
    assert (row.points, row.team) == ("19", "Reds")
