"""A removal and a write that would depend on it: one of them wins, and never both."""

import pytest

from duellists.models.tombstones import removed_among
from duellists.roster.operations import register_duellist
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.core.errors import Refused
from rules_engine.duel.play import Play
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests import support
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship
from tournaments.duels.operations import record_duel
from tournaments.duels.scoring.operations import record_play, start_duel
from tournaments.removals.operations import remove_thing, restore_thing
from tournaments.sponsors.contracts.operations import offer_contract
from tournaments.sponsors.operations import register_sponsor

pytestmark = pytest.mark.postgresql


def contest(number):
    """A new club's things, each with a write that makes something depend on it."""
    name = f"n{number}"
    club = support.found_club(OPERATOR, name=name)
    who = register_duellist(OPERATOR, club=club, name=name)
    cup = create_championship(OPERATOR, club=club, name=name)
    sponsor = register_sponsor(OPERATOR, club=club, name=name)
    lines = [SheetLine(f"[{name}]", 1), SheetLine("Other", 2)]

    def record():
        record_duel(OPERATOR, club=club, championship=cup, heading=Heading("Heat"), lines=lines)

    def enter_late():
        record_play(OPERATOR, duel=live, play=Play("enter", f"[{name}]"))

    kind, id, write = [
        ("club", club, record),
        ("championship", cup, record),
        ("duellist", who, record),
        ("duellist", who, enter_late),
        ("duellist", who, lambda: enter_duellists(OPERATOR, championship=cup, names=[f"[{name}]"])),
        ("sponsor", sponsor, lambda: offer_contract(OPERATOR, sponsor=sponsor, duellist=who)),
    ][number % 6]
    if write is enter_late:
        live = start_duel(
            OPERATOR,
            club=club,
            championship=None,
            heading=Heading("Live"),
            scale=shipped()["kills"],
            switches=Switches(),
            entrants=[("A", ""), ("B", "")],
        )
    return id, [lambda: remove_thing(OPERATOR, kind=kind, slug=name), write]


def test_a_removal_and_a_write_that_needs_the_thing_never_both_succeed(committing):
    for number in range(12):
        id, calls = contest(number)
        step = 1 if number < 6 else -1
        removal, write = support.together(*calls[::step])[::step]
        failures = [one for one in (removal, write) if isinstance(one, Exception)]
        assert [isinstance(one, Refused) for one in failures] == [True], (number, failures)
        assert removed_among([id]) == ({id} if write in failures else set())
    summaries.catch_up()
    assert verify().faults == []


def test_two_who_restore_at_once_restore_it_once(committing):
    id = support.found_club(OPERATOR, name="Test")
    remove_thing(OPERATOR, kind="club", slug="test")
    outcomes = support.together(*[lambda: restore_thing(OPERATOR, id=id)] * 2)
    assert sorted(isinstance(one, Refused) for one in outcomes) == [False, True]
    assert id in outcomes
