import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel.scales.checks import from_toml
from rules_engine.duel.scales.example import example_duel
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scales.words import lines_in_words, rules_in_words
from rules_engine.duel.scoring.placing import Ending
from rules_engine.duel.scoring.story import GROUNDS
from tests.rules_engine.played import closed, places, played, scores

# A scale, its plays, and the scores of a, b and c, worked by hand from the club's values.
WORKED = [
    ("kills", "a mobility_kill b; c kill b; a kill c", "3 0 1"),
    ("kills", "b surrender a; c wrecked", "2 0 0"),
    ("last-car-standing", "a kill b", "0 0 0"),
    ("avro-town-duel", "a firepower_kill b turn=4; b exit turn=30; c exit turn=30", "2 -4 -4"),
    ("avro-town-duel", "a breach amount=3 turn=30; a breach turn=31; c exit turn=31", "6 0 0"),
    ("avro-town-duel", "a pump_destroyed turn=40; b wrecked turn=41", "1 -4 0"),
    ("avro-town-race", "a checkpoint amount=4; a finish; b kill c; b breach", "8 0 0"),
    ("rodeo-ball", "b ball_destroyed; a goal", "10 0 0"),
    ("rodeo-banners", "a banner amount=2; b knockout c; c kart_damaged; b kill c", "10 3 1"),
    ("rodeo-trike", "a hit b; b trike_reached; c ram a; c trike_damaged amount=4", "-10 0 -4"),
    ("rodeo-trike", "a trike_reached; b clown_hit; a trike_out", "20 0 0"),
    ("rodeo-barrels", "a barrel_missed amount=2; a barrel_redone; a circuit; b circuit", "25 0 0"),
    ("avro-ice", "a target; a target; a jump; a target; b mobility_kill a", "2 2 0"),
    ("nova", "a kill b turn=5", "22 -8 0"),
    ("nova", "a kill b turn=6 method=ram; c ring turn=6; c ring turn=7", "13 -15 8"),
    ("nova", "b surrender a turn=9; c illegal_item amount=2 turn=1; c exit turn=9", "5 -5 -15"),
    ("vermont", "a internal_hit b amount=3; a kill b method=ram", "6 -1 0"),
    ("vermont", "c internal_hit b; a firepower_kill b method=hand_weapon; a kill b", "7.5 -1 0.5"),
    ("vermont", "a kill b shared_with=c", "2.5 -1 2.5"),
    ("pacific-northwest", "a kill b method=on_foot; c airborne_shot amount=3", "5 0 3"),
    ("pacific-northwest", "a through_armor b; c through_armor b method=ram", "2 1 1"),
    ("double-drum", "a figure_eight; b mobility_kill a; a firepower_kill b", "5 2 0"),
    ("tampa", "a kill b; b kill a method=on_foot; c pedestrian_kill method=ram", "2000 5000 2500"),
    ("tampa", "a obstacle amount=7; a driver_kill b; c crew_kill a amount=2", "2700 0 2000"),
    ("dragonflight", "a mobility_kill b; c firepower_kill b", "0 0 1"),
    ('lines = [{play = "record", points = 4, limit_in_duel = 1}]', "a record; b record", "4 0 0"),
    ('lines = [{play = "hit", points = 5, nth = 2}]', "a hit amount=3; b hit", "5 0 0"),
    ('lines = [{play = "died", points = -1, method = "heroic"}]', "a died method=heroic", "-1 0 0"),
    (
        'lines = [{play = "Mobility", points = 2}, {play = "wreck", points = -1}]',
        "a kill b; c wrecked",
        "2 0 -1",
    ),
    ("kills", "a award amount=-1.5; b award amount=1 shared_with=c", "-1.5 0.5 0.5"),
]


@pytest.mark.parametrize(("scale", "script", "expected"), WORKED)
def test_a_scale_gives_its_clubs_scores(scale, script, expected):
    assert scores(played(scale, script)) == dict(zip("abc", expected.split(), strict=True))


def test_every_shipped_scale_is_worked_above_and_can_be_shown():
    assert set(shipped()) <= {scale for scale, *_ in WORKED}
    for scale in shipped().values():
        assert len(lines_in_words(scale)) == len(scale.lines)
        assert " wins" in next(rules_in_words(scale))
        assert {told.doubt for told in example_duel(scale).told()} <= {"", GROUNDS}


def test_place_points_are_given_at_the_end_by_survival_and_shared():
    duel = played("nova", "c wrecked turn=9")
    assert scores(duel) == {"a": "0", "b": "0", "c": "-8"}
    assert scores(closed(duel)) == {"a": "12.5", "b": "12.5", "c": "-3"}


@pytest.mark.parametrize(
    ("scale", "script", "expected"),
    [
        ("kills", "a mobility_kill c; b kill c", "1 1 3"),
        ("last-car-standing", "b kill a; b exit", "3 2 1"),
        ("dragonflight", "a kill c; b wrecked", "1 2 2"),
        ('tiebreaks = ["earliest_kill"]', "b kill c; a kill b", "2 1 3"),
        ('tiebreaks = ["last_out"]', "a wrecked; b died", "3 2 1"),
        ('tiebreaks = ["most_kills"]', "c kill a", "2 2 1"),
        (
            'order = "survival"\nlines = [{play = "prize", finishes = true}]',
            "c prize; a prize",
            "2 3 1",
        ),
    ],
)
def test_places_follow_the_scale(scale, script, expected):
    assert places(closed(played(scale, script))) == dict(
        zip("abc", map(int, expected.split()), strict=True)
    )


@pytest.mark.parametrize(
    ("scale", "script", "ending"),
    [
        ("kills", "a kill b", None),
        ("kills", "a kill b; c exit", Ending.LAST_RUNNING),
        ("double-drum", "a mobility_kill b; c mobility_lost", Ending.LAST_RUNNING),
        ("double-drum", "a figure_eight amount=3", Ending.TARGET_SCORE),
        ("turn_limit = 30", "a hit turn=30 phase=4", None),
        ("turn_limit = 30", "a hit turn=30 phase=5; b hit turn=2", Ending.TURN_LIMIT),
    ],
)
def test_an_ending_is_offered_and_then_recorded(scale, script, ending):
    duel = played(scale, script)
    assert duel.played.ending_due == ending
    assert closed(duel).played.closed.ending == (ending or Ending.REFEREE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('lines = [{play = "x", points = "__import__(1)"}]', "cannot be read"),
        ('lines = [{play = "x", pionts = 1}]', "unknown field `pionts`"),
        ('lines = [{play = "?"}]', "play is missing"),
        ('lines = [{play = "award"}]', "has no line"),
        ('lines = [{play = "x"}, {play = "x", from_turn = 9, to_turn = 2}]', "Row 2.*before"),
        ("lines = [" + '{play = "x"},' * 61 + "]", "60 lines"),
        ("places = [inf]", "must be a number"),
    ],
)
def test_a_bad_scale_names_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        from_toml(f'name = "Ours"\n{text}')


def test_a_play_that_nobody_records_cannot_win():
    with pytest.raises(Refused, match="cannot win"):
        from_toml('name = "Ours"\nlines = [{ play = "exit_with_mobility", wins = true }]')
