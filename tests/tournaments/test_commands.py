from contextlib import closing

import pytest
from django.core.management import CommandError

from duellists.models.clubs import Club
from eventlog.verifying import verify
from tests import support
from tests.processes import Site
from tests.support import command, csv_rows
from tournaments.demo import fill_demo
from tournaments.needs.registry import needs_of
from tournaments.results.models.championships import Championship
from tournaments.results.models.rulings import Ruling


@pytest.fixture
def sheet(db, tmp_path):
    (tmp_path / "spring.csv").write_text(support.SEASON)
    return tmp_path / "spring.csv"


def standings(*more):
    return [row[:4] for row in csv_rows(command("standings", "spring", "--format=csv", *more))]


def test_the_promised_commands(sheet, tmp_path):
    (tmp_path / "rule.toml").write_text("[table]\nplaces = [5, 2.5, 1]", "utf-8-sig")
    command("import_results", sheet, "--championship=Spring", "--rules", tmp_path / "rule.toml")
    assert command("disqualify", "BO", "--championship=Spring", "--reason=Rude") == "1\n"
    assert standings() == [
        ["rank", "duellist", "points", "status"],
        ["1", "Ada", "6", ""],
        ["2", "Cy", "3.5", ""],
        ["", "Bo", "7.5", "disqualified"],
    ]
    command("overturn", 1, "--reason=Misheard")
    command("disqualify", "ada", "--championship=Spring", "--duel=opener", "--reason=Early")
    assert [row[1:3] for row in standings("--after-round=1")[1:]] == [
        ["Bo", "5"],
        ["Cy", "2.5"],
        ["Ada", "0"],
    ]
    assert [row[:10] for row in csv_rows(command("handbook", "--format=csv"))[::3]] == [
        ["duellist", "yr", "duels", "wins", "wp", "clone", "sp", "tha", "cka", "ace"],
        ["Cy", "2036", "2", "0", ".000", "1", ".500", ".111", ".000", ""],
    ]


def test_a_dry_run_stores_nothing(sheet):
    printed = command("import_results", sheet, "--championship=Spring", "--dry-run")
    assert "2 new duels" in printed
    assert support.position() == 0


def test_with_no_club_named_a_sheet_goes_to_the_obvious_one(sheet):
    for name, more in (
        ("A", ["--club=Tin"]),
        ("B", []),
        ("C", ["--club=Iron"]),
        ("C", []),
        ("D", []),
    ):
        command("import_results", sheet, f"--championship={name}", *more)
    hosts = {c.name: c.club.name for c in Championship.objects.all()}
    assert hosts == {"A": "Tin", "B": "Tin", "C": "Iron", "D": "Independents"}


def test_a_terminal_table_shows_names_as_they_are(db):
    support.load("duel,duellist\nA,[bold]Ada")
    assert "[bold]Ada" in command("standings", "Spring")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["standings", "Nowhere"], "no championship called “Nowhere”"),
        (["standings", "Spring"], r"More than one championship .*spring-2"),
        (["standings", "spring-2", "--after-round=0"], "first round"),
        (["disqualify", "Zed", "--championship=spring-2", "--reason=x"], "no duellist"),
        (["disqualify", "Ada", "--championship=spring-2", "--reason= "], "reason is missing"),
        (["overturn", "7", "--reason=x"], "no ruling 7"),
        (["import_results", "missing.csv", "--championship=X"], "missing.csv: No such file"),
        (["export_log", "no/such/folder/log"], "folder that exists"),
        (["worker"], "Set REDIS_URL"),
    ],
)
def test_a_refusal_is_a_plain_message(season, arguments, cause):
    support.load(support.SEASON, club="Iron City")
    with pytest.raises(CommandError, match=cause):
        command(*arguments)


def test_a_new_database_is_private_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    with closing(Site(tmp_path, server="")) as site:
        site.run("verify")
    assert (tmp_path / "db.sqlite3").stat().st_mode & 0o777 == 0o600


def test_the_demo_is_a_sound_league(db):
    fill_demo()
    command("handbook")
    assert verify().faults == []
    assert (Club.objects.count(), Championship.objects.count()) == (4, 11)
    assert [ruling.number for ruling in Ruling.objects.all() if not ruling.in_force] == [2]
    waiting = needs_of(support.caller(support.account("boss", is_superuser=True)))
    kinds = "heat protest check-in sign-up report claim transfer offer close club"
    assert {one.kind.name for one in waiting}.issuperset(kinds.split())
