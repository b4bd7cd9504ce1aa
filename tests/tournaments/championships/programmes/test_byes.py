from tests import support
from tests.tournaments.championships.programmes.conftest import HEATS

RULE = {"places": [3, 1], "bye": 2}


def give_bye(cup, round, name):
    return cup.ok(cup.record(round, "Bye", "", sheet=[{"name": name, "status": "bye"}]))


def test_a_bye_sheet_beside_a_drawn_bye_is_no_heat_and_pays_once(new_cup, client):
    cup = new_cup("ABC", [{"name": "1", "heat_size": 2}], RULE)
    cup.seat(1, "AB", "C")
    give_bye(cup, "1", "C")
    cup.play("1", "AB")
    assert cup.seats(1) == ["AB", "C"]
    assert support.table(cup.row) == [(1, "A", "3"), (2, "C", "2"), (3, "B", "1")]
    page = client.get("/championships/cup/").text
    assert "A bye" in page
    assert "No winner" not in page
    cup.ok(cup.post("close"))


def test_a_bye_on_a_sheet_goes_through_a_cut(new_cup):
    cup = new_cup("ABC", HEATS, RULE)
    cup.play("Heats", "AB")
    give_bye(cup, "Heats", "C")
    assert cup.due(2) == "AC"
