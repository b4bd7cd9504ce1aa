"""A duel's scenario as pages and the API show it. Names of things are typed text."""

from rules_engine.duel.arena.scenario_moves import things_of_kind
from rules_engine.duel.arena.scene import Move
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.outlook import Outlook, ThingReport
from rules_engine.duel.scenarios.scenario import Scenario
from rules_engine.duel.staging import NumberAsked
from tournaments.duels.arena.parties import handles
from website.arena.answers import (
    FightArrow,
    FightMove,
    FightNumber,
    FightReport,
    FightScenario,
    FightThing,
)
from website.kit.arrow_diagram import Diagram, diagram


class ReportOnPage(FightReport):
    diagram: Diagram | None


def staged(scenario: Scenario, arena: Arena, live: bool) -> FightScenario | None:
    """The arena is bare until the first vehicle is fielded."""
    if not scenario.key:
        return None
    reports, due = scenario.outlook(arena) if arena.staging else Outlook([], [])
    known = handles(arena)
    return FightScenario(
        key=scenario.key,
        name=scenario.name,
        arena=scenario.staging.arena,
        own_characters=scenario.own_characters,
        due=list(due) if live else [],
        reports=[_report(one) for one in reports],
        things=[
            FightThing(id=known[id], name=one.name, kind=one.feature.kind)
            for id, one in arena.things.items()
        ],
        moves=[
            _move(key, move, [known[id] for id in things_of_kind(arena, move.on)])
            for key, move in scenario.moves.items()
        ],
    )


def _report(report: ThingReport) -> ReportOnPage:
    return ReportOnPage(
        name=report.name,
        kind=report.kind,
        state=report.state,
        alert=report.alert,
        arrows=[FightArrow(label=one.label, start=one.start, end=one.end) for one in report.arrows],
        diagram=diagram(report.arrows),
    )


def _move(key: str, move: Move, things: list[str]) -> FightMove:
    return FightMove(
        label=move.label,
        move=key,
        by_duellist=move.by_duellist,
        on=move.on,
        things=things,
        asks=[_number(name, asked) for name, asked in move.asks.items()],
    )


def _number(key: str, asked: NumberAsked) -> FightNumber:
    return FightNumber(
        label=asked.label,
        key=key,
        least=asked.least,
        most=asked.most,
        default=asked.default,
        names=asked.names,
    )
