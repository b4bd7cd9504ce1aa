from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest

from rules_engine.careers import characters, deciding, handbook
from rules_engine.careers.characters import Character, Death, IncidentRecorded, OpeningTotals
from rules_engine.careers.deeds import Deeds, deeds_in
from rules_engine.careers.ledgers import CareerFight, Ledgers, Payout
from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.core.errors import Refused
from rules_engine.core.figures import dollars, ratio
from rules_engine.duel.results import Result, settle
from rules_engine.duel.sheets import Status
from rules_engine.duel.stream import DuelKind
from rules_engine.people import skills
from tests.rules_engine.played import closed, played

DAY = date(2036, 3, 1)


def character(levels=None, *entries, **totals):
    made = Character()
    take(made, deciding.open_totals(made, OpeningTotals(**totals)))
    return take(take(made, deciding.create(made, levels) if levels else []), entries)


def take(made, events):
    for event in events:
        characters.evolve(made, event)
    return made


def earned(who=None, prizes=None, deeds=None, sharing=1, **facts):
    fight = CareerFight(
        Result("a", "d", **facts), deeds or Deeds(), "c", prizes or Prizes(), sharing
    )
    balances = Ledgers([who or Character()], [fight]).balances
    return {account: total for account, total in balances.items() if total}


def test_a_sheet_of_places_earns_nothing_for_what_it_does_not_say():
    assert earned(place=2) == {"prestige": 1, "Gunner": 1}
    assert earned(status=Status.DNS) == {}


def test_a_shared_win_is_half_and_a_highway_fight_has_no_winner():
    assert earned(place=1, half_wins=1) == {"prestige": 2, "Gunner": 1, "general": Fraction(3, 2)}
    on_the_road = earned(place=1, half_wins=2, died=False, kind=DuelKind.HIGHWAY)
    assert on_the_road == {"prestige": 1, "Gunner": 1, "Driver": 1}


def test_a_cyclist_earns_cyclist_points_and_a_fight_on_foot_earns_handgunner():
    assert earned(character({"cyclist": 2}), kills=1, died=False)["Cyclist"] == 2
    assert earned(kind=DuelKind.FOOT, kills=1) == {"prestige": 2, "general": 1, "Handgunner": 5}


def test_plays_tell_of_rams_wrecks_exits_and_fighting_on_foot():
    script = "a kill b method=ram; c exit; b kill d method=on_foot"
    duel = closed(played("kills", script, "abcd"))
    deeds = deeds_in(duel.played)
    ledgers = {
        r.duellist: Ledgers([Character()], [CareerFight(r, deeds[r.duellist])])
        for r in settle("d", duel)
    }
    rules = {
        who: [p.rule for p in ledgers[who].postings if p.account != "general"] for who in "abc"
    }
    assert (deeds["a"].victims, deeds["b"].victims) == (["b"], ["d"])
    assert (ledgers["a"].balances["Gunner"], ledgers["a"].balances["Driver"]) == (1, 2)
    assert {"Attacked on foot", "1 kill on foot", "Lost the vehicle, and lived"} < set(rules["b"])
    assert "1 kill" not in rules["b"]
    assert rules["c"][-1] == "Left while mobile and armed"


@pytest.mark.parametrize(("before", "cash"), [(8, 1500), (9, 1650), (16, 1755)])
def test_tied_places_share_a_purse_and_prestige_of_ten_adds_its_percentage(before, cash):
    prizes = Prizes(duel_purse=(9000, 2000, 1000))
    assert earned(character(prestige=Decimal(before)), prizes, None, 2, place=2)["cash"] == cash


def test_a_championship_pays_once_after_its_last_fight_with_its_own_terms():
    prizes = Prizes(prestige_bonus=False, prestige_times=2)
    fights = [CareerFight(Result("a", id, kills=3), Deeds(), "c", prizes) for id in "12"]
    payouts = [Payout("c", 1, Fraction(20_000), Fraction(10_000))]
    balances = Ledgers([Character()], fights, payouts).balances
    assert (balances["cash"], balances["prestige"]) == (30_000, 2 * (7 + 7 + 5))


def test_opening_kills_make_an_ace_without_earning_its_prestige_again():
    veteran = character(vehicle_kills=9)
    ledgers = Ledgers([veteran], [CareerFight(Result("a", "d", played_on=DAY, kills=1), Deeds())])
    assert ledgers.aces == [("Ace", None, ""), ("Double ace", DAY, "d")]
    assert ledgers.balances["prestige"] == 1 + 2 + 10


def test_an_unconfirmed_kill_earns_skill_points_alone_and_a_death_costs_a_clone():
    who = character(None, IncidentRecorded("Ambush", DAY, 1, False, Death.COWARDLY))
    assert Ledgers([who], [], clone_cost=lambda day: Decimal(10_000)).balances == {
        "prestige": -5,
        "cash": -10_000,
        "general": 0,
        "Driver": 1,
        "Gunner": 1,
    }
    assert who.carried == handbook.CareerRecord(deaths=1)


def test_opening_totals_give_the_handbooks_worked_example():
    record = OpeningTotals(2035, 10, Decimal(3), 1, 145, 50, 4, 4).record
    line = (record + handbook.career([])).listing()
    assert (line.yr, line.wp, line.sp, line.tha, line.cka) == (
        "2035",
        ".300",
        ".900",
        ".345",
        ".400",
    )
    assert OpeningTotals(duels=10).record.listing().sp == ""


def test_levels_cost_more_as_they_rise():
    assert [skills.cost(level) for level in (0, 3, 4, 6, 7, 9)] == [10, 40, 60, 100, 130, 190]


@pytest.mark.parametrize(
    ("gunner", "tha"), [(None, ".250"), (0, ".350"), (1, ".450"), (9, "1.000")]
)
def test_the_tha_estimate(gunner, tha):
    assert ratio(handbook.tha_estimate(gunner)) == tha


def test_a_raise_spends_the_skills_own_points_first():
    (raised,) = deciding.raise_skill(
        character({"Gunner": 0}), {"Gunner": 4, "general": 20}, "gunner", DAY
    )
    assert (raised.level, raised.from_skill, raised.from_general, raised.tuition) == (1, 4, 6, 0)


@pytest.mark.parametrize(
    ("balances", "skill", "cause"),
    [
        ({"Gunner": 5, "general": 4, "Driver": 50}, "Gunner", "costs 10 points"),
        ({"general": 10, "cash": 999}, "Mechanic", "also takes .1,000"),
        ({"general": 50, "Driver": -1}, "Gunner", "debt in Driver"),
        ({"general": 50}, "Cash", "not a skill"),
    ],
)
def test_a_raise_that_cannot_be_paid_for_is_refused(balances, skill, cause):
    with pytest.raises(Refused, match=cause):
        deciding.raise_skill(character({"Gunner": 0}), balances, skill, DAY)


@pytest.mark.parametrize(
    ("levels", "totals", "cause"),
    [
        ({"Driver": 1, "Gunner": 1}, {}, "cost 40 points, and there are 30"),
        ({"Driver": 0, "driver": 0}, {}, "only once"),
        ({"Driver": -1}, {}, "from 0"),
        (None, {"duels": 1, "wins": Decimal(2)}, "more than the Duels"),
        (None, {"duels": 1, "wins": Decimal("0.3")}, "by halves"),
        (None, {"duels": 1, "hits": 1}, "both shots and hits"),
        (None, {"combatants_killed": 1}, "how many Duels"),
        (None, {"cash": Decimal("NaN")}, "Give a number"),
    ],
)
def test_an_impossible_character_is_refused(levels, totals, cause):
    with pytest.raises(Refused, match=cause):
        character(levels, **totals)


def test_dollars_are_printed_to_the_cent_only_if_they_have_cents():
    assert [dollars(n) for n in (1250, Fraction(-1, 2), 0)] == ["$1,250", "-$0.50", "$0"]
