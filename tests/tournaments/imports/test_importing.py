import io

import openpyxl
import pytest

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from duellists.roster.operations import register_duellist, rename_duellist
from eventlog.operations import OPERATOR
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.duel.stream import Heading
from tests import support
from tests.support import SEASON, SEASON_TABLE, load, run_import, table
from tournaments.duels.operations import correct_duel
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.results import read_results
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.rulings.operations import disqualify_from_duel


def test_an_import_makes_the_club_championship_and_duellists_that_it_lacks(db):
    assert table(load(SEASON, rule=support.RULE)) == SEASON_TABLE
    assert [duellist.slug for duellist in Club.objects.get().duellists.all()] == ["ada", "bo", "cy"]


def test_the_same_file_again_adds_nothing(season):
    before = support.position()
    preview = run_import(
        SEASON.replace("Ada", " ADA").replace("Opener", "opener"), "SPRING"
    ).preview
    assert (preview.unchanged_duels, support.position()) == (2, before)


def test_the_same_file_adds_nothing_after_a_duellist_and_a_duel_were_renamed(season):
    rename_duellist(OPERATOR, duellist=support.duellist("Ada").id, name="Adelaide")
    duel = support.duel("Opener")
    lines = read_results(SEASON.encode()).duels[0].lines
    correct_duel(OPERATOR, duel=duel.id, heading=Heading("Gala", "1", duel.played_on), lines=lines)
    before = support.position()
    run_import(SEASON)
    assert support.position() == before


def test_a_changed_file_becomes_corrections_and_removes_no_absent_duel(season):
    preview = run_import(
        "round,duel,duellist,team,place,shots,hits,kills,died\n"
        "2,Closer,Ada,Reds,1,9,4,1,\n2,Closer,Bo,Blues,2,6,3,1,\n2,Closer,Di,,3,,,,"
    ).preview
    assert [(c.duel, c.changes) for c in preview.corrections] == [
        (
            "Closer",
            [
                "Ada: place from 3 to 1",
                "Bo: place from 1 to 2",
                "Di: added",
                "Cy: taken off the sheet",
            ],
        )
    ]
    assert table(season) == [(1, "Ada", "10"), (2, "Bo", "6"), (3, "Cy", "1"), (3, "Di", "1")]
    assert str(support.duel("Closer").played_on) == "2036-04-05"


def test_importing_again_never_undoes_a_ruling(season):
    ada, opener = support.duellist("Ada"), support.duel("Opener")
    disqualify_from_duel(OPERATOR, duel=opener.id, duellist=ada.id, reason="Over budget")
    ruled = table(season)
    assert ruled != SEASON_TABLE
    assert table(load(SEASON)) == table(load(SEASON.replace("1,10,5", "1,11,5"))) == ruled
    with pytest.raises(Refused, match=r"Row 2.*ruling 1"):
        run_import(SEASON.replace("Opener,Ada", "Opener,Ida"))


def test_one_bad_row_stores_nothing(db):
    with pytest.raises(Refused, match="Row 8"):
        run_import(SEASON + f"3,,Last,{'x' * 101},,1,,,,")
    assert support.position() == 0


def test_names_match_in_the_host_club_and_never_across_clubs(season):
    load("duel,duellist\nA,ada", "Autumn")
    assert Duellist.objects.count() == 3
    load("duel,duellist\nA,Ada\nA,Bo [bo]", "Away", club="Iron City")
    assert [(d.slug, d.club.name, d.results.count()) for d in Duellist.objects.all()[:3]] == [
        ("ada", "Tin Town", 3),
        ("ada-2", "Iron City", 1),
        ("bo", "Tin Town", 3),
    ]


def test_namesakes_are_never_guessed_between(season):
    register_duellist(OPERATOR, club=season.club_id, name="Ada", namesake=True)
    assert run_import(SEASON).preview.unchanged_duels == 2
    with pytest.raises(
        Refused, match=r"Row 2, column duellist: .*“Ada \[ada\]” or “Ada \[ada-2\]”"
    ):
        run_import("duel,duellist\nA,Ada", "Autumn")
    with pytest.raises(Refused, match="twice"):
        run_import("duel,duellist\nA,Bo\nA,Bo [bo]")


def test_a_near_miss_is_pointed_out(season):
    notes = run_import("duel,duellist,place\nA,Äda,1").preview.notes
    assert notes == ["“Äda” is taken to be new, but looks like Ada."]


def test_the_entrant_limit_counts_those_already_in(season, monkeypatch):
    monkeypatch.setattr(limits, "CHAMPIONSHIP_ENTRANTS", 3)
    with pytest.raises(Refused, match="4 entrants"):
        run_import("duel,duellist\nA,Di")
    assert run_import(SEASON.replace("Cy", "Di")).preview.corrected_duels == 2


def test_a_write_between_planning_and_saving_makes_a_new_plan(club):
    def interfere(stage, done, total):
        if (stage, done) == ("Saving", 0):
            register_duellist(OPERATOR, club=club.id, name="Ada")

    sheet = read_results(SEASON.encode())
    plan = import_results(OPERATOR, DestinationNames(club.id, "Spring"), sheet, progress=interfere)
    assert (plan.preview.new_duellists, Duellist.objects.count()) == (["Bo", "Cy"], 3)


AWKWARD = """\
round,date,duel,kind,duellist,team,place,status,points,shots,hits,kills,combatants_killed,died
Final,2036-03-01,=1+1,foot,=SUM(A1),@home,1,,-1.125,4,2,1,n/a,yes
Final,2036-03-01,=1+1,foot,"-Bo, ""Jr""\",+1,2,dq,,,,n/a,n/a,n/a
,,007,,山田,,,dns,,,,,n/a,
,,007,,1e3,,3,dnf,1250,,,,n/a,
"""


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_exported_sheet_imports_again_unchanged(client, season, format):
    register_duellist(OPERATOR, club=season.club_id, name="Ada", namesake=True)
    load(AWKWARD + ",,007,,Ada [ada-2],,1,,,,,,n/a,")
    opener, bo = support.duel("Opener"), support.duellist("Bo")
    disqualify_from_duel(OPERATOR, duel=opener.id, duellist=bo.id, reason="Why")
    exported = client.get(f"/championships/spring/results.{format}").content
    before = support.position()
    assert (run_import(exported).preview.unchanged_duels, support.position()) == (4, before)


@pytest.mark.parametrize(
    "path",
    [
        *(f"/championships/spring/{what}" for what in ("standings", "teams", "lines", "results")),
        "/handbook",
        "/duellists/sum-a1/duels",
        "/duels/spring-final-1-1/sheet",
    ],
)
def test_users_text_stays_text_in_every_download(client, db, path):
    load(AWKWARD)
    cells = [cell for row in support.csv_rows(client.get(f"{path}.csv").content) for cell in row]
    assert {"'=SUM(A1)", "'@home"} & set(cells)
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} <= {"-1.125"}

    sheet = openpyxl.load_workbook(io.BytesIO(client.get(f"{path}.xlsx").content)).active
    written = {cell.value: cell.data_type for row in sheet.iter_rows() for cell in row}
    assert {"=SUM(A1)", "@home"} & set(written)
    assert "f" not in written.values()


def test_a_duel_is_known_by_championship_round_and_name(db):
    load("round,duel,duellist\n1,Heat,Ada\n2,Heat,Ada\nR2,HEAT,Bo")
    load("round,duel,duellist\n1,Heat,Ada", "Autumn")
    assert [duel.entrants for duel in Duel.objects.order_by("opened")] == [1, 2, 1]
    assert Championship.objects.count() == 2


def test_adding_or_dropping_a_round_column_does_not_double_a_season(db):
    without, with_round = "duel,duellist\nA,Ada\nA,Bo", "round,duel,duellist\n1,A,Bo\n1,A,Ada"
    for sheet in (without, with_round, without):
        load(sheet)
    assert Duel.objects.get().round == "1"


def test_the_same_file_leaves_a_correction_by_hand_but_an_older_file_is_a_change(season):
    duel, typo = support.duel("Opener"), SEASON.replace("1,10,5", "1,11,5")
    lines = read_results(typo.encode()).duels[0].lines
    correct_duel(OPERATOR, duel=duel.id, heading=Heading("Opener", "1"), lines=lines)
    preview = run_import(SEASON).preview
    assert (preview.unchanged_duels, "by hand" in preview.notes[-1]) == (2, True)
    assert run_import(SEASON.replace("1,10,5", "1,12,5")).preview.corrected_duels == 1
    assert run_import(SEASON).preview.corrections[0].changes == ["Ada: shots from 12 to 10"]
