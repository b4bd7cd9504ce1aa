"""The drills. Each does its harm under load, proves that it bit, and puts the cause right."""

import json
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import psycopg
import redis

from benchmarks.drills import checking
from benchmarks.drills.load import NO_ANSWER, Load
from benchmarks.drills.rigs import CLUB, CUP, PATIENCE, Cluster, Rig, Single
from rules_engine.core.text import counted
from tests.processes import children, eventually, listening

_QUEUE = "celery"
_BLOCKED = (
    "SELECT 1 FROM pg_stat_activity WHERE application_name = 'worker' "
    "AND wait_event_type = 'Lock' AND backend_xid IS NOT NULL"
)


def kill_web(rig: Rig, load: Load) -> str:
    """First the process that holds the requests, which `serve` replaces, then `serve` itself."""
    with load.pressing():
        kill_children(rig.site.web)
        load.flow()
        _kill_web(rig, load)
    rig.site.serve(port=rig.port)
    return "killed twice"


def kill_worker(rig: Cluster, load: Load) -> str:
    """A lock of ours stops the worker half way through storing the ratings, and there it dies."""
    url = rig.site.env["DATABASE_URL"]
    with psycopg.connect(url) as holder, psycopg.connect(url, autocommit=True) as watcher:
        holder.execute("LOCK TABLE duellists_rating IN SHARE MODE")
        with load.pressing():
            eventually(lambda: watcher.execute(_BLOCKED).fetchone(), PATIENCE)
            if load.is_quick:
                # Only the processes that run tasks, which Celery replaces far more cheaply.
                kill_children(rig.worker)
            else:
                _kill(rig.worker)
            load.linger()
        assert rig.site.stale()
    if not load.is_quick:
        rig.start_worker()
    return "killed with its transaction open"


def stop_redis(rig: Cluster, load: Load) -> str:
    with load.pressing():
        rig.redis.stop()
    _write_unheard(load)
    job = _upload(rig, "Stopped")
    rig.redis.start()
    _await_import(rig, job, "ready")
    return "an upload made meanwhile was checked"


def freeze_redis(rig: Cluster, load: Load) -> str:
    with load.pressing():
        rig.redis.freeze()
    _write_unheard(load)
    rig.redis.thaw()
    return "SIGSTOP, then SIGCONT"


def flush_redis(rig: Cluster, load: Load) -> str:
    """The worker is paused, so that there are tasks to lose."""
    with closing(redis.Redis.from_url(rig.redis.url)) as broker:
        rig.worker.send_signal(signal.SIGSTOP)
        try:
            with load.pressing():
                eventually(lambda: broker.llen(_QUEUE))
                lost = _flush(broker)
                load.linger()
            load.drain()
            lost += _flush(broker)
        finally:
            rig.worker.send_signal(signal.SIGCONT)
    return f"{lost} tasks lost"


def deliver_twice(rig: Cluster, load: Load) -> str:
    with _doubling(rig) as doubled:
        with load.pressing():
            load.linger()
        job = _upload(rig, f"Twice {len(load.acknowledged)}")
        _await_import(rig, job, "ready")
        load.drain()
        before = len(checking.events_of(rig))
        rig.api(f"imports/{job}/confirm/", {})
        _await_import(rig, job, "done")

    def ran_twice() -> bool:
        log = rig.worker.log.read_text()
        return all(log.count(f"[{id}] succeeded") == 2 for id in doubled if not doubled[id])

    eventually(ran_twice, PATIENCE)
    imported = checking.events_of(rig)[before:]
    assert [event["type"] for event in imported].count("duel.sheet_recorded") == 1, imported
    load.others.add(imported[0]["command"])
    assert not all(doubled.values()), "no task was doubled"
    return f"{len(doubled)} tasks doubled, an import among them"


def crash_postgres(rig: Cluster, load: Load) -> str:
    with load.pressing():
        rig.postgres.crash()
        load.linger()
        page = load.ask(f"/championships/{CUP}/")
    rig.postgres.start()
    assert page[0] == 503, page
    return "immediate stop, then recovery"


def lose_workers(rig: Cluster, load: Load) -> str:
    """All is killed, and only `serve` comes back, to do the workers' job. It must run last."""
    with load.pressing():
        _kill(rig.worker)
        _kill(rig.beat)
        _kill_web(rig, load)
    rig.site.env["DUELMASTER_WORKER_GRACE"] = "1"
    rig.site.serve(port=rig.port)
    return "serve stood in"


def fill_disk(rig: Single, load: Load) -> str:
    processes = children(rig.site.web)

    def refusing() -> bool:
        # SQLite gives space back when it empties its log.
        rig.disk.fill(processes)
        return load.setbacks[503] > 3

    try:
        with load.pressing():
            eventually(refusing, PATIENCE)
            load.linger()
    finally:
        rig.disk.free(processes)
    return rig.disk.method


# A column that no table's points depend on, so that every duel has rows to mend.
_SPOIL = """
from duellists.models.careers import ResultLine
ResultLine.objects.update(arena="spoilt")
"""


def rebuild(rig: Rig, load: Load) -> str:
    rebuilds = during = 0
    with load.pressing():
        while during < 3 and not load.faults:
            rig.terminal.python(_SPOIL)
            before = len(load.acknowledged)
            rig.terminal.run("rebuild")
            rebuilds, during = rebuilds + 1, during + len(load.acknowledged) - before
        load.linger()
    return f"{during} writes during {counted(rebuilds, 'rebuild')}"


def restore_backup(rig: Rig, load: Load) -> str:
    """Into a new SQLite site, with the commands of docs/operating/running.md."""
    folder = Path(mkdtemp(dir=rig.folder))
    with load.pressing():
        before = list(load.acknowledged)
        rig.terminal.run("backup", folder / "site.zip")
        load.linger()
    load.drain()
    with ExitStack() as stack:
        copy = Rig(stack, folder / "copy")
        copy.account, copy.token = rig.account, rig.token
        copy.terminal.run("restore", folder / "site.zip")
        copy.site.serve()
        assert copy.api("me/")["username"] == "boss"
        kept = {event["command"] for event in checking.events_of(copy)}
        writes = [w for w in load.acknowledged if checking.command_of(rig, w) in kept]
        assert writes[: len(before)] == before, "the backup lacks a write from before it began"
        # A retry that reaches the restored site must still count once.
        ruling = next(write for write in writes if write.path == "rulings/")
        assert load.ask("/api/v1/rulings/", ruling, copy)[0] == 201
        load.faults += checking.faults(copy, writes, load.others)
    return f"{len(writes)} writes restored, with the token and receipts"


def _write_unheard(load: Load) -> None:
    """Until the tasks that the worker already had are done, and the page says that it is behind."""
    load.drain()

    def behind() -> bool:
        load.burst()
        return b"behind the latest results" in load.rig.site.get(f"/championships/{CUP}/")

    eventually(behind, PATIENCE)


def _kill(process: Any) -> None:
    for id in (process.pid, *children(process)):
        with suppress(ProcessLookupError):
            os.kill(id, signal.SIGKILL)
    process.wait()


def kill_children(process: Any) -> None:
    for id in children(process):
        os.kill(id, signal.SIGKILL)


def _kill_web(rig: Rig, load: Load) -> None:
    """Only the process whose id an operator has. What it forked must not keep the port."""
    rig.site.web.kill()
    rig.site.web.wait()
    eventually(lambda: not listening(rig.port))
    eventually(lambda: load.setbacks[NO_ANSWER], PATIENCE)


def _flush(broker: Any) -> int:
    return int(broker.pipeline().llen(_QUEUE).flushall().execute()[0])


def _upload(rig: Rig, championship: str) -> str:
    cells = "duel,duellist,place\nImported,Cy,1\nImported,Di,2\n"
    body = {"club": CLUB, "championship": championship, "cells": cells}
    return str(rig.api("imports/", body)["id"])


def _await_import(rig: Rig, job: str, state: str) -> None:
    eventually(lambda: rig.api(f"imports/{job}/")["state"] == state, PATIENCE, pause=0.25)


@contextmanager
def _doubling(rig: Cluster) -> Iterator[dict[str, bool]]:
    """Watch the broker, and queue a copy of every task sent. Gives ids, and which can expire."""
    doubled: dict[str, bool] = {}
    broker: Any = redis.Redis.from_url(rig.redis.url, socket_timeout=None)

    def copy(monitor: Any) -> None:
        while (command := monitor.next_command()["command"]) != "ECHO enough":
            if command.startswith(f"LPUSH {_QUEUE} "):
                message = json.loads(command.split(" ", 2)[2])
                if (id := message["headers"]["id"]) not in doubled:
                    doubled[id] = bool(message["headers"].get("expires"))
                    message["properties"]["delivery_tag"] += "-again"
                    broker.lpush(_QUEUE, json.dumps(message))

    with closing(broker), broker.monitor() as monitor:
        copier = threading.Thread(target=copy, args=[monitor], daemon=True)
        copier.start()
        try:
            yield doubled
        finally:
            broker.echo("enough")
            copier.join()
