"""An operator's likely slips end in a plain message, and change nothing."""

import runpy
import sqlite3
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.management.commands import serve
from eventlog.backups import making
from eventlog.management.base import migrate_if_needed
from eventlog.running import marked_as_running
from tests import support

pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("DUELMASTER_OPEN_CLUBS", "ture"),
        ("DUELMASTER_ANONYMOUS_RATE", "300/month"),
        ("DUELMASTER_LAN_URL", "192.168.1.20:8000"),
        ("DUELMASTER_URL", "https://duels.example.org?from=mail"),
        ("DUELMASTER_HOSTS", "https://duels.example.org"),
        ("DUELMASTER_HOSTS", "garage:8000"),
        ("DUELMASTER_WORKER_GRACE", "-1"),
        ("REDIS_URL", "localhost:6379"),
    ],
)
def test_a_mistyped_setting_is_refused(monkeypatch, name, typed):
    monkeypatch.setenv(name, typed)
    with pytest.raises(ImproperlyConfigured, match=name):
        runpy.run_module("config.settings")


@pytest.mark.parametrize(
    ("setting", "typed", "meant"),
    [
        ("OPEN_SIGN_UP", "", True),
        ("OPEN_SIGN_UP", "No", False),
        ("OPEN_CLUBS", "True ", True),
        ("LAN_URL", "http://192.168.1.20:8000/", "http://192.168.1.20:8000"),
    ],
)
def test_a_setting_with_one_reading_is_read(monkeypatch, setting, typed, meant):
    monkeypatch.setenv(f"DUELMASTER_{setting}", typed)
    assert runpy.run_module("config.settings")[setting] == meant


def test_hosts_may_have_spaces_between_them(monkeypatch):
    monkeypatch.setenv("DUELMASTER_HOSTS", "garage, duels.example.org")
    assert runpy.run_module("config.settings")["ALLOWED_HOSTS"][-2:] == [
        "garage",
        "duels.example.org",
    ]


def test_a_backup_is_restored_only_once_the_site_has_stopped(new_site, tmp_path):
    old, new = new_site(), new_site()
    old.run("verify")
    token = old.token()
    old.run("backup", file := tmp_path / "site.zip")
    new.serve()
    assert "is running. Stop it" in new.run("restore", file, check=False).stderr
    new.web.kill()
    new.web.wait()
    new.run("restore", file)
    new.serve()
    assert new.api("me/", token=token)["username"] == "boss"


def test_a_running_site_is_not_upgraded(db):
    support.account("zoe")
    with marked_as_running(), pytest.raises(CommandError, match="is running"):
        making.before_upgrade(plan=["A migration"], apps=None)


def test_an_earlier_release_leaves_an_upgraded_site_alone(db):
    MigrationRecorder(connection).record_applied("tournaments", "9999_later")
    with pytest.raises(CommandError, match="A later release"):
        migrate_if_needed()


def test_the_demo_keeps_out_of_a_site_that_has_only_its_administrator(db):
    support.account("zoe")
    serve.Command()._demo()
    assert support.position() == 0


@pytest.mark.parametrize("kept", [0, 100])
def test_a_damaged_database_file_is_named(new_site, kept):
    site = new_site(DATABASE_URL="")
    site.home.mkdir()
    with closing(sqlite3.connect(file := site.home / "db.sqlite3")) as database:
        database.execute("CREATE TABLE django_migrations (id)")
    file.write_bytes(spoilt := file.read_bytes()[:kept].ljust(file.stat().st_size, b"x"))
    said = site.run("verify", check=False).stderr
    assert ("db.sqlite3 is damaged" in said, "Traceback" in said) == (True, False)
    assert file.read_bytes() == spoilt
