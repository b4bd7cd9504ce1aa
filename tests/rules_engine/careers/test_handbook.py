from datetime import date

import pytest

from rules_engine.careers.handbook import CareerRecord, Listing, career, is_duel
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import Status
from rules_engine.duel.stream import DuelKind
from tests.rules_engine.given import line, results


def fights(*lines, **heading):
    return [results(one, **heading)[0] for one in lines]


def test_a_duel_is_an_arena_fight_in_which_one_took_part():
    every = [Result("a", kind=kind, status=status) for kind in DuelKind for status in Status]
    assert [(result.kind, result.status) for result in every if is_duel(result)] == [
        (DuelKind.ARENA, Status.FOUGHT),
        (DuelKind.ARENA, Status.DNF),
        (DuelKind.ARENA, Status.DQ),
    ]


def test_the_handbooks_worked_example():
    lines = [
        line(
            "joe",
            1 if n < 3 else 2,
            shots=10 if n == 0 else 15,
            hits=5,
            kills=int(n < 4),
            combatants_killed=int(n < 4),
            died=n == 9,
        )
        for n in range(10)
    ]
    listing = career(fights(*lines, played_on=date(2035, 3, 3))).listing()
    assert listing == Listing("2035", 10, "3", ".300", "1", ".900", ".345", ".400", "")


def test_not_counted_is_a_dash():
    assert career(fights(line("a", 1))).listing() == Listing(
        "", 1, "1", "1.000", "O", "", "", "", ""
    )


def test_each_ratio_is_over_the_duels_in_which_it_was_counted():
    record = career(
        fights(
            line("a", 2, shots=4, hits=1, died=True),
            line("a", 2, shots=9, combatants_killed=3),
            line("a", 2, died=False),
            line("a", 2),
        )
    )
    listing = record.listing()
    assert (listing.duels, listing.sp, listing.tha, listing.cka) == (4, ".500", ".250", "3.000")
    assert (record.sp_duels, record.tha_duels, record.cka_duels) == (2, 1, 1)


@pytest.mark.parametrize("kind", [DuelKind.HIGHWAY, DuelKind.FOOT, DuelKind.SPONTANEOUS])
def test_other_fights_make_clones_and_aces_and_nothing_else(kind):
    fight = line("a", 1, shots=5, hits=5, kills=5, combatants_killed=5, died=True)
    listing = career(fights(fight, kind=kind, played_on=date(2030, 1, 1))).listing()
    assert listing == Listing("", 0, "0", "", "1", "", "", "", "A")


def test_a_no_show_is_not_a_duel_but_a_disqualification_is():
    listing = career(fights(line("a", "dns"), line("a", "dq", shots=2, hits=1))).listing()
    assert (listing.duels, listing.wp, listing.tha) == (1, ".000", ".500")


def test_yr_is_the_earliest_year_with_the_sites_offset():
    found = [*fights(line("a"), played_on=date(1990, 1, 1))]
    found += fights(line("a"), played_on=date(1986, 12, 31))
    assert career(found).listing(year_offset=50).yr == "2036"


@pytest.mark.parametrize(("kills", "ace"), [(4, ""), (5, "A"), (9, "A"), (10, "2A"), (15, "3A")])
def test_an_ace_for_every_five_vehicle_kills(kills, ace):
    assert CareerRecord(vehicle_kills=kills).listing().ace == ace
