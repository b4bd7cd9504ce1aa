"""Who may enter or fight, and who comes off the waiting list."""

from datetime import date, datetime

import pytest

from rules_engine.championship.programmes.proceedings import Entered, ProgrammeSet
from rules_engine.championship.programmes.programme import PlannedRound, Programme, Setting
from rules_engine.championship.running import entering
from rules_engine.championship.running.eligibility import require_may_enter, require_may_fight
from rules_engine.core.errors import Refused
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.rulings.on_duellists import Disqualified, Suspended
from rules_engine.duel.stream import Heading
from tests.rules_engine.championship.test_programmes import Day

MAY, JUNE = date(2036, 5, 15), date(2036, 6, 15)
# One duellist has both of these profiles.
PROFILES = ("a", "old")
SUSPENDED_IN_MAY = Docket().after(Suspended("old", date(2036, 5, 1), date(2036, 5, 31), number=1))


def test_a_suspension_of_any_profile_bars_entry_unless_it_ends_before_the_start():
    day = Day("")
    with pytest.raises(Refused, match="suspended until 31 May 2036"):
        require_may_enter("a", PROFILES, day.state, SUSPENDED_IN_MAY, MAY)
    day.add([ProgrammeSet(Programme(setting=Setting(starts=datetime(2036, 6, 1))))])
    require_may_enter("a", PROFILES, day.state, SUSPENDED_IN_MAY, MAY)


def test_a_disqualification_of_any_profile_bars_entry():
    day = Day("")
    day.add([Disqualified("old", number=1)])
    with pytest.raises(Refused, match="disqualified"):
        require_may_enter("a", PROFILES, day.state, Docket(), MAY)


def test_a_duellist_holds_one_place_under_all_their_profiles():
    day = Day(["old"])
    require_may_enter("old", PROFILES, day.state, Docket(), MAY)
    with pytest.raises(Refused, match="already entered"):
        require_may_enter("a", PROFILES, day.state, Docket(), MAY)
    day.withdraw(["old"])
    require_may_enter("a", PROFILES, day.state, Docket(), MAY)


def test_a_suspension_bars_the_duels_of_its_days_and_an_undated_duel_is_todays():
    require_may_fight("a", PROFILES, Heading("D", played_on=JUNE), (), SUSPENDED_IN_MAY, MAY)
    require_may_fight("a", PROFILES, Heading("D"), (), SUSPENDED_IN_MAY, JUNE)
    for heading, today in ((Heading("D", played_on=MAY), JUNE), (Heading("D"), MAY)):
        with pytest.raises(Refused, match="suspended"):
            require_may_fight("a", PROFILES, heading, (), SUSPENDED_IN_MAY, today)


def test_a_duellist_fights_under_one_profile():
    require_may_fight("a", PROFILES, Heading("D"), ("a", "b"), Docket(), MAY)
    with pytest.raises(Refused, match="already in the duel"):
        require_may_fight("a", PROFILES, Heading("D"), ("old", "b"), Docket(), MAY)


@pytest.mark.parametrize(
    ("played", "late_entry", "admitted"),
    [(False, False, "cd"), (True, False, ""), (True, True, "cd")],
)
def test_the_waiting_list_fills_the_cap_until_the_first_round_is_over(played, late_entry, admitted):
    day = Day("ab")
    stages = (PlannedRound("1"), PlannedRound("2"))
    day.add([ProgrammeSet(Programme(cap=4, late_entry=late_entry, stages=stages))])
    day.add(Entered(who, waiting=True) for who in "cde")
    if played:
        day.play("1", "ab")
    assert entering.fill_places(day.flow) == [Entered(who) for who in admitted]
