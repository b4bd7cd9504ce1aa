from decimal import Decimal

import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Automatic, HitObject, Leave, NextPhase, Start, State
from rules_engine.duel.rulings.on_plays import RemovalOverturned
from rules_engine.duel.scenarios.rodeo.ball import HerderState
from rules_engine.duel.scenarios.rodeo.banners import BannerGiven, banner
from rules_engine.duel.scenarios.rodeo.deflection import BallGiven, Velocity, ball
from rules_engine.duel.scoring.placing import Ending
from rules_engine.duel.staging import id_of
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import fire
from tests.rules_engine.duel.scenarios.stage import Stage, at, move, points, refused, tapped
from tests.rules_engine.given import rule

BALL, KART = "The ball", id_of("Kart 1")


def herding(die=1, **staging):
    stage = Stage("rodeo-ball", **staging)
    stage.do(move("launch"), die)
    return stage


@pytest.mark.parametrize(("die", "heading"), list(enumerate((0, 180, 270, 90, 315, 135), 1)))
def test_one_die_launches_the_ball(die, heading):
    stage = herding(die)
    assert stage.shows(BALL) == f"15 mph, heading {heading}°, 6 DP"
    stage.refuses(move("launch"), "in play already")


def test_the_ball_slows_at_the_start_of_each_turn_until_it_stops():
    stage, speeds = herding(), []
    for now in ((1, 5), (2, 1), (6, 5), (7, 1), (8, 1)):
        stage.run_to(*now)
        speeds.append(stage.shows(BALL).split()[0])
        if now == (2, 1):
            assert 'moves 1"' in stage.due
    assert speeds == ["15", "12.5", "2.5", "0", "0"]


@pytest.mark.parametrize(
    ("car", "own", "measure", "after"),
    [
        ((90, 0), (20, 225), "squares", (70, 344)),
        ((90, 0), (20, 225), "ruler", (80, 349)),
        ((10, 90), (0, 0), "squares", (10, 90)),
        ((15, 90), (2.5, 90), "squares", (30, 90)),
        ((20, 0), (12.5, 180), "ruler", (0, 0)),
    ],
)
def test_a_deflection_adds_whole_squares(car, own, measure, after):
    found = ball(BallGiven(Velocity(*car), Velocity(*own), measure))
    assert (found.speed, found.heading) == after


@pytest.mark.parametrize(("ruler", "after"), [(0, "70 mph, heading 344°"), (1, "80 mph, heading")])
def test_a_hit_deflects_the_ball_and_harms_nothing(ruler, after):
    stage = herding(speed=90, ruler=ruler)
    before = stage["a"].copy()
    stage.do(move("rebound", heading=225))
    stage.do(move("hit_ball", "a", heading=0))
    stage.refuses(HitObject("a", thing=id_of(BALL)), "harms nothing")
    assert stage.shows(BALL).startswith(after)
    assert (stage["a"], stage.thing(BALL).dp) == (before, 6)


def test_goals_are_placed_highest_roll_first_and_a_tie_is_rolled_again():
    stage = Stage("rodeo-ball")
    stage.do(move("order_goals"), 7, 7, 4, 9)
    assert [HerderState(stage[who]).goal_order for who in "ab"] == [2, 1]


def test_the_first_goal_ends_the_event_unless_it_is_the_long_game():
    stage = herding()
    stage.do(move("goal", "b"))
    assert (stage.points, stage.duel.played.ending_due) == ("0 10", Ending.DECIDED)
    stage.refuses(move("launch"), "first goal")
    stage.refuses(move("goal", "a"), "No ball")
    refused(tapped("rodeo-ball", "a goal"), "b goal", "first goal")
    stage = herding(long_game=1)
    stage.do(move("goal", "b"))
    stage.do(move("launch"), 1)
    stage.do(move("goal", "b"))
    assert (stage.points, stage.duel.played.ending_due) == ("0 20", None)
    assert points(tapped("rodeo-ball", "a goal; b goal; a goal", long_game=1)) == "20 10 0"


@pytest.mark.parametrize("overturned", [False, True])
def test_whoever_destroys_the_ball_must_leave_before_the_next_unless_overturned(overturned):
    stage = herding()
    stage.do(at(BALL, "b"), 12, 5)
    stage.next_phase()
    assert stage.shows(BALL) == "15 mph, heading 0°, 1 DP"
    stage.do(at(BALL), 12, 2)
    stage.next_phase()
    assert [one.removed for one in stage.duel.played.scoreboard.entrants.values()] == [True, False]
    stage.refuses(move("launch"), "must leave first")
    if overturned:
        rule(stage.duel, RemovalOverturned(stage.entry_of("ball_destroyed")))
    else:
        stage.do(Leave("a"))
    stage.do(move("launch"), 2)
    assert (stage.shows(BALL), stage.duel.fight.audit()) == ("15 mph, heading 180°, 6 DP", [])


def scramble(speed=30, **options):
    stage = Stage("rodeo-banners", speed=None, **options)
    stage.run_to(6)
    stage.start(speed)
    return stage


def test_the_karts_have_five_turns_to_themselves_and_cycles_enter_at_50_at_most():
    stage = Stage("rodeo-banners", speed=None)
    assert [kart.speed for kart in stage.arena.present()] == [30] * 6
    assert len(Stage("rodeo-banners", speed=None, karts=1).arena.present()) == 2
    stage.run_to(5, 5)
    stage.refuses(Start("a", 50), "head start")
    stage.next_phase()
    stage.refuses(Start("a", 55), "50 mph at most")
    stage.start(50)


@pytest.mark.parametrize(
    ("inches", "crossing", "stationary", "needed"),
    [("0.5", 0, 0, 8), ("0.26", 1, 0, 7), ("0.25", 0, 0, 7), ("0.5", 0, 1, 6), ("0", 1, 1, 4)],
)
def test_the_bonuses_to_a_banner_roll_add_up(inches, crossing, stationary, needed):
    assert banner(BannerGiven(Decimal(inches), crossing, stationary)).needed == needed
    with pytest.raises(Refused, match="only from within"):
        banner(BannerGiven(Decimal("0.51")))


def test_a_banner_is_tried_for_once_a_second_and_taken_once():
    stage, grab = scramble(), move("grab", "a", "Kart 1")
    stage.do(grab, 7)
    stage.run_to(6, 5)
    stage.refuses(move("grab", "a", "Kart 2"), "once a second")
    stage.next_phase()
    stage.do(grab, 8)
    stage.refuses(move("grab", "b", "Kart 1"), "lost its banner")
    stage.refuses(fire(KART, "a", aim="tire"), "without firing")
    stage.state("b", speed=0)
    stage.do(move("grab", "b", "Kart 2", close=1, crossing=1), 4)
    stage.do(Leave(KART))
    assert (stage.points, stage.shows("Banners")) == ("5 5", "4 still flying")


def test_a_kart_aims_only_at_tires_and_scores_nothing():
    stage = scramble()
    stage.refuses(fire(KART, "a"), "only at tires")
    stage.refuses(Automatic(KART, 0, True), "only at tires")
    stage.roll(fire(KART, "a", aim="tire", range=Decimal(0)), 6)
    stage.roll(NextPhase(), 1)
    assert (stage["a"].tire(0).dp, stage.plays()) == (2, [])


def test_the_option_of_no_firing_without_a_banner():
    stage = scramble(banner_first=1)
    stage.do(move("grab", "b", "Kart 1"), 8)
    stage.refuses(fire(), "until its duellist has a banner")
    stage.refuses(Automatic("a", 0, True), "until its duellist has a banner")
    stage.do(fire("b", "a"), 2)
    duel = tapped("rodeo-banners", "a ram b; b banner; b hit a", banner_first=1)
    refused(duel, "a shot b", "until its duellist has a banner")


def test_a_kart_gives_its_point_once_to_each_and_a_knockout_is_points_beside_the_kill():
    stage = scramble()
    for shooters in ("ab", "a"):
        for who in shooters:
            stage.do(fire(who, KART, "front", range=Decimal(0)), 12, 1)
        stage.roll(NextPhase())
        stage.run_to(stage.arena.turn + 1)
    assert (stage.points, stage[KART].armor(Face.FRONT).dp) == ("1 1", 2)
    stage.do(State("b", {"plant": 0}, by="a"))
    assert (stage.points, stage.plays()[-2:]) == ("4 1", ["a mobility_kill b", "a knockout b"])


def test_tapped_banners_karts_and_knockouts_each_count_once():
    script = "a banner thing=kart_1; a kart_damaged thing=kart_1; b kart_damaged thing=kart_1"
    duel = tapped("rodeo-banners", f"{script}; b banner amount=2; a knockout c", karts=1)
    refused(duel, "c banner", "its banner only once")
    refused(duel, "a kart_damaged thing=kart_1", "only once")
    refused(duel, "b knockout c", "only once")
    assert points(duel) == "9 11 0"
    assert duel.played.scoreboard.entrants["a"].kills == 0
