"""Compares a site with what its clients were told."""

import json
from collections.abc import Collection, Iterator, Sequence
from hashlib import sha256
from typing import Any

from benchmarks.drills.load import Write, champions_points
from benchmarks.drills.rigs import CUP, WIN_POINTS, Rig
from benchmarks.drills.terminal import Failed

Event = dict[str, Any]


def events_of(rig: Rig) -> list[Event]:
    file = rig.folder / "log.jsonl"
    rig.terminal.run("export_log", file)
    return [json.loads(line) for line in file.read_bytes().splitlines()[1:]]


def command_of(rig: Rig, write: Write) -> str:
    return sha256(f"{rig.account}\n{write.key}".encode()).hexdigest()[:32]


def faults(rig: Rig, acknowledged: Sequence[Write], others: Collection[str]) -> list[str]:
    """`others` are the commands that a drill made itself, apart from the load."""
    found = list(log_faults(rig, events_of(rig), acknowledged, others))
    try:
        rig.terminal.run("verify")
    except Failed as failure:
        found.append(f"verify: {failure}")
    # The opener, and then whatever the clients were told.
    due = WIN_POINTS + sum(write.points for write in acknowledged)
    if due != (shown := champions_points(rig.api(f"championships/{CUP}/standings/?page_size=1"))):
        found.append(f"The table shows {shown} points, and the writes add up to {due}.")
    return found


def log_faults(
    rig: Rig, events: Sequence[Event], acknowledged: Sequence[Write], others: Collection[str]
) -> Iterator[str]:
    stored: dict[str, list[str]] = {}
    for event in events:
        if event["command"] not in others:
            stored.setdefault(event["command"], []).append(event["type"])
    for write in acknowledged:
        if not (types := stored.pop(command_of(rig, write), None)):
            yield f"{write.key} was acknowledged, and is lost."
        elif sorted(types) != sorted(write.events):
            yield f"{write.key} is not there once and whole: {types}."
    for types in stored.values():
        yield f"No acknowledged write accounts for {types}."
