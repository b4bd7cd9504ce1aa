"""A duel's scenario as pages and the API show it. Names of things are typed text."""

from typing import Any

from rules_engine.duel.arena.scenario_moves import things_of_kind
from rules_engine.duel.arena.scene import Move
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.outlook import Outlook, ThingReport
from rules_engine.duel.scenarios.scenario import Scenario
from tournaments.duels.arena.parties import handles
from website.kit.arrow_diagram import diagram


def staged(scenario: Scenario, arena: Arena, live: bool) -> dict[str, Any] | None:
    """The arena is bare until the first vehicle is fielded."""
    if not scenario.key:
        return None
    reports, due = scenario.outlook(arena) if arena.staging else Outlook([], [])
    known = handles(arena)
    return {
        "key": scenario.key,
        "name": scenario.name,
        "arena": scenario.staging.arena,
        "own_characters": scenario.own_characters,
        "due": list(due) if live else [],
        "reports": [_report(one) for one in reports],
        "things": [
            {"id": known[id], "name": one.name, "kind": one.feature.kind}
            for id, one in arena.things.items()
        ],
        "moves": [
            _move(key, move) | {"things": [known[id] for id in things_of_kind(arena, move.on)]}
            for key, move in scenario.moves.items()
        ],
    }


def _report(report: ThingReport) -> dict[str, Any]:
    return report._asdict() | {"diagram": diagram(report.arrows)}


def _move(key: str, move: Move) -> dict[str, Any]:
    return {
        "move": key,
        "label": move.label,
        "by_duellist": move.by_duellist,
        "on": move.on,
        "asks": [{"key": name, **one._asdict()} for name, one in move.asks.items()],
    }
