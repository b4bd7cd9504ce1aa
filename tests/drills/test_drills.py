"""The quick form of benchmarks.drills. A test is a whole site, so that drills share processes."""

import sys
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from benchmarks.drills import checking
from benchmarks.drills.rigs import Cluster, Single
from benchmarks.drills.running import DRILLS, run, start_load
from tests.conftest import lacking, program
from tests.processes import PostgresServer


@pytest.fixture
def stack():
    if sys.platform != "linux":
        lacking("needs Linux")
    with ExitStack() as stack:
        yield stack


def drill(stack, rig):
    load = stack.enter_context(closing(start_load(rig)))
    # `no-workers` kills and restarts the web server too, which is costly to do twice.
    for name in (name for name in DRILLS if name != "web"):
        # Those that suit either site run on SQLite alone.
        if (DRILLS[name].rig is Cluster) == isinstance(rig, Cluster):
            outcome = run(name, load)
            assert (name, outcome.faults) == (name, [])
            assert outcome.retries or not DRILLS[name].excuses, f"{name} harmed nobody"
    load.burst()
    assert load.faults == []
    return load


def test_a_cluster_loses_nothing(stack, tmp_path):
    program("redis-server")
    if not PostgresServer.program("initdb"):
        lacking("needs PostgreSQL's initdb")
    drill(stack, Cluster(stack, tmp_path))


def test_serve_alone_loses_nothing_and_the_checker_would_notice(stack, tmp_path):
    rig = Single(stack, tmp_path)
    load = drill(stack, rig)
    told = load.acknowledged
    sheet, ruling = (next(w for w in told if w.path == path) for path in ("duels/", "rulings/"))

    # A client that retries under a new key, a write that never arrived, and a table gone wrong.
    assert load.ask("/api/v1/rulings/", replace(ruling, key="again"))[0] == 201
    rig.catch_up()
    rig.terminal.python(
        "from tournaments.results.models.duels import Duel; Duel.objects.update(entrants=9)"
    )
    lost, doubled, table, points = checking.faults(
        rig, [*told, replace(sheet, key="x")], load.others
    )
    assert lost == "x was acknowledged, and is lost."
    assert doubled == "No acknowledged write accounts for ['ruling.points_adjusted']."
    assert "tournaments_duel differs from a replay" in table
    assert "the writes add up to" in points

    events = checking.events_of(rig)[:-1]
    own = [event for event in events if event["command"] == checking.command_of(rig, sheet)]
    for spoilt in ([event for event in events if event is not own[-1]], [*events, *own]):
        (fault,) = checking.log_faults(rig, spoilt, told, load.others)
        assert fault.startswith(f"{sheet.key} is not there once and whole")
