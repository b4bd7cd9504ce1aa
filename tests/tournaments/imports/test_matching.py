"""Which stored duel a duel in a club's own file is."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from eventlog.operations import OPERATOR
from rules_engine.core.errors import Refused
from tests import support
from tests.support import SEASON
from tests.tournaments.championships.programmes.conftest import HEATS, Cup
from tests.tournaments.imports.files import (
    adds_nothing,
    answer,
    bring,
    by_hand,
    download,
    lines,
    places,
    questions,
    recorded,
)
from tests.website.test_api import signed_in
from tournaments.championships.closing import close_championship
from tournaments.imports.matching.autoformat import is_mangled

pytestmark = pytest.mark.django_db


def sheet(*duels):
    """Each duel is a name, a date and its entrants in order, one letter each."""
    rows = (
        f"{name},{day or 'n/a'},{who},{place}\n"
        for name, day, order in duels
        for place, who in enumerate(order, 1)
    )
    return "duel,date,duellist,place\n" + "".join(rows)


def nameless(order):
    return "duellist,place\n" + "".join(f"{who},{at}\n" for at, who in enumerate(order, 1))


@pytest.mark.parametrize("order", ["ABCD", "DCBA", "EF"])
def test_next_weeks_night_is_a_new_duel_even_if_it_ends_the_same(order):
    weeks = [sheet(("Friday", "2036-03-07", "ABCD")), sheet(("Friday", "2036-03-14", order))]
    bring(weeks[0])
    preview = bring(weeks[1])
    assert recorded() == [("Friday", "2036-03-07"), ("Friday", "2036-03-14")]
    assert preview.new_duel_names == ["Friday (14 Mar 2036)"]
    assert (preview.absent_duels, preview.absent_duel_names) == (1, ["Friday (7 Mar 2036)"])
    assert all(map(adds_nothing, weeks))


def test_another_undated_name_with_the_same_order_is_no_cause_to_ask():
    bring(sheet(("Week 1", "", "ABCD")))
    assert bring(sheet(("Week 2", "", "ABCD"))).new_duel_names == ["Week 2"]


def test_a_date_that_a_duel_once_had_by_mistake_is_free_for_that_night():
    bring(sheet(("Friday", "2036-03-14", "ABC")))
    by_hand("Friday", {"played_on": support.duel("Friday").played_on.replace(day=7)})
    assert adds_nothing(sheet(("Friday", "2036-03-14", "ABC")))
    answer(sheet(("Friday", "2036-03-14", "CBA")), "another")
    assert recorded() == [("Friday", "2036-03-07"), ("Friday", "2036-03-14")]


def test_an_undated_duel_matches_the_one_of_its_name_and_asks_among_several():
    bring(sheet(("Friday", "2036-03-07", "ABC")))
    assert bring(sheet(("Friday", "", "BAC"))).corrected_duels == 1
    bring(sheet(("Friday", "2036-03-14", "ABC")))
    undated = sheet(("Friday", "", "CAB"))
    question = answer(undated, "spring-friday-2")
    assert list(question.choices.values())[:2] == ["Friday (7 Mar 2036)", "Friday (14 Mar 2036)"]
    winners = [duel.winner.name for duel in support.Duel.objects.order_by("opened")]
    assert winners == ["B", "C"]
    assert adds_nothing(undated)


@pytest.mark.parametrize("stored_day", ["", "2036-03-07"])
@pytest.mark.parametrize(("choice", "winners"), [("another", ["A", "B"]), ("same", ["B"])])
def test_a_page_asks_before_an_undated_duel_replaces_its_namesake(stored_day, choice, winners):
    bring(sheet(("Friday", stored_day, "ABC")))
    next_week = sheet(("Friday", "", "BAC"))
    question = answer(next_week, choice, is_from_a_page=True)
    assert "much the same entrants, but other results" in question.text
    assert [duel.winner.name for duel in support.Duel.objects.order_by("opened")] == winners
    assert adds_nothing(next_week, is_from_a_page=True)


def test_a_page_does_not_ask_about_a_correction_in_an_undated_file_that_repeats_a_duel():
    bring(sheet(("One", "", "ABC"), ("Two", "", "ABC")))
    mended = sheet(("One", "", "ABC"), ("Two", "", "BAC"))
    assert bring(mended, is_from_a_page=True).corrected_duels == 1


def test_a_date_is_added_to_an_undated_duel_unless_its_order_differs_too():
    bring(sheet(("Friday", "", "ABC")))
    assert len(questions(sheet(("Friday", "2036-03-07", "CBA")))) == 1
    bring(sheet(("Friday", "2036-03-07", "ABC")))
    assert recorded() == [("Friday", "2036-03-07")]


def test_a_drawn_heat_is_corrected_whatever_its_date(club, organizer):
    Cup(signed_in(organizer), "ABCDEF", HEATS).seat(1, "ABC", "DEF")
    for day, order in (("2036-03-07", "ABC"), ("2036-03-14", "CBA")):
        rows = "".join(f"Heats,Heat A,{day},{who},{at}\n" for at, who in enumerate(order, 1))
        bring("round,duel,date,duellist,place\n" + rows, "Cup")
    assert (recorded(), places("Heat A")["C"]) == ([("Heat A", "2036-03-14")], 1)


SEASON_SO_FAR = [("One", "2036-01-19", "ABC"), ("Two", "2036-02-19", "BCA")]


@pytest.mark.parametrize(
    ("stored", "filed", "besides"),
    [
        (("Club Night", "2036-01-09", "ABC"), ("January Night", "2036-01-09", "ABC"), []),
        (("Club Night", "2036-01-09", "ABC"), ("January Night", "2036-01-09", "CBA"), []),
        (("Club Night", "2036-01-09", "ABC"), ("Club Night", "2036-09-01", "ABC"), []),
        (("March 2024", "", "ABC"), ("Mar-24", "", "ACB"), []),
        (("007", "", "ABC"), ("7", "", "ABC"), []),
        (("Three", "2036-03-19", "CAB"), ("Three", "2036-03-20", "CAB"), SEASON_SO_FAR),
        (("Three", "", "CAB"), ("Third", "", "CAB"), SEASON_SO_FAR),
    ],
)
@pytest.mark.parametrize("choice", ["same", "another"])
def test_a_lookalike_is_asked_about_once(stored, filed, besides, choice):

    bring(sheet(*besides, stored))
    question = answer(sheet(*besides, filed), choice)
    assert stored[0] in question.text
    assert filed[0] in question.text
    expected = [filed] if choice == "same" else [stored, filed]
    assert recorded() == [duel[:2] for duel in (*besides, *expected)]
    assert adds_nothing(sheet(*besides, filed))


def test_a_run_of_lookalikes_is_one_question_unless_the_user_wants_each():
    def season(name):
        return sheet(*((f"{name} {day}", f"2036-03-{day}", "ABC") for day in range(20, 26)))

    bring(season("Duel"))
    (question,) = questions(season("Race"))
    assert question.text.startswith("6 duels")
    assert len(questions(season("Race"), answers={question.key: "each"})) == 6
    assert bring(season("Race"), answers={question.key: "same"}).corrected_duels == 6
    assert adds_nothing(season("Race"))


def test_one_name_with_other_entrants_is_not_overwritten_unasked():
    first, second = sheet(("Night", "", "ABCD")), sheet(("Night", "", "AEFG"))
    bring(first)
    answer(second, "another")
    assert recorded() == [("Night", ""), ("Night (2)", "")]
    assert adds_nothing(first)
    assert adds_nothing(second)


def test_each_weeks_unnamed_file_is_asked_about_and_then_known_by_its_results():
    weeks = [nameless(order) for order in ("ABC", "BCA", "CAB")]
    bring(weeks[0], filename="results.csv")
    for week in weeks[1:]:
        answer(week, "another", filename="results.csv")
    assert [name for name, _ in recorded()] == ["results", "results (2)", "results (3)"]
    assert all(adds_nothing(week, filename="results.csv") for week in weeks)
    assert len(questions(nameless("BCA"), filename="copy.csv")) == 1


def test_another_table_of_the_same_event_is_named_after_its_table():
    for table, order in ((1, "ABC"), (2, "DEF"), (2, "FED")):
        rows = "".join(f"Cup,{table},{who},{at}\n" for at, who in enumerate(order, 1))
        bring("event,table,player,place\n" + rows)
    assert [name for name, _ in recorded()] == ["Cup", "Cup, Table 2"]
    assert places("Cup, Table 2") == {"F": 1, "E": 2, "D": 3}


def test_matching_takes_no_query_for_each_duel(client):
    def queries(duels):
        own = sheet(*((f"Duel {number}", "", "ABC") for number in range(duels)))
        bring(own)
        rows = download(client)
        with CaptureQueriesContext(connection) as made:
            assert adds_nothing(own)
            assert adds_nothing(rows)
        return len(made)

    assert queries(3) == queries(40)


def test_a_changed_file_keeps_what_was_corrected_by_hand_in_other_cells(season):
    by_hand("Opener", Bo={"shots": 20})
    changed = SEASON.replace("1,10,5", "1,11,5")
    assert bring(changed).corrections[0].changes == ["Ada: shots from 10 to 11"]
    assert adds_nothing(changed)
    assert lines("Opener")["Bo"].shots == 20


def test_a_files_new_order_is_never_mixed_with_one_corrected_by_hand():
    bring(sheet(("Night", "", "ABC")))
    by_hand("Night", A={"place": 2}, B={"place": 1})
    bring(sheet(("Night", "", "ACB")))
    assert places("Night") == {"A": 1, "C": 2, "B": 3}


def test_a_file_without_the_reported_facts_leaves_them():
    bring("duel,duellist,place,vehicle,mobility_kills\nNight,A,1,Hotshot,2\nNight,B,2,Stinger,")
    assert adds_nothing(sheet(("Night", "", "AB")))
    bring(sheet(("Night", "", "BA")))
    line = lines("Night")["A"]
    assert (line.place, line.vehicle, line.mobility_kills) == (2, "Hotshot", 2)


def test_a_closed_championships_file_is_no_change_now_that_more_of_it_is_read():
    as_once_read = support.load("duel,duellist,place\nNight,A,1\nNight,B,2\nNight,C,dns")
    close_championship(OPERATOR, championship=as_once_read.id)
    file = "duel,duellist,place,vehicle\nNight,A,1,Hotshot\nNight,B,2,\nNight,C,bye,"
    assert adds_nothing(file)
    with pytest.raises(Refused, match="closed"):
        bring(file.replace("B,2", "B,3"))


@pytest.mark.parametrize(
    ("typed", "found", "mangled"),
    [
        *(("March 2024", found, True) for found in ("Mar-24", "2024-03-01", "3/1/24", "45352")),
        ("3-4", "04-Mar", True),
        ("1/2", "01/02/2026", True),
        ("2036-03-04", "3/4/36", True),
        ("007", "7", True),
        ("1e3", "1.00E+03", True),
        ("50%", "0.5", True),
        ("7:30", "07:30:00 AM", True),
        ("March 2024", "Apr-24", False),
        ("March 2024", "March 24", False),
        ("2036-03-04", "2036-04-03", False),
        ("3-4", "4-3", False),
        ("7", "007", False),
        ("Heat 1", "Heat 2", False),
        ("Marathon 24", "Mar-24", False),
    ],
)
def test_what_a_spreadsheet_makes_of_text(typed, found, mangled):
    assert is_mangled(typed, found) is mangled
