from pathlib import Path

import pytest

from rules_engine.duel.rulings.on_plays import PlayVoided
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import Table
from tests.rules_engine.duel.arena.worked import SCRIPT, VEHICLES
from tests.rules_engine.given import rule
from tests.rules_engine.played import closed, places, scores

PAGE = Path(__file__).parents[4] / "docs/rules/full-depth.md"


def rows():
    section = PAGE.read_text("utf-8").split("## A worked duel")[1].split("\n## ")[0]
    cells = ([cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines())
    return [row for row in cells if row and row[0].isdigit()]


@pytest.fixture
def fought():
    """The closed duel, and the entry of each row."""
    table, entries = Table(*VEHICLES.values(), speed=None), {}
    for row, (action, rolls) in enumerate(SCRIPT, 1):
        table.do(action, *rolls)
        entries[row] = table.entry
    return closed(table.duel), entries


def flagged(duel):
    return [one.play.kind for one in duel.told if one.doubt]


def test_the_engine_agrees_with_each_row_of_the_page():
    table = Table(*VEHICLES.values(), speed=None)
    for (action, rolls), row in zip(SCRIPT, rows(), strict=True):
        when = f"{table.duel.fight.arena.turn}.{table.duel.fight.arena.phase}"
        taken = table.do(action, *rolls)
        dice = [
            f"{roll.answer.total}{f' (needs {roll.ask.needed})' if roll.ask.is_check else ''}"
            for roll in taken.rolls
        ]
        kart = [
            str(table["a"].stored(figure)) for figure in ("speed", "status", "armor.left", "crew.0")
        ]
        plays = ", ".join(play.kind.replace("_", " ") for play in taken.plays)
        assert [row[1], *row[4:]] == [when, ", ".join(dice), *kart, plays], row[0]
    assert (table["a"].mount(0).ammo, table["b"].mount(0).ammo, table["b"].handling_status) == (
        19,
        18,
        5,
    )


def test_it_ends_in_an_ordinary_result(fought):
    duel, _ = fought
    assert (places(duel), scores(duel)) == ({"b": 1, "a": 2}, {"b": "2", "a": "0"})
    assert [(e.shots, e.hits, e.kills, e.died) for e in duel.lines] == [
        (2, 2, 1, False),
        (1, 0, 0, True),
    ]
    assert (flagged(duel), duel.fight.audit()) == ([], [])


def test_voiding_the_early_hit_flags_its_consequences_and_nothing_else(fought):
    duel, entries = fought
    rule(duel, PlayVoided(entries[3] + 1))
    assert duel.fight.arena.cars["a"].armor(Face.LEFT).dp == 3
    assert [doubt.entry for doubt in duel.fight.doubts] == [entries[5], entries[13]]
    assert flagged(duel) == ["kill", "driver_kill"]
    assert places(duel) == {"b": 1, "a": 2}


def test_overturning_the_void_restores_the_duel(fought):
    duel, entries = fought
    before = duel.fight.arena.copy(), duel.lines
    rule(duel, PlayVoided(entries[3] + 1), Overturned(1))
    assert (duel.fight.arena, duel.lines) == before
    assert (duel.fight.doubts, flagged(duel)) == ([], [])
