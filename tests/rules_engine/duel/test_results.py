import pytest

from rules_engine.core.errors import Invalid, Refused
from rules_engine.core.event import UnknownEvent
from rules_engine.duel import stream
from rules_engine.duel.results import settle
from rules_engine.duel.rulings.on_duellists import Disqualified
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.sheets import Status
from rules_engine.people.clubs import ClubDescribed
from tests.rules_engine.given import duel, fold, line, results, rule


def places(found):
    return {result.duellist: result.place for result in found}


def barred(state, name):
    return rule(state, Disqualified(name))


def overturned(state, ruling):
    return rule(state, Overturned(ruling))


def test_places_are_kept_as_given_when_only_some_entrants_are_listed():
    assert places(results(line("a", 2), line("b", 7))) == {"a": 2, "b": 7}


def test_a_place_after_a_tie_makes_room_for_it():
    found = results(line("a", 1), line("b", 1), line("c", 2), line("d", 3), line("e", 9))
    assert places(found) == {"a": 1, "b": 1, "c": 3, "d": 4, "e": 9}


def test_with_no_places_scores_give_the_order():
    found = results(
        line("a", points="-1"),
        line("b", points=4),
        line("c", points="4.0"),
        line("d", "dnf", points=9),
        line("e"),
    )
    assert places(found) == {"b": 1, "c": 1, "a": 3, "d": None, "e": None}


@pytest.mark.parametrize(
    ("lines", "half_wins"),
    [
        ([line("a", 1), line("b", 2)], [2, 0]),
        ([line("a", 1), line("b", 1), line("c", 1)], [1, 1, 1]),
        ([line("a", 1, team="Reds"), line("b", 1, team="REDS"), line("c", 3)], [2, 2, 0]),
        ([line("a", 1, team="Reds"), line("b", 1, team="Reds"), line("c", 1)], [1, 1, 1]),
        ([line("a", 2), line("b", "dnf")], [0, 0]),
    ],
)
def test_who_gets_how_much_of_a_win(lines, half_wins):
    assert [result.half_wins for result in results(*lines)] == half_wins


def test_those_behind_a_disqualified_duellist_move_up_and_all_tallies_stay():
    state = duel(line("a", 1, points=6, kills=2), line("b", 2, points=3), line("c", 5))
    b, c, a = settle("d", barred(state, "a"))
    assert (b.place, b.half_wins, c.place) == (1, 2, 4)
    assert (a.place, a.status, a.score, a.half_wins, a.kills) == (None, Status.DQ, 0, 0, 2)


def test_a_disqualified_duellist_keeps_a_negative_score():
    assert results(line("a", "dq", points=-2))[0].score == -2


def test_disqualifying_one_of_two_winners_leaves_a_whole_win():
    found = settle("d", barred(duel(line("a", 1), line("b", 1), line("c", 3)), "a"))
    assert [(r.duellist, r.place, r.half_wins) for r in found[:2]] == [("b", 1, 2), ("c", 2, 0)]


def test_a_sheet_that_already_closed_up_behind_its_dq_is_not_closed_up_twice():
    found = results(line("a", 1, status=Status.DQ), line("b", 1), line("c", 2), line("d", 3))
    assert places(found) == {"a": None, "b": 1, "c": 2, "d": 3}


def test_an_overturn_restores_every_result_and_can_itself_be_overturned():
    state = duel(line("a", 1, points=6), line("b", 2, points=3))
    before = settle("d", state)
    ruled = settle("d", barred(state, "a"))
    assert ruled != before
    assert settle("d", overturned(state, 1)) == before
    assert settle("d", overturned(state, 2)) == ruled
    assert state.docket.overturned() == {2: 3}
    assert state.docket.root(3).duellist == "a"


def test_rulings_that_would_do_nothing_are_refused():
    state = barred(duel(line("a", 1), line("b", "dns")), "a")
    for name, cause in (("a", "already disqualified"), ("b", "not take part"), ("z", "not take")):
        with pytest.raises(Refused, match=cause):
            barred(state, name)
    overturned(state, 1)
    with pytest.raises(Refused, match="already overturned"):
        overturned(state, 1)


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        (line("a", 2), "duellist"),
        (line("b", 0), "place"),
        (line("b", shots=2, hits=3), "hits"),
        (line("b", kills=-1), "kills"),
        (line("b", "dns", shots=4), "shots"),
        (line("b", 2, status=Status.DNS), "place"),
        (line("b", team="x" * 101), "team"),
    ],
)
def test_an_impossible_line_is_named(bad, field):
    with pytest.raises(Invalid) as refusal:
        duel(line("a", 1), bad)
    assert [(problem.row, problem.field) for problem in refusal.value.problems] == [(2, field)]


def test_a_duel_holds_forty_entrants():
    assert len(duel(*(line(str(n)) for n in range(40))).lines) == 40
    with pytest.raises(Invalid, match="limit is 40"):
        duel(*(line(str(n)) for n in range(41)))


def test_the_same_sheet_in_another_order_is_no_correction():
    state = duel(line("a", 1, points="2"), line("b", 2))
    assert stream.correct(state, state.heading, [line("b", 2), line("a", 1, points="2.0")]) == []


def test_a_correction_or_removal_cannot_undo_a_ruling():
    state = barred(duel(line("a", 1), line("b", 2)), "a")
    with pytest.raises(Refused, match="ruling 1"):
        stream.correct(state, state.heading, [line("b", 1)])
    with pytest.raises(Refused, match="ruled on"):
        stream.remove(state)


def test_replay_never_refuses_but_is_loud_about_a_stranger():
    state = fold(duel(line("a", 1)), [stream.SheetCorrected((line("a", shots=1, hits=5),))])
    assert state.lines[0].hits == 5
    with pytest.raises(UnknownEvent):
        stream.evolve(state, ClubDescribed("x"))
