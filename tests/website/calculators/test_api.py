"""No test here asks for the database, so each also shows that a calculator needs none."""

import io
import json
from itertools import chain

import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from rules_engine.core import limits

DRAW = {"entrants": 13, "heat_size": 5, "rounds": 2, "seed": 1}
# Bo keeps his win, so places pass down in the other two heats.
ADVANCE = {
    "heats": [
        ["Ada", "Dutch", "Bo", "Hal", "Eve", "Kit"],
        ["Bo", "Eve", "Flo", "Ike", "Kit", "Mona"],
        ["Cy", "Bo", "Gus", "Jo", "Lou", "Ned"],
    ],
    "per_heat": 4,
}
ADVANCED = {
    "qualifiers": [
        ["Ada", "Dutch", "Hal", "Kit"],
        ["Bo", "Eve", "Flo", "Ike"],
        ["Cy", "Gus", "Jo", "Lou"],
    ]
}


def line(name, given, **more):
    return json.dumps({"calc": name, "given": given, **more}).encode() + b"\n"


def post(name, given):
    return APIClient().post(f"/api/v1/calc/{name}/", given)


def errors(response):
    return response.status_code, [(e["code"], e["attr"]) for e in response.json()["errors"]]


@pytest.fixture
def out():
    return io.StringIO()


@pytest.fixture
def calc(monkeypatch, out):
    def run(data):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        call_command("calc", stdout=out)
        return [json.loads(answer) for answer in out.getvalue().splitlines()]

    return run


def test_the_command_answers_each_line_in_order(calc):
    asked = b"\xef\xbb\xbf" + line("advance", ADVANCE, note="day 1") + b"\r\n" + line("draw", DRAW)
    advanced, drawn = calc(asked.rstrip())
    assert advanced == ADVANCED
    assert drawn["sizes"] == [5, 4, 4]
    assert [sorted(chain(*heats)) for heats in drawn["rounds"]] == [list(range(1, 14))] * 2


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (line("draw", {"entrants": 9}), "Line 2: heat_size is missing."),
        (line("drew", {}), "Line 2: There is no such calculator."),
        (b"draw 13\n", "Line 2: A line must be"),
        (b'{"calc": "draw"}\n', "Line 2: A line must be"),
        (b'{"calc": "\xff", "given": {}}\n', "Line 2: A line must be"),
        (b'{"given": {"past": ' + b"[" * 100_000 + b"\n", "Line 2: A line must be"),
        (b" " * limits.UPLOAD_BYTES + b"\n", "Line 2: A line can be 20 MB."),
    ],
    ids=["field", "name", "not JSON", "no given", "not UTF-8", "too deep", "too long"],
)
def test_the_command_stops_at_a_refusal_and_names_its_line(calc, out, bad, message):
    with pytest.raises(CommandError, match=message):
        calc(line("advance", ADVANCE) + bad + line("advance", ADVANCE))
    assert json.loads(out.getvalue()) == ADVANCED


def test_the_route_gives_anyone_the_answers_that_the_command_gives(calc):
    assert post("advance", ADVANCE).json() == ADVANCED
    assert [post("draw", DRAW).json()] == calc(line("draw", DRAW))


def test_the_route_refuses_in_the_usual_shape():
    assert errors(post("draw", DRAW | {"rounds": 61})) == (400, [("refused", "rounds")])
    assert errors(post("draw", [])) == (400, [("refused", "non_field_errors")])
    assert errors(post("drew", DRAW)) == (404, [("not_found", None)])
    deep = APIClient().post("/api/v1/calc/draw/", "[" * 100_000, content_type="application/json")
    assert errors(deep) == (400, [("parse_error", None)])


def test_the_openapi_document_gives_each_calculator_its_fields(client):
    paths = client.get("/api/v1/schema/?format=json").json()["paths"]
    draw = paths["/api/v1/calc/draw/"]["post"]
    given = draw["requestBody"]["content"]["application/json"]["schema"]
    answer = draw["responses"]["200"]["content"]["application/json"]["schema"]
    assert given["required"] == ["entrants", "heat_size"]
    assert given["properties"]["method"]["enum"] == ["random", "seeded", "standing"]
    assert answer["required"] == ["rounds", "sizes"]
    assert {} in draw["security"]
    assert "/api/v1/calc/advance/" in paths
    assert "/api/v1/calc/{name}/" not in paths
