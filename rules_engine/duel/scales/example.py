"""A short made-up duel that shows what a scale does."""

from rules_engine.duel.play import COMMON, FIREPOWER, KILL, MOBILITY, Play, Target
from rules_engine.duel.scale import Scale
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scoring.events import PlayRecorded, Scoring, Switches

NAMES = {name: name for name in ("Ash", "Birch", "Cedar", "Dogwood")}


def example_duel(scale: Scale) -> Scoring:
    own = [
        Play(name, "Cedar", "Birch" if kind.target is Target.REQUIRED else "", turn=7)
        for name, kind in scale.plays().items()
        if name not in COMMON
    ]
    plays = [
        *(Play("enter", name) for name in NAMES),
        Play("hit", "Ash", "Birch", turn=2),
        Play(MOBILITY, "Ash", "Birch", turn=3),
        *own,
        Play(FIREPOWER, "Cedar", "Birch", turn=9),
        Play("driver_kill", "Cedar", "Birch", turn=9),
        Play(KILL, "Ash", "Cedar", turn=12, method=next(iter(scale.methods), "")),
        Play("exit", "Dogwood", turn=20),
    ]
    duel = Scoring(scale, Switches(), scenario_of)
    for entry, play in enumerate(plays, 1):
        duel.evolve(entry, PlayRecorded(play))
    return duel
