"""Whoever copies db.sqlite3 from a stopped site gets all of it."""

import os
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.processes import children, eventually


def events_in_file_alone(site):
    # In another process: closing the file here would drop this one's locks on it.
    subprocess.run(["cp", site.home / "db.sqlite3", copy := site.home.parent / "copy"], check=True)
    with closing(sqlite3.connect(copy)) as database:
        return database.execute("SELECT COUNT(*) FROM eventlog_event").fetchone()[0]


@pytest.fixture
def site(new_site):
    site = new_site(migrated=True, DATABASE_URL="")
    site.run("verify")
    return site


@pytest.fixture
def onlooker(site):
    """SQLite tidies up by itself only when its last connection closes."""
    with closing(sqlite3.connect(site.home / "db.sqlite3")) as database:
        database.execute("SELECT * FROM eventlog_counter").fetchall()
        yield


def events_in(site):
    with closing(sqlite3.connect(site.home / "db.sqlite3")) as database:
        return database.execute("SELECT COUNT(*) FROM eventlog_event").fetchone()[0]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_after_serve_stops(site, stop):
    token = site.token()
    site.serve("--workers", "2")
    for number in range(3):
        site.api("clubs/", {"name": f"Club {number}"}, token)
    # A terminal tells every process of Ctrl-C, and of its closing.
    workers = children(site.web) if stop != signal.SIGTERM else []
    for process in (site.web.pid, *workers):
        os.kill(process, stop)
    site.web.wait(60)
    assert events_in_file_alone(site) == events_in(site) >= 3


def test_under_nohup_serve_outlives_its_terminal(site):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        site.serve()
    finally:
        signal.signal(signal.SIGHUP, before)
    workers = children(site.web)
    for process in (site.web.pid, *workers):
        os.kill(process, signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        site.web.wait(2)
    assert site.get("/healthz")
    assert children(site.web) == workers


def test_after_any_other_command(site, onlooker, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text("Duel,Duellist,Place\nHeat,Ada,1\nHeat,Bo,2\n")
    site.run("import_results", sheet, "--championship", "Spring")
    assert events_in_file_alone(site) == events_in(site) > 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_after_a_command_is_stopped(site, stop):
    code = "from tests import support; import time; support.load(support.SEASON); "
    command = site.start("shell", "--command", code + "print('Saved', flush=True); time.sleep(99)")
    eventually(lambda: "Saved" in command.log.read_text())
    command.send_signal(stop)
    assert command.wait(60) != 0
    assert events_in_file_alone(site) == events_in(site) > 0
