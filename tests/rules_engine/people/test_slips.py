import pytest

from rules_engine.people.slips import about_ledger, about_skill


@pytest.mark.parametrize("written", ["cash", " CASH", "Prestige", "general", "gunner", "luck"])
def test_a_known_ledger_holds_no_slip(written):
    assert about_ledger(written, ["Luck"]) == []


@pytest.mark.parametrize(
    ("written", "likely"),
    [("Csh", "Cash"), ("cahs", "Cash"), ("Prestig", "Prestige"), ("Lukc", "Luck"), ("Money", "")],
)
def test_a_line_that_would_start_a_skill_is_a_slip(written, likely):
    assert [slip.likely for slip in about_ledger(written, ["Luck"])] == [likely]


def test_a_skill_is_a_slip_only_if_it_is_nearly_another():
    found = {name: about_skill(name, []) for name in ("Gunnr", "Gunner", "Running", "Pilot")}
    assert {name: one.likely for name in found for one in found[name]} == {"Gunnr": "Gunner"}
