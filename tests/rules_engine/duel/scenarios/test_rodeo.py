"""What runs through all four events: removals, prestige, and who may enter."""

import pytest

from rules_engine.careers.characters import Character
from rules_engine.careers.deeds import deeds_in
from rules_engine.careers.ledgers import CareerFight, Ledgers
from rules_engine.championship.programmes.presets import preset
from rules_engine.core.errors import Refused
from rules_engine.duel.deciding import plays
from rules_engine.duel.results import settle
from rules_engine.duel.rulings.on_duellists import Disqualified
from rules_engine.duel.rulings.on_plays import PlayLetStand, RemovalOverturned
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.scenarios.rodeo.entry import CharacterGiven, rodeo_character
from rules_engine.duel.scoring.story import GROUNDS
from rules_engine.duel.sheets import Status
from rules_engine.vehicles.stock import stock_design
from tests.rules_engine.duel.arena.table import car, carrying
from tests.rules_engine.duel.scenarios.stage import Stage, entry_of, move, tapped
from tests.rules_engine.given import rule
from tests.rules_engine.played import closed, parse

RODEO = preset("autoduel-rodeo").programme


def result(duel):
    return next(one for one in settle("d", duel) if one.duellist == "a")


def flags(duel):
    return [told.doubt for told in duel.told if told.doubt]


def test_the_preset_has_the_four_events_their_sponsors_and_the_money():
    assert [(s.setting.scale.staging.scenario, s.setting.sponsor) for s in RODEO.stages] == [
        ("rodeo-ball", "Mitsui"),
        ("rodeo-banners", "Cycle Concepts"),
        ("rodeo-trike", "Kane Motors"),
        ("rodeo-barrels", ""),
    ]
    prizes = RODEO.prizes
    assert (prizes.fee, prizes.purse, prizes.prestige_bonus) == (10_000, (20_000,), False)


@pytest.mark.parametrize(
    ("key", "kind", "expels"),
    [("rodeo-ball", "ball_destroyed", False), ("rodeo-trike", "clown_hit", True)],
)
def test_a_removal_has_its_scope_and_can_be_overturned_and_restored(key, kind, expels):
    def standing():
        return result(duel).status, result(duel).expelled

    duel = closed(tapped(key, f"a {kind}"))
    assert standing() == (Status.DQ, expels)
    rule(duel, RemovalOverturned(entry_of(duel, kind)))
    assert standing() == (Status.FOUGHT, False)
    for entry in (entry_of(duel, kind), entry_of(duel, "enter")):
        with pytest.raises(Refused, match="removes nobody"):
            rule(duel, RemovalOverturned(entry))
    rule(duel, Overturned(1))
    assert standing() == (Status.DQ, expels)


@pytest.mark.parametrize("full_depth", [False, True])
def test_a_shortcut_is_flagged_until_the_referee_rules_either_way(full_depth):
    duel = tapped("rodeo-barrels", "a shortcut")
    if full_depth:
        duel = (stage := Stage("rodeo-barrels", speed=20)).duel
        stage.do(move("shortcut", "a"))
    assert (flags(closed(duel)), result(duel).status) == ([GROUNDS], Status.FOUGHT)
    rule(duel, Disqualified("a"))
    assert (flags(duel), result(duel).status) == ([], Status.DQ)
    assert flags(rule(duel, Overturned(1))) == [GROUNDS]
    rule(duel, PlayLetStand(entry_of(duel, "shortcut")))
    assert (flags(duel), result(duel).status) == ([], Status.FOUGHT)


def test_prestige_is_doubled_but_the_loss_for_a_clown_is_not():
    def postings(duel, prizes):
        fight = CareerFight(result(duel), deeds_in(duel.played)["a"], "c", prizes)
        found = Ledgers([Character()], [fight]).postings
        return [one.amount for one in found if one.account == "prestige"]

    won, plain = closed(tapped("rodeo-trike", "a trike_out")), type(RODEO.prizes)()
    assert sum(postings(won, RODEO.prizes)) == 2 * sum(postings(won, plain)) > 0
    duel = closed(tapped("rodeo-trike", "a clown_hit"))
    assert min(postings(duel, RODEO.prizes)) == -10
    rule(duel, RemovalOverturned(entry_of(duel, "clown_hit")))
    assert min(postings(duel, RODEO.prizes)) > 0


@pytest.mark.parametrize(
    ("skills", "gear", "allowed"),
    [
        ({"Gunner": 4, "Driver": 2}, ["Heavy pistol", "spare clip", "improved body armor"], True),
        ({"Gunner": 4, "Driver": 3}, [], False),
        ({"Gunner": 5}, [], False),
        ({"Mechanic": 3, "Runner": 2}, [], True),
        ({"Mechanic": 4}, [], False),
        ({}, ["spare clip", "spare clip"], False),
        ({}, ["grenade"], False),
    ],
)
def test_the_character_and_gear_check(skills, gear, allowed):
    assert rodeo_character(CharacterGiven(skills, gear)).allowed == allowed


def test_the_same_check_is_made_of_a_vehicle_that_is_fielded():
    outfit = tapped("rodeo-ball").played.scoreboard.scenario.outfit
    katana = stock_design("katana-2036")
    stage = Stage("rodeo-ball", outfit(katana, {"Gunner": 4, "Driver": 2}), outfit(katana, {}))
    assert stage.figures("a", "body_armor.0 clips.0.0") == [6, 1]
    for key, vehicle, cause in (
        ("rodeo-ball", car(), "supplies its vehicles"),
        ("rodeo-trike", outfit(katana, {}), "supplies its vehicles"),
        ("rodeo-ball", outfit(katana, {"Gunner": 5}), "At most 4"),
        ("rodeo-ball", outfit(katana, {"Gunner": 4, "Cyclist": 3}), "adds 7"),
        ("rodeo-barrels", carrying("rifle"), "only gear"),
    ):
        with pytest.raises(Refused, match=cause):
            Stage(key, vehicle, vehicle, speed=None)


def test_what_the_engine_resolves_cannot_also_be_tapped():
    with pytest.raises(Refused, match="referee's console"):
        plays.record(Stage("rodeo-ball").duel, parse("a goal"))
