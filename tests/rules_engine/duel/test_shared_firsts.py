"""A shared first is one that somebody gave, or else it is flagged for the referee."""

from contextlib import suppress
from decimal import Decimal
from random import Random

import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel import stream
from rules_engine.duel.docket.effects import Place
from rules_engine.duel.results import awaits_tiebreak, settle
from rules_engine.duel.rulings.on_duellists import Disqualified, PointsAdjusted
from rules_engine.duel.rulings.on_plays import PlayVoided
from rules_engine.duel.rulings.on_record import Overturned, Reopened
from rules_engine.duel.rulings.on_results import ResultSet
from tests.rules_engine.given import duel, fold, line, rule
from tests.rules_engine.played import closed, play, played


def result(*names):
    return ResultSet(tuple(Place(name, n) for n, name in enumerate(names, 1)))


def correct(state, *lines):
    return fold(state, stream.correct(state, state.heading, lines))


def firsts(state):
    return {one.duellist for one in settle("d", state) if one.place == 1}


def is_flagged(state):
    return awaits_tiebreak(state, settle("d", state))


@pytest.mark.parametrize(
    "sheet", [(line("c", 1), line("a", 2), line("b", 3)), (line("a", 1), line("b", "dns"))]
)
def test_a_result_is_not_restored_over_a_sheet_with_another_field(sheet):
    state = rule(duel(line("a", 1), line("b", 2)), result("b", "a"), Overturned(1))
    with pytest.raises(Refused, match="ruling 1 placed"):
        rule(correct(state, *sheet), Overturned(2))


def test_a_result_is_restored_over_a_correction_that_kept_the_field():
    state = rule(duel(line("a", 1), line("b", 2)), result("b", "a"), Overturned(1))
    correct(state, line("a", 1, kills=1), line("b", 2))
    assert firsts(rule(state, Overturned(2))) == {"b"}


def test_nobody_enters_a_reopened_duel_while_its_result_is_set():
    state = rule(closed(played("kills", "a kill b", "ab")), result("b", "a"), Reopened())
    with pytest.raises(Refused, match="Ruling 1 set this duel's result"):
        play(state, "c enter")
    play(rule(state, Overturned(1)), "c enter")


def test_a_voided_entry_does_not_come_back_behind_a_set_result():
    state = rule(closed(played("kills", "a kill b")), PlayVoided(5), result("b", "a"))
    with pytest.raises(Refused, match="ruling 2 placed"):
        rule(state, Overturned(1))


@pytest.mark.parametrize(
    ("sheet", "ruling"),
    [
        ((line("a", 1), line("b", 2), line("c", 2)), Disqualified("a")),
        ((line("b", points=3), line("c", points=2)), PointsAdjusted("c", Decimal(1))),
    ],
)
def test_a_tie_that_a_ruling_brings_to_the_top_awaits_the_referee(sheet, ruling):
    state = rule(duel(*sheet), ruling)
    assert (firsts(state), is_flagged(state)) == ({"b", "c"}, True)
    places = (Place(one.duellist, None if one.duellist == "a" else 1) for one in sheet)
    assert not is_flagged(rule(state, ResultSet(tuple(places))))


def test_a_tie_that_was_written_or_left_by_the_referee_is_meant():
    assert not is_flagged(duel(line("a", 1), line("b", 1)))
    assert not is_flagged(
        duel(line("a", 1, status=line("a", "dq").status), line("b", 2), line("c", 2))
    )
    level = played("kills", "a kill c; b kill d", "abcd")
    assert not is_flagged(closed(level, order=("d",), reason="Why"))


class Officials:
    """Do things at random, and remember each group that one of them put first together."""

    def __init__(self, seed):
        self.dice, self.given = Random(seed), []
        if seed % 2:
            self.duel = closed(played("kills", "a kill b"))
        else:
            self.duel = duel(line("a", 1), line("b", 2), line("c", 3))

    def places(self, names):
        places = {name: self.dice.randint(1, 3) for name in names} | {self.dice.choice(names): 1}
        return places, {name for name, place in places.items() if place == 1}

    def set_result(self):
        places, first = self.places(self.duel.entrants)
        rule(self.duel, ResultSet(tuple(Place(*pair) for pair in places.items())))
        self.given.append(first)

    def correct(self):
        places, first = self.places(self.dice.sample("abcde", self.dice.randint(2, 4)))
        correct(self.duel, *(line(*pair) for pair in places.items()))
        self.given.append(first)

    def overturn(self):
        rule(self.duel, Overturned(len(self.duel.docket.rulings) - self.dice.randint(0, 1)))

    def disqualify(self):
        rule(self.duel, Disqualified(self.dice.choice("abcde")))

    def play_on(self):
        rule(self.duel, Reopened())
        who, whom = self.dice.sample("abcde", 2)
        for script in (f"{who} enter", f"{who} kill {whom}"):
            with suppress(Refused):
                play(self.duel, script)
        closed(self.duel)

    def act(self):
        deeds = [self.set_result, self.correct, self.disqualify, self.play_on]
        with suppress(Refused):
            self.dice.choice([*deeds, self.overturn, self.overturn])()


def test_no_history_gives_a_shared_first_that_nobody_gave_or_is_asked_about():
    flagged = meant = 0
    for seed in range(300):
        officials = Officials(seed)
        for _ in range(12):
            officials.act()
            if len(shared := firsts(officials.duel)) < 2:
                continue
            if is_flagged(officials.duel):
                flagged += 1
            else:
                meant += 1
                assert any(shared <= given for given in officials.given), seed
    assert flagged
    assert meant
