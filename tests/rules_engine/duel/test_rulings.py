from decimal import Decimal

import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel.deciding import plays
from rules_engine.duel.docket.effects import Place
from rules_engine.duel.results import Conditions, awaits_tiebreak, settle
from rules_engine.duel.rulings.on_duellists import Disqualified, PointsAdjusted, Suspended
from rules_engine.duel.rulings.on_plays import (
    KillReassigned,
    PlayAmended,
    PlayInserted,
    PlayLetStand,
    PlayVoided,
)
from rules_engine.duel.rulings.on_record import Overturned, Reopened
from rules_engine.duel.rulings.on_results import DuelVoided, KillMoved, Rescored, ResultSet
from rules_engine.duel.scales.library import shipped
from tests.rules_engine.given import duel, line, rule
from tests.rules_engine.played import closed, parse, play, played, scores

# The three entrants are entries 3 to 5.
FIRST, SECOND = 6, 7


def fight():
    return closed(played("kills", "a mobility_kill b; c firepower_kill b; a kill c"))


def figures(state, *facts, struck=()):
    lines = settle("d", state, Conditions(struck))
    return {r.duellist: tuple(getattr(r, fact) for fact in facts) for r in lines}


def doubts(state):
    return [one.entry for one in state.told if one.doubt]


@pytest.mark.parametrize(
    ("ruling", "place_score_kills"),
    [
        (PlayVoided(FIRST), {"a": (1, 2, 1), "c": (2, 1, 0), "b": (3, 0, 0)}),
        (
            PlayAmended(SECOND, parse("a firepower_kill b")),
            {"a": (1, 4, 2), "b": (2, 0, 0), "c": (2, 0, 0)},
        ),
        (
            PlayInserted(SECOND, parse("b mobility_kill c")),
            {"a": (1, 2, 1), "b": (2, 1, 0), "c": (2, 1, 1)},
        ),
        (KillReassigned(8, "b"), {"b": (1, 2, 1), "a": (2, 1, 0), "c": (2, 1, 1)}),
        (KillReassigned(8), {"a": (1, 1, 0), "c": (1, 1, 1), "b": (3, 0, 0)}),
        (PointsAdjusted("b", Decimal(4)), {"b": (1, 4, 0), "a": (2, 3, 1), "c": (3, 1, 1)}),
        (
            ResultSet((Place("c", 1), Place("a", 2), Place("b"))),
            {"c": (1, 1, 1), "a": (2, 3, 1), "b": (None, 0, 0)},
        ),
        (Disqualified("a"), {"c": (1, 1, 1), "b": (2, 0, 0), "a": (None, 0, 1)}),
        (Rescored(shipped()["avro-town-duel"]), {"a": (1, 6, 1), "c": (2, -2, 1), "b": (3, -4, 0)}),
        (DuelVoided(), {}),
    ],
)
def test_a_ruling_takes_effect_is_overturned_and_comes_back(ruling, place_score_kills):
    state = rule(fight(), ruling)
    assert figures(state, "place", "score", "kills") == place_score_kills
    assert settle("d", rule(state, Overturned(1))) == settle("d", fight())
    assert figures(rule(state, Overturned(2)), "place", "score", "kills") == place_score_kills


def test_a_later_play_that_no_longer_makes_sense_stands_flagged_until_it_is_let_stand():
    state = rule(fight(), PlayInserted(FIRST, parse("a firepower_kill b")))
    assert doubts(state) == [SECOND]
    assert scores(state) == {"a": "4", "b": "0", "c": "0"}
    assert doubts(rule(state, PlayLetStand(SECOND))) == []
    assert doubts(rule(state, Overturned(2))) == [SECOND]


def test_an_inserted_play_can_itself_be_ruled_on_and_keeps_its_place():
    state = rule(fight(), PlayInserted(FIRST, parse("b hit a")))
    rule(state, PlayInserted(10, parse("b shot a")), PlayVoided(10))
    slots = [(slot.entry, slot.void) for slot in state.played.timeline()[3:]]
    assert slots == [(FIRST, False), (10, True), (11, False), (SECOND, False), (8, False)]


def test_a_scorer_cannot_undo_what_was_ruled_on_or_play_on_in_a_void_duel():
    state = rule(played("kills", "a hit b"), PlayAmended(FIRST, parse("a shot b")))
    with pytest.raises(Refused, match="Ruling 1 concerns"):
        plays.undo(state, FIRST)
    with pytest.raises(plays.Closed):
        play(rule(state, DuelVoided()), "a hit b")


def test_on_a_sheet_a_kill_moves_and_an_adjusted_score_places_again():
    state = duel(line("a", points=3, kills=2), line("b", points=2, kills=0))
    rule(state, KillMoved("a", "b"), PointsAdjusted("a", Decimal("-1.5")))
    assert figures(state, "place", "score", "kills") == {"b": (1, 2, 1), "a": (2, 1.5, 1)}


def test_struck_results_move_others_up_and_leave_every_kill():
    assert figures(fight(), "place", "kills", struck={"a"}) == {
        "c": (1, 1),
        "b": (2, 0),
        "a": (None, 1),
    }


def test_a_tie_for_first_awaits_the_referee_until_the_result_is_set():
    state = closed(played("kills", "a kill c; b kill a"))
    assert awaits_tiebreak(state, settle("d", state))
    rule(state, ResultSet((Place("a", 1), Place("b", 1), Place("c", 3))))
    assert not awaits_tiebreak(state, settle("d", state))


@pytest.mark.parametrize(
    ("rulings", "cause"),
    [
        ([PlayVoided(99)], "no such play"),
        ([PlayVoided(3)], "must stay entered"),
        ([PlayVoided(FIRST), PlayVoided(FIRST)], "already void"),
        ([PlayAmended(FIRST, parse("a kill a"))], "against themselves"),
        ([PlayAmended(FIRST, parse("a mobility_kill b"))], "as it already stands"),
        ([PlayInserted(8, parse("a kill c"))], "already lost"),
        ([PlayLetStand(FIRST)], "not flagged"),
        ([ResultSet((Place("a", 1), Place("a", 2), Place("b", 3)))], "once each"),
        ([ResultSet((Place("a", 1), Place("b", 2)))], "once each"),
        ([PointsAdjusted("z", Decimal(1))], "did not take part"),
        ([PointsAdjusted("a", Decimal(0))], "changes nothing"),
        ([DuelVoided(), Disqualified("a")], "is void"),
        ([Reopened(), Overturned(1)], "close again"),
        ([DuelVoided(), Overturned(1), Overturned(1)], "already overturned"),
        ([Suspended("a", None, None)], "cannot be made on a duel"),
    ],
)
def test_a_ruling_that_cannot_be_is_refused_with_its_cause(rulings, cause):
    state = rule(fight(), *rulings[:-1])
    with pytest.raises(Refused, match=cause):
        rule(state, rulings[-1])
