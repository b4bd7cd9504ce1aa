import pytest

from rules_engine.calculators.registry import calculate
from rules_engine.core.errors import Refused

DRAW = {"entrants": 4, "heat_size": 2}


def heats(**given):
    return [sorted(heat) for heat in calculate("draw", DRAW | given)["rounds"][0]]


def test_a_draw_heeds_its_method_past_and_clubs():
    assert heats(method="standing") == [[1, 2], [3, 4]]
    assert heats(method="standing", past=[[[1, 2], [3, 9]]]) == [[1, 3], [2, 4]]
    assert heats(method="standing", past=[[[1, 2]]], clubs=[[1, 3]]) == [[1, 4], [2, 3]]


def test_a_draw_heeds_its_seed():
    assert heats(entrants=20, seed=1) == heats(entrants=20) != heats(entrants=20, seed=2)


@pytest.mark.parametrize(
    ("name", "given", "field", "message"),
    [
        ("drew", {}, "calc", "There is no such calculator. There are: "),
        ("draw", [], None, "given: Expected object, got array."),
        ("draw", {"entrants": 4}, "heat_size", "heat_size is missing."),
        ("draw", DRAW | {"round": 2}, "round", "There is no field round."),
        ("draw", DRAW | {"entrants": "4"}, "entrants", "entrants: Expected int, got str."),
        ("draw", DRAW | {"entrants": 10**30}, "entrants", "entrants: Expected int <= 2000."),
        ("draw", DRAW | {"rounds": True}, "rounds", "rounds: Expected int, got bool."),
        ("draw", DRAW | {"method": "swiss"}, "method", "method: Invalid enum value 'swiss'."),
        ("draw", DRAW | {"past": [[[1, 0]]]}, "past.0.0.1", "past.0.0.1: Expected int >= 1."),
        ("draw", DRAW | {"past": [[[1, 2], [2]]]}, "past", "Entrant 2 sits twice in past round 1."),
        ("draw", DRAW | {"clubs": [[1], [1]]}, "clubs", "Entrant 1 is listed twice in the clubs."),
        ("draw", DRAW | {"clubs": [[5]]}, "clubs", "A club lists entrant 5, but there are 4."),
        ("draw", DRAW | {"\ud800": 1}, None, "The question holds a character that cannot be"),
        ("advance", {"heats": [[" "]], "per_heat": 1}, "heats", "The name is missing."),
        ("advance", {"heats": [["\ud800"]], "per_heat": 1}, "heats", "The name holds a character"),
        ("advance", {"heats": [["A", "A "]], "per_heat": 1}, "heats", "Someone finishes twice"),
    ],
)
def test_a_bad_question_is_refused_by_field(name, given, field, message):
    with pytest.raises(Refused) as refusal:
        calculate(name, given)
    [problem] = refusal.value.problems
    assert (problem.field, problem.message[: len(message)]) == (field, message)
