"""The list of drills, and what is checked after each."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from benchmarks.drills import checking, faults, listeners
from benchmarks.drills.load import NO_ANSWER, Load
from benchmarks.drills.rigs import Cluster, Rig, Single


@dataclass(frozen=True)
class Drill:
    """`excuses` are the statuses that a client may meet. It must meet no other failure."""

    harm: Callable[[Any, Load], str]
    rig: type[Rig]
    excuses: tuple[int, ...] = ()


DRILLS = {
    "web": Drill(faults.kill_web, Rig, (NO_ANSWER,)),
    "listeners": Drill(listeners.kill_web, Rig, (NO_ANSWER,)),
    "disk": Drill(faults.fill_disk, Single, (503,)),
    "worker": Drill(faults.kill_worker, Cluster),
    "twice": Drill(faults.deliver_twice, Cluster),
    "redis-stop": Drill(faults.stop_redis, Cluster),
    "redis-freeze": Drill(faults.freeze_redis, Cluster),
    "redis-flush": Drill(faults.flush_redis, Cluster),
    "postgres": Drill(faults.crash_postgres, Cluster, (503,)),
    "rebuild": Drill(faults.rebuild, Rig),
    "backup": Drill(faults.restore_backup, Rig),
    "no-workers": Drill(faults.lose_workers, Cluster, (NO_ANSWER,)),
}


@dataclass(frozen=True)
class Outcome:
    note: str
    writes: int
    retries: int
    catch_up_seconds: float
    faults: list[str]


def start_load(rig: Rig, seconds: float = 0, scorers: int = 1) -> Load:
    """A drill's `seconds` are spent before, during and after its fault."""
    load = Load(rig, seconds / 3, scorers)
    load.others.update(event["command"] for event in checking.events_of(rig))
    return load


def run(name: str, load: Load) -> Outcome:
    drill, rig, before = DRILLS[name], load.rig, len(load.acknowledged)
    load.setbacks.clear()
    load.faults.clear()
    note = drill.harm(rig, load)
    mended = time.monotonic()
    # With no new write, whose nudge would hide a mark that had been forgotten.
    load.drain()
    rig.catch_up()
    waited = time.monotonic() - mended
    if not load.is_quick:
        load.burst()
        rig.catch_up()
    found = [*load.faults, *checking.faults(rig, load.acknowledged, load.others)]
    for status in load.setbacks.keys() - set(drill.excuses):
        found.append(f"{load.setbacks[status]} requests got {status or 'no answer'}.")
    return Outcome(note, len(load.acknowledged) - before, load.setbacks.total(), waited, found)
