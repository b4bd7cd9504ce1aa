import re
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.core.errors import Refused
from rules_engine.duel import stream
from rules_engine.duel.deciding import plays
from rules_engine.duel.play import COMMON, PlayKind, Target
from rules_engine.duel.results import settle
from rules_engine.duel.rulings.on_plays import KillReassigned
from rules_engine.duel.rulings.on_record import Reopened
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.story import DoubtReason, sentence
from rules_engine.duel.sheets import SheetLine
from tests.rules_engine.given import fold, rule
from tests.rules_engine.played import closed, places, play, played, scores


def undo(duel, entry):
    return fold(duel, plays.undo(duel, entry))


def test_a_closed_duel_is_a_result_sheet_and_an_open_one_is_nothing():
    script = "a shot amount=2; a hit b; a mobility_kill b; c kill b; c crew_kill b; b driver_kill c"
    duel = played("kills", script + "; a pedestrian_kill", counts_shots=True)
    assert settle("d", duel) == []
    one = Decimal(1)
    assert closed(duel).lines == (
        SheetLine("a", 1, points=one, shots=3, hits=1, kills=0, combatants_killed=1, died=False),
        SheetLine("c", 1, points=one, shots=0, hits=0, kills=1, combatants_killed=1, died=True),
        SheetLine("b", 3, points=0, shots=0, hits=0, kills=0, combatants_killed=1, died=False),
    )


def test_with_the_switch_off_shots_are_not_counted_and_with_no_values_nor_is_a_score():
    line = closed(played("last-car-standing", "a hit b")).lines[0]
    assert (line.shots, line.hits, line.points) == (None, None, None)


def test_a_wreck_is_nobodys_kill_and_a_split_kill_is_the_first_nameds():
    duel = played("kills", "a mobility_kill b; b wrecked; c kill d shared_with=a", "abcd")
    assert {line.duellist: line.kills for line in closed(duel).lines} == {
        "a": 0,
        "b": 0,
        "c": 1,
        "d": 0,
    }


def test_thirds_that_add_up_are_level_with_a_whole():
    split = "a mobility_kill e shared_with=bc; a kill f shared_with=bc; d firepower_kill e"
    assert [places(played("kills", split, "abcdef"))[who] for who in "abcd"] == [1, 1, 1, 1]


def test_team_mates_are_placed_together_and_each_get_a_whole_win():
    script = "a enter team=R; b enter team=R; c enter team=B; d enter; c kill a; b kill c; d exit"
    duel = played("last-car-standing", script, "", in_teams=True)
    assert duel.played.ending_due == "last_running"
    assert [(r.duellist, r.place, r.half_wins) for r in settle("d", closed(duel))] == [
        ("a", 1, 2),
        ("b", 1, 2),
        ("d", 3, 0),
        ("c", 4, 0),
    ]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ({"order": ("c",)}, {"a": 1, "c": 2, "b": 3}),
        ({"winners": ("b", "c")}, {"b": 1, "c": 1, "a": 3}),
        ({"winners": ()}, {"a": 2, "b": 3, "c": 3}),
    ],
)
def test_the_referee_can_break_a_tie_name_winners_or_name_nobody_with_a_reason(call, expected):
    with pytest.raises(Refused, match="reason is missing"):
        closed(played("kills", "a kill b"), **call)
    assert places(closed(played("kills", "a kill b"), reason="Why", **call)) == expected


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("a kill a", "against themselves"),
        ("a kill b shared_with=b", "against themselves"),
        ("a mobility_kill b; c mobility_kill b", "already lost its mobility"),
        ("b wrecked; a kill b", "already lost its mobility and firepower"),
        ("b died; a driver_kill b", "already dead"),
        ("a kill z", "target has not entered"),
        ("z hit", "duellist has not entered"),
        ("a enter", "already entered"),
        ("b exit; a hit b", "left the arena"),
        ("a kill", "needs a target"),
        ("a exit b", "has no target"),
        ("a teleport", "no play “teleport”"),
        ("a kill b amount=2", "happens once"),
        ("a hit amount=0.5", "whole number"),
        ("a hit phase=6", "5 phases"),
        ("a hit method=rma", "method must be"),
    ],
)
def test_an_impossible_play_is_refused_with_its_reason(script, cause):
    with pytest.raises(Refused, match=cause):
        played("kills", script)


def test_a_scale_with_time_rules_needs_the_turn():
    with pytest.raises(Refused, match="give the turn"):
        played("avro-town-duel", "a breach")


def test_a_closed_duel_takes_nothing_until_it_is_reopened():
    duel = closed(played("kills", "a kill b"))
    for change in (lambda: play(duel, "a hit"), lambda: undo(duel, 6), lambda: closed(duel)):
        with pytest.raises(plays.Closed):
            change()
    rule(duel, Reopened())
    assert scores(play(duel, "d enter; d kill a"))["d"] == "2"


def test_undoing_an_early_play_scores_the_later_ones_again():
    duel = played("kills", "a mobility_kill b; c kill b")
    assert scores(undo(duel, 6)) == {"a": "0", "b": "0", "c": "2"}
    with pytest.raises(Refused, match="must stay entered"):
        undo(duel, 4)
    assert list(scores(undo(duel, 3))) == ["c", "b"]


def test_a_play_that_a_new_scale_lacks_stands_in_doubt_and_scores_nothing():
    duel = played("double-drum", "a figure_eight; b kill a")
    fold(duel, plays.restate(duel, shipped()["kills"]))
    assert scores(duel) == {"a": "0", "b": "2", "c": "0"}
    assert [told.entry for told in duel.told if told.doubt] == [6]


@pytest.mark.parametrize(
    ("second", "origin", "flag"),
    [
        ("a hit b", {"device": "two", "seen": 5}, DoubtReason.TWIN),
        ("c kill b", {"device": "two", "seen": 5}, DoubtReason.CREDIT),
        ("c kill b", {"device": "two", "seen": 7}, DoubtReason.NONE),
        ("a hit b", {"device": "one", "seen": 5}, DoubtReason.NONE),
        ("c hit b", {"device": "two", "seen": 5}, DoubtReason.NONE),
    ],
)
def test_a_play_made_without_sight_of_another_scorers_is_flagged(second, origin, flag):
    duel = play(played("kills"), "a hit b; a mobility_kill b", device="one", seen=5)
    assert play(duel, second, **origin).played.plays[8].flag == flag


def test_plays_read_as_sentences():
    duel = played(
        "nova", "a mobility_kill b turn=9; c firepower_kill b turn=9 method=ram shared_with=a"
    ).played
    names = {"a": "Ada", "b": "Bo", "c": "Cy"}
    assert [
        sentence(duel.scoreboard, t.play, names, t.outcome.completes_kill) for t in duel.told()[3:]
    ] == [
        "Ada stops Bo's vehicle.",
        "Cy silences Bo's guns by ram, which completes the kill, sharing the credit with Ada.",
    ]


def test_a_sheet_cannot_overwrite_plays():
    duel = closed(played("kills", "a kill b"))
    assert stream.correct(duel, duel.heading, duel.lines) == []
    with pytest.raises(Refused, match="play by play"):
        stream.correct(duel, duel.heading, duel.lines[1:])


clauses = st.tuples(
    st.sampled_from("abcd"), st.sampled_from([*COMMON]), st.sampled_from([*"abcd", ""])
)


@given(st.sampled_from([*shipped()]), st.lists(clauses, max_size=40))
def test_any_history_adds_up_and_an_undo_restores_it(scale, clauses):
    duel = played(scale, "", "abcd", counts_shots=True)
    for turn, clause in enumerate(clauses):
        before = scores(duel), places(duel)
        with suppress(Refused):
            undo(play(duel, f"{' '.join(clause)} turn={turn}"), duel.entries)
            assert (scores(duel), places(duel)) == before
            play(duel, f"{' '.join(clause)} turn={turn}")
    entrants = duel.played.scoreboard.entrants
    assert entrants == {
        p.entrant.duellist: p.entrant for p in duel.played.placings(duel.played.scale)
    }
    credits = [credit for told in duel.told for credit in told.outcome.credits]
    for who, entrant in entrants.items():
        assert entrant.score == sum(points for duellist, points in credits if duellist == who)
    assert sum(e.kills for e in entrants.values()) <= sum(not e.halves for e in entrants.values())


@pytest.mark.parametrize(
    "script", ["a finish; a finish", "a wrecked; a finish; a finish", "a died; a finish"]
)
def test_nobody_finishes_twice_or_dead(script):
    with pytest.raises(Refused, match=r"has finished|is dead"):
        played("avro-town-race", script)


def test_a_play_with_no_turn_is_in_doubt_once_the_scale_needs_one():
    duel = played("kills", "a kill b")
    fold(duel, plays.restate(duel, shipped()["nova"]))
    assert "give the turn" in duel.told[-1].doubt


def test_a_dead_duellists_gunner_or_mine_still_scores_and_is_not_flagged():
    duel = played("kills", "b driver_kill a; a hit b; a kill c")
    assert scores(duel)["a"] == "2"
    assert [one for one in duel.told if one.doubt] == []


def test_the_guides_example_is_recorded_counted_told_and_reassigned(monkeypatch):
    guide = Path(__file__).parents[3] / "docs/architecture/adding-a-play.md"
    [entry] = re.findall(r"```python\n(.*?)```", guide.read_text("utf-8"), re.S)
    [(key, kind)] = eval(f"{{{entry}}}", {"PlayKind": PlayKind, "Target": Target}).items()
    monkeypatch.setitem(COMMON, key, kind)
    duel = played("kills", f"a {key} b")
    told, names = duel.told[-1], {"a": "Ada", "b": "Bo"}
    assert (
        sentence(duel.played.scoreboard, told.play, names) == "Ada shoots down Bo's ejected gunner."
    )
    assert [line.duellist for line in duel.played.sheet() if line.combatants_killed] == ["a"]
    rule(duel, KillReassigned(told.entry, "c"))
    assert [line.duellist for line in duel.played.sheet() if line.combatants_killed] == ["c"]
