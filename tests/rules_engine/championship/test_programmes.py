"""Programmes with no database: seating every field, cuts, and ranking by how far one got."""

from itertools import chain

import pytest

from rules_engine.championship import stream
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.programmes.cards import ChampionshipDuel
from rules_engine.championship.programmes.proceedings import Entered, ProgrammeSet
from rules_engine.championship.programmes.programme import PlannedRound, Programme, WildBy
from rules_engine.championship.running import deciding, drawing, entering
from rules_engine.championship.running.flow import Flow
from tests.rules_engine import given

FINAL = PlannedRound("Final", final=True)


class Day:
    def __init__(self, names, *stages):
        self.state, self.duels = stream.ChampionshipState(), {}
        self.add([ProgrammeSet(Programme(stages=stages)), *map(Entered, dict.fromkeys(names))])

    @property
    def flow(self):
        return Flow(PlayedChampionship(self.state, self.duels))

    def add(self, events):
        for event in events:
            stream.evolve(self.state, event)

    def do(self, decide, number, *arguments):
        flow = self.flow
        self.add(decide(flow, flow.card(number), *arguments))

    def play(self, round, *heats):
        """A heat is a finishing order, or each one's score."""
        for heat in heats:
            id = f"Duel {len(self.duels)}"
            lines = (
                given.line(who, points=heat[who]) if isinstance(heat, dict) else given.line(who, at)
                for at, who in enumerate(heat, 1)
            )
            self.duels[id] = ChampionshipDuel(id, id, round, None, given.results(*lines, id=id))

    def withdraw(self, names):
        for who in names:
            self.add(entering.withdraw(self.state.proceedings, who))

    @property
    def cut(self):
        return self.flow.cut(self.flow.card(2))

    @property
    def through(self):
        return "".join(self.cut.through)


def after(*heats, **stage):
    day = Day(chain(*heats), PlannedRound("Heats", **stage), FINAL)
    day.play("Heats", *heats)
    return day


@pytest.mark.parametrize("size", [2, 5, 8])
def test_every_field_from_2_to_200_is_seated_once_and_evenly(size):
    for count in range(2, 201):
        day = Day(names := [str(n) for n in range(count)], PlannedRound("1", size))
        day.do(drawing.draw, 1, count, {})
        heats = [heat.seats for heat in day.flow.card(1).heats]
        assert sorted(chain(*heats)) == sorted(names)
        assert max(map(len, heats)) <= min(size, min(map(len, heats)) + 1)


def test_swiss_rounds_rotate_the_bye_and_repeat_no_pair():
    day = Day("ABCDE", *(PlannedRound(name, 2, Method.STANDING) for name in "123"))
    met = []
    for number in (1, 2, 3):
        day.do(drawing.draw, number, 1, {})
        day.do(drawing.publish, number)
        for heat in day.flow.card(number).heats:
            met.append(frozenset(heat.seats))
            if not heat.is_bye:
                id, lines = f"{number}{heat.name}", map(given.line, heat.seats, (1, 2))
                results = given.results(*lines, id=id)
                day.duels[id] = ChampionshipDuel(id, heat.name, str(number), None, results)
    assert len(set(met)) == 9


def test_the_winners_come_first_and_then_the_seconds():
    assert after("ABC", "DEF", advance=2).through == "ADBE"


def test_a_place_passes_down_from_one_who_qualifies_twice():
    day = after("ABC", "BDE", advance=2)
    assert day.through == "ABCD"
    assert day.cut.through["C"].why == "3rd in Duel 0, passed down"


@pytest.mark.parametrize("by", WildBy)
def test_wild_cards_go_to_the_best_scores_wherever_they_were(by):
    heats = {"A": 9, "B": 8, "C": 7}, {"D": 3, "E": 2}
    assert after(*heats, advance=1, wild_cards=2, wild_by=by).through == "ADBC"


def test_the_organizer_may_send_both_of_a_tie_through():
    day = after({"A": 2, "B": 0, "C": 0}, advance=2)
    assert (day.through, [tie[:2] for tie in day.cut.ties]) == ("A", [(("B", "C"), 1)])
    day.do(deciding.break_tie, 2, "BC", "Level on zero.")
    assert (day.through, day.cut.settled) == ("ABC", True)


def test_a_tie_that_the_cut_does_not_run_through_asks_nothing():
    assert after({"A": 2, "B": 2, "C": 0, "D": 0}, advance=2).cut.settled


def test_an_empty_seat_goes_to_that_heats_alternate_and_then_to_any_other():
    day = after("AB", "DEF", advance=1)
    day.withdraw("A")
    assert day.through == "DB"
    day.withdraw("B")
    assert day.through == "DE"


def test_an_overruled_list_still_follows_a_later_correction():
    day = after("ABC", "DEF", advance=1)
    day.do(deciding.overrule, 2, "ADC", "The crowd's choice.")
    day.duels.popitem()
    day.play("Heats", "EDF")
    assert day.through == "AEC"


def test_the_rest_rank_by_how_far_they_got_whatever_their_points():
    day = Day("ABCDEF", PlannedRound("Heats", advance=2), PlannedRound("Semis", advance=2), FINAL)
    day.play("Heats", {"A": 90, "B": 80, "C": 70}, {"D": 3, "E": 2, "F": 1})
    day.play("Semis", {"E": 2, "D": 1, "B": 0, "A": -1})
    day.play("Final", {"D": 1, "E": 0})
    assert [(row.who, row.decided_by) for row in day.flow.played.table().duellists] == [
        ("D", "place in Final"),
        ("E", "place in Final"),
        ("A", "reaching Semis, then points"),
        ("B", "reaching Semis, then points"),
        ("C", "points"),
        ("F", "points"),
    ]


def test_one_added_and_then_unticked_does_not_return_as_the_alternate():
    day = after("ABC", "DEF", advance=1)
    day.do(deciding.overrule, 2, "ADB", "The crowd's choice.")
    day.withdraw("A")
    day.do(deciding.overrule, 2, "DC", "The crowd has gone home.")
    assert day.through == "DC"


def test_a_withdrawal_settles_a_tie_at_the_cut():
    day = after({"A": 2, "B": 0, "C": 0}, advance=2)
    day.withdraw("B")
    assert (day.through, day.cut.settled) == ("AC", True)
