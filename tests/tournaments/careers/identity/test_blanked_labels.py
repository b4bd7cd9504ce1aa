"""A round, division or skill that is named after a hidden duellist works as it did before."""

import pytest

from duellists.models.careers import ResultLine
from duellists.roster.hiding import NameBlanker
from eventlog import summaries
from eventlog.models import StoredEvent
from tests import support
from tests.tournaments.careers.identity.conftest import ok
from tests.tournaments.championships.programmes.conftest import Cup, sheet
from tests.website.test_api import V1

SPRING = f"{V1}/championships/spring/"
TROPHIES = [{"name": "X Trophy", "heat_size": 3}, {"name": "Y Trophy", "heat_size": 3}]


def hide(api, *slugs):
    for slug in slugs:
        ok(api.post(f"{V1}/duellists/{slug}/hide/"))
    summaries.catch_up()


def points(client):
    """A past view is worked out from the events as they are shown."""
    table = client.get(f"/championships/spring/standings.csv?as_of={support.position()}")
    return [row[2] for row in support.csv_rows(table.content)[1:]]


@pytest.fixture
def spring(api, club):
    rows = ["Bo Cup,One,Bo class,Bo Bowl,Ada,1", "Bo Cup,One,Bo class,Bo Bowl,Bo,2"]
    rows += ["Cy Cup,Two,Cy class,Cy Bowl,Ada,1", "Cy Cup,Two,Cy class,Cy Bowl,Cy,2"]
    support.load("round,duel,division,arena,duellist,place\n" + "\n".join(rows), "Spring")
    multipliers = [{"round": "Bo Cup", "times": 2}, {"round": "Cy Cup", "times": 5}]
    ok(api.patch(SPRING, {"rule": {"multipliers": multipliers}}))


def test_two_rounds_keep_their_own_multipliers(api, client, spring):
    hide(api, "bo", "cy")
    assert points(client) == ["14", "5", "2"]


def test_a_rule_that_is_saved_as_shown_keeps_its_rounds(api, client, spring):
    hide(api, "bo", "cy")
    multipliers = ok(api.get(SPRING))["rule"]["multipliers"]
    multipliers[0]["times"] = 3
    ok(api.patch(SPRING, {"rule": {"multipliers": multipliers[::-1]}}))
    assert points(client) == ["16", "5", "3"]


def test_two_rounds_keep_their_own_draws(api, club):
    cup = Cup(api, "ABCDXY", TROPHIES)
    cup.seat(1, "ABC", "DXY")
    cup.play("X Trophy", "ABC", "DXY")
    cup.seat(2, "ADX", "BCY")
    hide(api, "x", "y")
    assert [[heat[:2] for heat in cup.seats(n)] for n in (1, 2)] == [["AB", "DH"], ["AD", "BC"]]


@pytest.mark.parametrize("hidden", ["x", "xy"])
def test_a_heat_is_recorded_under_its_round_as_shown(api, club, hidden):
    cup = Cup(api, "ABCDXY", TROPHIES)
    cup.seat(1, "ABC", "DXY")
    hide(api, *hidden)
    cup.play(cup.get("stages/1")["stage"]["name"], "ABC")
    assert support.duel("Heat A").round == "X Trophy"


@pytest.mark.parametrize("hidden", [["cy"], ["bo", "cy"]])
def test_a_new_or_corrected_duel_joins_the_round_division_and_arena_as_shown(api, spring, hidden):
    hide(api, *hidden)
    one, two = (f"{V1}/duels/{api_slug(api, name)}/" for name in ("One", "Two"))
    shown = {field: ok(api.get(two))[field] for field in ("round", "division", "arena")}
    assert all("[hidden]" in text for text in shown.values())
    body = shown | {"sheet": sheet(["Di", "Ed"])}
    ok(api.post(f"{V1}/duels/", body | {"championship": "spring", "name": "Three"}))
    ok(api.put(one, shown | {"name": "One", "sheet": sheet(["Ada", "Di"])}))
    filed = set(ResultLine.objects.values_list("round", "division", "arena"))
    assert filed == {("Cy Cup", "Cy Class", "Cy Bowl")}


def test_a_sheet_with_a_blank_round_is_imported_once(api, spring):
    hide(api, "cy")
    for _ in range(2):
        support.load("round,duel,duellist\n[hidden] Cup,Three,Di\n[hidden] Cup,Three,Ed", "Spring")
    assert support.duel("Three").round == "Cy Cup"


def test_points_go_to_the_skill_as_shown(api, spring):
    ok(api.patch(f"{V1}/clubs/tin-town/", {"campaign": True}))
    ok(api.put(f"{V1}/careers/ada/skills/", {"skills": {"Cy fu": 0}}))
    hide(api, "cy")
    line = {"account": "[hidden] fu", "amount": 10, "reason": "Lessons"}
    ok(api.post(f"{V1}/careers/ada/lines/", line))
    assert StoredEvent.objects.filter(payload__contains='"account":"Cy fu"').count() == 1


def api_slug(api, name):
    return next(
        one["slug"] for one in ok(api.get(f"{V1}/duels/"))["results"] if one["name"] == name
    )


def test_two_skills_keep_their_own_levels():
    blanker = NameBlanker(lambda: "Bo\nCy")
    shown = blanker.within({"skills": {"Bo fu": 1, "Cy fu": 2}, "skill": "Cy fu"})
    assert list(shown["skills"].values()) == [1, 2]
    assert shown["skills"][shown["skill"]] == 2
