import pytest

from rules_engine.calculators.registry import calculate
from rules_engine.core.errors import Refused

RAM = {"kind": "head-on", "speed1": 20, "weight1": 3000, "speed2": 20, "weight2": 5000}


@pytest.mark.parametrize(
    ("name", "given", "answer"),
    [
        ("to_hit", {"weapon": 7, "modifiers": -3, "roll": 10}, [10, 0.167, True, False]),
        ("to_hit", {"weapon": 7, "skill": 1, "modifiers": 4, "roll": 2}, [2, 0.972, False, False]),
        ("to_hit", {"weapon": 7, "skill": None, "modifiers": -3}, [13, 0, None, None]),
        ("skill_roll", {"skill": None, "roll": 10}, [11, 0.083, False]),
        ("skill_roll", {"hc": 3, "roll": 6}, [6, 0.722, True]),
        ("skill_cost", {"start": None, "end": 3}, [40]),
        ("skill_cost", {"start": 3, "end": 9}, [150]),
        ("movement", {"speed": 65}, [[2, 1, 1.5, 1, 1]]),
        ("control", {"speed": 60, "status": -1}, ["safe", 1]),
        ("control", {"speed": 70, "status": -4}, [4, 0.5]),
        ("control", {"speed": 90, "status": -9}, ["lost", 0]),
        (
            "crash",
            {"speed": 70, "difficulty": 4, "skill": 1, "roll": 7},
            [9, "spinout", 'fishtail of ¼", then Crash Table 1'],
        ),
        ("recovery", {"hc": 2, "skill": 2}, [4]),
        ("damage_hazard", {"damage": 9}, [2]),
        ("damage_hazard", {"damage": 10}, [3]),
        ("collision", RAM | {"roll": 14}, [40, "3d", 0, 0, 2, 2, 14, 9]),
        ("collision", RAM | {"roll": 14, "plate1": True}, [40, "3d", 0, 0, 2, 2, 7, 18]),
        (
            "collision",
            RAM | {"kind": "t-bone", "speed1": 10},
            [10, "1d-2", 5, 20, 1, 1, None, None],
        ),
    ],
)
def test_a_question_is_answered(name, given, answer):
    assert [*calculate(name, given).values()] == answer


@pytest.mark.parametrize(
    ("name", "given", "field", "message"),
    [
        ("to_hit", {"weapon": 7, "system": "gamebook"}, "defense", "Defense Class"),
        ("to_hit", {"weapon": 7, "roll": 13}, "roll", "2 dice can show 2 to 12, and not 13."),
        ("damage_hazard", {"damage": 1, "rule": "berk"}, "rule", "berk"),
        ("skill_cost", {"start": 3, "end": 2}, "end", "A skill only goes up."),
        ("movement", {"speed": 33}, "speed", "multiple of 5"),
        ("collision", RAM | {"kind": "rear-end"}, "speed1", "cannot strike"),
    ],
)
def test_a_question_is_refused_by_field(name, given, field, message):
    with pytest.raises(Refused, match=message) as refusal:
        calculate(name, given)
    assert refusal.value.problems[0].field == field
