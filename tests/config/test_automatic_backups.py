import errno
import io
import os
import subprocess
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import transaction

from duellists.models.accounts import Token
from eventlog.backups import folder, making, zips
from eventlog.backups.folder import Reason
from eventlog.database import execute
from tests import support
from tests.conftest import program
from tests.processes import eventually
from tests.releases.stored import KEY
from tests.releases.test_opening import check_site, stored


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path, monkeypatch):
    settings.HOME = tmp_path
    monkeypatch.setattr(making, "_failure", None)


@pytest.fixture
def after(monkeypatch):
    """Moves the clock on, and lets the site see whether a backup is due."""
    now = [datetime(2036, 1, 1, 12, tzinfo=UTC)]
    monkeypatch.setattr("django.utils.timezone.now", lambda: now[0])

    def check(**span):
        now[0] += timedelta(**span)
        making.daily()
        return [backup.name for backup in folder.listed()]

    return check


@pytest.fixture
def administrator(db):
    return support.account("boss", is_superuser=True)


def change():
    support.account(f"player-{os.urandom(4).hex()}")


def damage_the_log():
    support.drop_triggers()
    execute("UPDATE eventlog_event SET payload = '{}' WHERE position = 2")


def fill_the_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


def test_there_is_one_for_each_day_that_something_changed(db, after):
    assert after(days=0) == []
    support.load(support.SEASON)
    assert after(minutes=10) == ["2036-01-01-121000-daily"]
    change()
    assert after(minutes=10) == ["2036-01-01-121000-daily"]
    assert after(hours=1) == after(days=3) == ["2036-01-01-132000-daily"]
    support.load(support.SEASON, championship="Autumn")
    assert after(days=1) == ["2036-01-05-132000-daily", "2036-01-01-132000-daily"]
    modes = [path.stat().st_mode & 0o777 for path in (folder.path(), folder.listed()[0].path)]
    assert modes == [0o700, 0o600]


def test_each_kind_is_bounded_and_other_files_are_left(season, after):
    after(days=0)
    (notes := folder.path() / "mine.zip").write_text("Mine")
    (folder.path() / ".draft-of-a-killed-backup").mkdir()
    for _ in range(16):
        change()
        after(days=1)
        making.on_request()
    assert [one.made_at.day for one in folder.listed(Reason.DAILY)] == list(range(17, 3, -1))
    assert [one.made_at.day for one in folder.listed(Reason.REQUESTED)] == [17, 16, 15, 14, 13]
    assert set(folder.path().iterdir()) == {notes, *(one.path for one in folder.listed())}


def test_a_backup_of_events_that_the_site_has_lost_is_never_removed(season, after):
    with transaction.atomic():
        support.load(support.SEASON, championship="Autumn")
        [fuller] = after(days=0)
        transaction.set_rollback(True)
    for _ in range(16):
        change()
        kept = after(days=1)
    assert (len(kept), kept[-1]) == (15, fuller)


@pytest.mark.parametrize("cause", ["log is damaged", "may be full"])
def test_failures_remove_nothing_and_an_administrator_is_told(
    season, organizer, administrator, after, client, cause
):
    good = after(days=0)
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():
        change()
        damage_the_log() if "damaged" in cause else fill_the_disk(patch)
        for _ in range(16):
            assert after(days=1) == good
        client.force_login(organizer)
        for page in ("/account/", "/admin/"):
            assert cause not in client.get(page).text
        client.force_login(administrator)
        for page in ("/account/", "/admin/", "/backups/", "/api/v1/backups/"):
            assert cause in client.get(page).text
        assert cause in client.post("/api/v1/backups/").json()["errors"][0]["detail"]
        assert client.post("/backups/", follow=True).text.count(cause) == 2
        transaction.set_rollback(True)
    after(days=1)
    assert making.failure() is None


def test_an_administrator_makes_and_downloads_one(season, administrator, client):
    client.force_login(administrator)
    assert "/backups/" in client.get("/account/").text
    page = client.post("/backups/", follow=True).text
    [backup] = folder.listed()
    assert f'href="/backups/{backup.name}/"' in page
    download = client.get(f"/backups/{backup.name}/")
    assert download.getvalue() == backup.path.read_bytes()
    assert "no-store" in download["Cache-Control"]
    assert client.get("/backups/secret_key/").status_code == 404


def test_and_so_does_a_script(season, administrator, client):
    secret = Token.objects.create(account=administrator, name="Cron").secret
    headers = {"Authorization": f"Bearer {secret}"}
    made = client.post("/api/v1/backups/", headers=headers).json()
    assert client.post("/api/v1/backups/", headers=headers).json() == made
    listing = client.get("/api/v1/backups/", headers=headers).json()
    assert listing == {"backups": [made], "failure": None}
    headers["Accept"] = "application/zip"
    file = client.get(f"/api/v1/backups/{made['name']}/", headers=headers).getvalue()
    assert (len(file), zips.is_earlier_backup(io.BytesIO(file))) == (made["size"], True)


def test_a_write_goes_through_in_the_middle_of_a_backup(committing, monkeypatch):
    support.load(support.SEASON)
    before, export = support.position(), zips.export_log

    def export_then_write(*args, **options):
        total = export(*args, **options)
        support.together(lambda: support.load(support.SEASON, championship="Autumn"), change)
        return total

    monkeypatch.setattr(zips, "export_log", export_then_write)
    with ZipFile(making.on_request().path) as backup:
        assert backup.read("log.jsonl").count(b"\n") - 1 == before < support.position()
        assert b"player-" not in backup.read("tables.jsonl")


def test_callers_at_the_same_moment_make_one_backup(committing, monkeypatch):
    support.load(support.SEASON)
    made, add = [], folder.add
    monkeypatch.setattr(folder, "add", lambda reason: made.append(add(reason)))
    support.together(*[making.daily] * 4)
    assert len(made) == 1


def test_beside_pages_a_large_site_is_backed_up_by_another_process(
    committing, season, tmp_path, monkeypatch
):
    monkeypatch.setenv("DUELMASTER_HOME", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    monkeypatch.setattr("eventlog.child_processes.FEWEST_EVENTS", support.position())
    monkeypatch.setattr(folder, "add", None)
    making.daily(beside_pages=True)
    assert ([one.reason for one in folder.listed()], making.failure()) == ([Reason.DAILY], None)


def test_serve_makes_the_daily_backup(new_site):
    site = new_site()
    site.run("verify")
    token = site.token()
    site.serve("--workers", "2")
    [backup] = eventually(lambda: site.api("backups/", token=token)["backups"])
    assert backup["reason"] == "daily"


class TestBeforeAnUpgrade:
    def first_release(self, new_site, database="sqlite"):
        if database == "sqlite":
            site = new_site(DATABASE_URL="", DUELMASTER_SECRET_KEY=KEY)
            site.home.mkdir()
            (site.home / "db.sqlite3").write_bytes(stored("0.1.0", "db.sqlite3"))
        else:
            site = new_site(DUELMASTER_SECRET_KEY=KEY)
            psql = [program("psql"), "--set", "ON_ERROR_STOP=1", site.env["DATABASE_URL"]]
            dump = stored("0.1.0", "postgresql.sql")
            subprocess.run(psql, input=dump, capture_output=True, check=True)
        return site

    @pytest.mark.parametrize(
        ("database", "command"),
        [
            ("sqlite", "handbook"),
            pytest.param("postgresql", "migrate", marks=pytest.mark.postgresql),
        ],
    )
    def test_the_first_command_makes_one_that_restores(self, new_site, database, command):
        site = self.first_release(new_site, database)
        said = site.run(command).stderr
        site.run("migrate")
        [backup] = (site.home / "backups").iterdir()
        assert (backup.name.endswith("-upgrade.zip"), str(backup) in said) == (True, True)
        with ZipFile(backup) as archive:
            assert archive.read("log.jsonl") == stored("0.1.0", "log.jsonl")
        copy = new_site()
        copy.run("restore", backup)
        check_site(copy, "0.1.0")

    def test_with_no_backup_there_is_no_upgrade(self, new_site):
        site = self.first_release(new_site)
        (site.home / "backups").write_text("In the way")
        assert "was not upgraded" in site.run("verify", check=False).stderr
        assert site.run("migrate", "--check", check=False).returncode == 1

    def test_a_damaged_log_is_copied_as_it_is_and_can_still_be_examined(self, new_site):
        site = self.first_release(new_site)
        site.python(f"from {__name__} import damage_the_log; damage_the_log()")
        assert "Found 1 fault" in site.run("verify", check=False).stderr
        assert [file.name[18:] for file in (site.home / "backups").iterdir()] == ["damaged.zip"]

    def test_an_upgrade_that_is_tried_again_makes_no_more(self, season, after):
        for _ in range(4):
            making.before_upgrade(plan=["A migration"], apps=apps)
            after(days=1)
        assert [backup.made_at.day for backup in folder.listed(Reason.UPGRADE)] == [1]
