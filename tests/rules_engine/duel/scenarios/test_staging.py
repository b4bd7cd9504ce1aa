"""How scenarios are found and set up, and the bot's run through each."""

import re
import sys
from pathlib import Path

import pytest

from benchmarks import bot_scenarios
from rules_engine.core.errors import Refused
from rules_engine.duel import scenarios as package
from rules_engine.duel.deciding import plays
from rules_engine.duel.scales.checks import from_toml
from rules_engine.duel.scales.library import shipped, staged
from rules_engine.duel.scenarios import registry
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scenarios.setting_up import clean_staging
from rules_engine.duel.scoring.placing import Ending
from rules_engine.duel.staging import Feature, Staging
from tests.rules_engine.duel.arena.table import Table
from tests.rules_engine.duel.scenarios.stage import Stage, at, move, points, tapped

HOME = Path(package.__file__).parent
SHED = Feature("building", "Shed")


@pytest.mark.parametrize(
    ("staging", "cause"),
    [
        (Staging("circus"), "The scenarios are"),
        (Staging("town", options={"karts": 1}), "options are: pits_close"),
        (Staging("rodeo-barrels", options={"barrels": 11}), "12 to 18"),
        (Staging("rodeo-barrels", options={"barrels": 19}), "12 to 18"),
        (Staging("rodeo-ball", features=(SHED,)), "described here are: none"),
        (Staging("town", features=(SHED, Feature("pump", "shed"))), "Row 2.*Two things"),
        (Staging("town", features=(Feature("pump", "?"),)), "letter or a digit"),
        (Staging("town", features=(Feature("pump", "P", dp=-1),)), "from 1 to"),
        (Staging("town", features=(SHED,) * 101), "100 features"),
    ],
)
def test_a_bad_staging_names_its_cause(staging, cause):
    with pytest.raises(Refused, match=cause):
        clean_staging(staging)


def test_a_feature_takes_its_kinds_figures_and_no_others():
    found = clean_staging(Staging("town", features=(SHED, Feature("checkpoint", "Gate", dp=9))))
    assert found.features == (
        Feature("building", "Shed", 6, 3, 2000),
        Feature("checkpoint", "Gate"),
    )


def test_staging_a_scale_adds_the_scenarios_plays_for_nothing_and_keeps_its_own():
    kills = shipped()["kills"]
    scale = staged(kills, Staging("town"))
    added = scale.lines[len(kills.lines) :]
    assert scale.lines[: len(kills.lines)] == kills.lines
    assert {line.play: line.points for line in added} == dict.fromkeys(
        ("breach", "building_destroyed", "pump_destroyed", "checkpoint", "finish"), 0
    )
    assert (staged(scale, scale.staging), staged(kills, None)) == (scale, kills)
    with pytest.raises(Refused, match="stay as they are"):
        plays.restate(Stage("avro-town-duel").duel, kills)


@pytest.mark.parametrize("field", ["until", "cancels"])
def test_a_line_can_refer_only_to_another_play(field):
    with pytest.raises(Refused, match="another of this scale's plays"):
        from_toml(f'name = "Ours"\nlines = [{{play = "x", {field} = "y"}}]')


def test_a_move_is_checked_before_its_rule_sees_it():
    Table().refuses(move("launch"), "own moves are: none")
    stage = Stage("rodeo-ball")
    stage.refuses(move("launch", "a"), "by no duellist")
    stage.refuses(move("goal"), "by a duellist")
    stage.refuses(move("goal", "a", "The ball"), "done to: nothing")
    stage.refuses(move("hit_ball", "a", speed=1), "takes: heading")
    stage.refuses(move("hit_ball", "a", heading=360), "0 to 359")


def test_every_scenario_has_a_briefing():
    assert all(one.briefing().sections for one in registry.scenarios().values())


def test_no_source_outside_a_scenarios_folder_names_it():
    named = re.compile(r"rodeo|town.?arena|avro-town|scenarios\.town|\bkart|clown|barrel", re.I)
    sources = (path for path in HOME.parents[1].rglob("*.py") if path.parent.parent != HOME)
    found = {(path.name, word) for path in sources for word in named.findall(path.read_text())}
    # Only a heading in the stock list, and a field of its API. No rule reads it.
    assert found == {("stock.py", "rodeo")}


@pytest.fixture
def documented(tmp_path, monkeypatch):
    """The guide's folder, as the only scenario there is."""
    guide = (HOME.parents[2] / "docs/architecture/adding-a-scenario.md").read_text("utf-8")
    for name, text in re.findall(
        r"`rules_engine/duel/scenarios/(\S+)`\n\n```\w+\n(.*?)```", guide, re.S
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path)])
    monkeypatch.setattr(registry, "files", lambda name: tmp_path)
    caches = registry.scenarios, shipped
    for cache in caches:
        cache.cache_clear()
    yield
    sys.modules.pop(f"{package.__name__}.bell", None)
    for cache in caches:
        cache.cache_clear()


@pytest.mark.usefixtures("documented")
def test_the_guides_example_plays_at_both_depths():
    assert points(tapped("bell", "b bell_rung")) == "0 5 0"
    stage, ring = Stage("bell"), move("ring", "a", "The bell")
    assert scenario_of(stage.arena.staging).briefing().summary
    stage.do(ring, 3)
    stage.do(ring, 4)
    assert (stage.points, stage.duel.played.ending_due) == ("5 0", Ending.DECIDED)
    stage.do(at("The bell", "b"), 12, 4)
    stage.next_phase()
    stage.refuses(ring, "shot down")


@pytest.mark.parametrize("key", bot_scenarios.AIMS)
def test_the_bot_finishes_each_scenario_and_every_check_holds(key):
    assert bot_scenarios.run(key, range(2)).counts["reached"]


def test_the_bot_plays_every_staged_scale():
    assert {key for key, scale in shipped().items() if scale.staging} <= bot_scenarios.AIMS.keys()
