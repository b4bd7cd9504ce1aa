"""An edited download changes the cells that were edited, and no others."""

import pytest

from duellists.roster.operations import register_duellist, rename_duellist
from eventlog.operations import OPERATOR
from rules_engine.core.errors import Refused
from rules_engine.duel.sheets import Status
from rules_engine.duel.stream import DuelKind
from tests import support
from tests.tournaments.imports.files import (
    adds_nothing,
    answer,
    bring,
    by_hand,
    download,
    edited,
    lines,
    places,
    questions,
    recorded,
    without,
)
from tournaments.careers.identity.operations import hide_name, show_name
from tournaments.duels.operations import remove_duel
from tournaments.results.models.rulings import Ruling
from tournaments.rulings.operations import disqualify_from_duel

BOTH = [("Opener", "2036-03-01"), ("Closer", "2036-04-05")]


@pytest.fixture
def rows(client, season):
    return download(client)


def changes(data, **options):
    return [change for one in bring(data, **options).corrections for change in one.changes]


@pytest.mark.parametrize("path", ["/championships/spring/results", "/duels/spring-1-opener/sheet"])
def test_an_edit_lands_beside_newer_corrections(client, season, path):
    rows = download(client, f"{path}.csv")
    by_hand("Opener", {"name": "Gala"}, Ada={"hits": 6}, Cy=None, Di={"place": 3})
    assert adds_nothing(rows)
    rows = edited(rows, ("Opener", "Ada"), shots="11")
    assert changes(rows) == ["Ada: shots from 10 to 11"]
    assert (lines("Gala")["Ada"].hits, places("Gala")) == (6, {"Ada": 1, "Bo": 2, "Di": 3})
    assert adds_nothing(rows)


def test_an_edit_that_undoes_a_correction_counts(client, season):
    by_hand("Opener", Ada={"shots": 11})
    rows = edited(download(client), ("Opener", "Ada"), shots="10")
    assert changes(rows) == ["Ada: shots from 11 to 10"]


@pytest.mark.parametrize("since", [10, 12])
def test_the_same_edit_again_leaves_what_the_site_has_done_since(rows, since):
    rows = edited(rows, ("Opener", "Ada"), shots="11")
    bring(rows)
    by_hand("Opener", Ada={"shots": since})
    assert adds_nothing(rows)


def test_two_people_can_edit_copies_of_one_download(rows):
    bring(edited(rows, ("Opener", "Ada"), shots="11"))
    question = answer(edited(rows, ("Opener", "Bo"), shots="9"), "site")
    assert "would change: Ada: shots from 11 to 10. Should" in question.text
    assert (lines("Opener")["Ada"].shots, lines("Opener")["Bo"].shots) == (11, 9)


MISTAKES = {
    "cell": lambda rows: edited(rows, ("Opener", "Ada"), shots="11"),
    "name": lambda rows: edited(rows, "Opener", duel="Gala"),
    "order": lambda rows: [rows[0] | {"place": "2"}, rows[1] | {"place": "1"}, *rows[2:]],
    "deleted row": lambda rows: [*rows[:2], *rows[3:]],
    "added row": lambda rows: [*rows, rows[2] | {"duellist": "Di", "place": "4"}],
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_an_imported_edit_can_be_put_back_in_the_same_file(rows, mistake):
    by_hand("Opener", Bo={"shots": 20})
    before = lines("Opener")
    assert changes(MISTAKES[mistake](rows))
    answer(rows, "file")
    assert lines("Opener") == before
    assert adds_nothing(rows)
    assert changes(MISTAKES[mistake](rows))


def test_a_cell_that_is_put_back_leaves_a_later_correction_by_hand(rows):
    bring(edited(rows, ("Opener", "Ada"), shots="11"))
    by_hand("Opener", Ada={"shots": 12})
    assert adds_nothing(rows)


def test_an_old_download_leaves_an_edit_that_came_from_a_newer_one(client, rows):
    by_hand("Opener", Bo={"shots": 20})
    bring(edited(download(client), ("Opener", "Ada"), shots="11"))
    assert adds_nothing(rows)


@pytest.mark.parametrize(("choice", "shots"), [("file", 11), ("site", 12)])
def test_a_cell_that_both_changed_is_asked_about(rows, choice, shots):
    by_hand("Opener", Ada={"shots": 12})
    question = answer(edited(rows, ("Opener", "Ada"), shots="11", hits="4"), choice)
    assert "Ada: shots from 12 to 11" in question.text
    assert (lines("Opener")["Ada"].shots, lines("Opener")["Ada"].hits) == (shots, 4)


@pytest.mark.parametrize(("choice", "order"), [("file", "Ada Cy Bo"), ("site", "Bo Ada Cy")])
def test_two_new_orders_are_never_mixed(rows, choice, order):
    by_hand("Opener", Ada={"place": 2}, Bo={"place": 1})
    rows = edited(edited(rows, ("Opener", "Bo"), place="3"), ("Opener", "Cy"), place="2")
    answer(rows, choice)
    assert sorted(places("Opener"), key=places("Opener").get) == order.split()


def test_a_row_edited_in_the_file_and_taken_off_on_the_site_is_asked_about(rows):
    by_hand("Opener", Cy=None)
    assert "Cy: added" in questions(edited(rows, ("Opener", "Cy"), shots="5"))[0].text


def test_rows_can_be_added_and_deleted(rows):
    added = dict.fromkeys(rows[0], "") | {"round": "1", "date": "2036-03-01", "duel": "Opener"}
    rows = [*rows[:2], *rows[3:], added | {"duellist": "Di", "place": "3"}]
    assert changes(rows) == ["Di: added", "Cy: taken off the sheet"]


@pytest.mark.parametrize(
    "column", ["duel", "round", "date", "team", "place", "status", "hits", "combatants_killed"]
)
def test_a_deleted_column_is_no_edit(client, season, column):
    by_hand("Opener", Ada={"combatants_killed": 3}, Cy={"status": Status.DQ})
    assert adds_nothing(without(download(client), column))


@pytest.mark.parametrize("where", ["Opener", ("Opener", "Ada"), ("Opener", "Cy")])
def test_renaming_a_duel_on_any_of_its_rows_renames_it(rows, where):
    rows = edited(rows, where, duel="Gala")
    assert changes(rows) == ["Name from Opener to Gala"]
    assert adds_nothing(rows)


@pytest.mark.parametrize("who", ["Ada", "Cy"])
@pytest.mark.parametrize(
    ("column", "cell"),
    [("date", "2036-03-02"), ("round", "3"), ("arena", "Pit"), ("kind", "highway")],
)
def test_any_of_the_heading_can_be_edited_on_one_row(client, season, who, column, cell):
    by_hand("Opener", {"arena": "Dome", "kind": DuelKind.FOOT})
    (change,) = changes(edited(download(client), ("Opener", who), **{column: cell}))
    assert change.startswith(column.title())
    assert change.endswith(cell)


def test_rows_copied_for_next_week_need_only_a_new_date(rows):
    rows += [row | {"date": "2036-03-08"} for row in rows[:3]]
    bring(rows)
    assert recorded() == [*BOTH, ("Opener", "2036-03-08")]
    assert adds_nothing(rows)


def test_two_duels_can_swap_names_but_not_share_a_heading(rows):
    with pytest.raises(Refused, match="Another duel is also"):
        bring(edited(rows[3:], "Closer", duel="Opener", round="1", date="2036-03-01"))
    names = {"Opener": "Closer", "Closer": "Opener"}
    bring([row | {"duel": names[row["duel"]]} for row in rows])
    assert [name for name, _ in recorded()] == ["Closer", "Opener"]


@pytest.mark.parametrize("order", ["dmy", "mdy"])
def test_what_a_spreadsheet_did_is_no_edit(client, db, order):
    bring(
        "date,duel,duellist,team,place\n"
        "2086-03-04,March 2024,007,1-2,1\n2086-03-04,March 2024,Bo,,2"
    )
    first, second = (row | {"date": "3/4/86", "duel": "Mar-24"} for row in download(client))
    assert adds_nothing([first | {"duellist": "7", "team": "02-Jan"}, second], date_order=order)


def test_a_swap_of_day_and_month_counts_where_other_dates_show_the_order(rows):
    rows = edited(edited(rows, "Opener", date="3/1/36"), "Closer", date="5/4/36")
    assert changes(rows, date_order="mdy") == ["Date from 2036-04-05 to 2036-05-04"]


def test_a_name_means_whom_it_meant_in_the_download(rows, season):
    rename_duellist(OPERATOR, duellist=support.duellist("Ada").id, name="Adelaide")
    register_duellist(OPERATOR, club=season.club_id, name="Ada")
    assert adds_nothing(rows)


def test_a_hidden_name_is_not_downloaded_and_its_blank_is_no_edit(client, season):
    texts = {"vehicle": "Ada's old van", "gate": "Beside Ada", "club": "Friends of Ada"}
    by_hand("Opener", {"arena": "Ada Memorial"}, Bo=texts)
    ada = support.duellist("Ada").id
    hide_name(OPERATOR, duellist=ada)
    rows = download(client)
    assert "Ada" not in str(rows)
    unmarked = without(rows, "duel_id", "championship_data")
    assert adds_nothing(rows)
    assert adds_nothing(unmarked)
    show_name(OPERATOR, duellist=ada)
    assert adds_nothing(rows)
    assert adds_nothing(unmarked)
    assert changes(edited(rows, ("Opener", "Bo"), vehicle="[hidden]'s new van"))


@pytest.mark.parametrize("copy_first", [False, True])
@pytest.mark.parametrize("names", [("Cy", "Ada", "Bo"), ("Di", "Ed", "Flo")])
def test_copied_rows_begin_a_new_duel_without_the_originals_rulings(
    client, season, names, copy_first
):
    opener, bo = support.duel("Opener").id, support.duellist("Bo").id
    disqualify_from_duel(OPERATOR, duel=opener, duellist=bo, reason="Why")
    rows, before = download(client), lines("Opener")
    copies = [
        row | {"duel": "Encore", "date": "2036-05-03", "duellist": name}
        for row, name in zip(rows, names, strict=False)
    ]
    rows = copies + rows if copy_first else rows + copies
    bring(rows)
    assert (recorded(), lines("Opener")) == ([*BOTH, ("Encore", "2036-05-03")], before)
    assert (list(places("Encore")), Ruling.objects.count()) == (list(names), 1)
    assert adds_nothing(rows)


@pytest.mark.parametrize("choice", ["same", "another"])
def test_another_night_typed_over_a_duels_rows_is_asked_about(rows, choice):
    rows = [row | {"date": "2036-03-08", "place": str(3 - at)} for at, row in enumerate(rows[:3])]
    answer(rows, choice)
    typed = ("Opener", "2036-03-08")
    assert recorded() == ([typed, BOTH[1]] if choice == "same" else [*BOTH, typed])
    assert adds_nothing(rows)


def test_a_removed_duel_comes_back_only_without_its_id(rows):
    remove_duel(OPERATOR, slug="spring-1-opener")
    assert adds_nothing(rows)
    assert any("removed on the site" in note and "“Opener”" in note for note in bring(rows).notes)
    assert bring(edited(rows, "Opener", duel_id="")).new_duel_names == ["Opener"]


@pytest.mark.parametrize(("old", "new"), [("v2-", "v9-"), ("v2-", "v2-0")])
def test_an_altered_id_is_refused(rows, old, new):
    with pytest.raises(Refused, match="Row 2, column duel_id"):
        bring(edited(rows, "Opener", duel_id=rows[0]["duel_id"].replace(old, new)))
