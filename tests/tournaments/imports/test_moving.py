"""A results download, imported elsewhere, gives the table that it came from."""

import io
import random
import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal

import openpyxl
import pytest
from msgspec.structs import replace

from duellists.clubs.operations import describe_club
from duellists.models.careers import ResultLine
from duellists.roster.operations import register_duellist
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.errors import Refused
from rules_engine.duel.docket.effects import Place
from rules_engine.duel.rulings.on_duellists import Disqualified, PointsAdjusted, Warned
from rules_engine.duel.rulings.on_results import DuelVoided, KillMoved, ResultSet
from tests import support
from tests.tournaments.championships.programmes.conftest import HEATS, Cup
from tests.tournaments.imports.files import (
    adds_nothing,
    answer,
    as_csv,
    bring,
    by_hand,
    download,
    edited,
    questions,
    without,
)
from tests.website.test_api import signed_in
from tournaments.careers.identity.operations import hide_name, merge_duellists
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.demo import fill_demo
from tournaments.imports.downloads.carried import ChampionshipData
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.plays import read_plays
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.standings.queries import table_of
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import make_ruling, overturn

AWAY = {"championship": "Copy", "club": "Iron City"}


def standings(championship, after_round=None):
    summaries.catch_up(background=False)
    table = table_of(championship, after_round, None)
    return Counter(
        (row.name, row.rank, row.points, row.status, row.decided_by, row.duels, row.wins, row.kills)
        for row in (*table.duellists, *table.teams)
    )


def copy():
    return Championship.objects.get(name="Copy")


def rule(on, draft):
    return int(make_ruling(OPERATOR, scope=Scope.of(on), draft=replace(draft, reason="A secret")))


def who(name):
    return support.duellist(name).id


def assert_moves(client, championship, club="Iron City", format="csv"):
    data = client.get(f"/championships/{championship.slug}/results.{format}").content
    assert adds_nothing(data, championship=championship.id, club=championship.club_id)
    bring(data, "Copy", club, is_from_a_page=club != championship.club.name)
    moved = Championship.objects.get(name="Copy", club__name=club)
    assert standings(moved) == standings(championship), championship.name
    assert adds_nothing(data, championship="Copy", club=club)


def test_every_championship_of_the_demo_moves(client, db):
    fill_demo()
    played = list(
        Championship.objects.filter(
            id__in=Duel.objects.filter(is_open=False).values("championship")
        )
    )
    assert len(played) > 5
    for number, championship in enumerate(played):
        assert_moves(client, championship, f"Club {number}", ("csv", "xlsx")[number % 2])
    summaries.catch_up()
    assert verify().faults == []


def generated_season(dice):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
    rows = ["round,date,duel,duellist,team,place,status,points,kills"]
    for number in range(1, 7):
        for place, name in enumerate(dice.sample(names, dice.randint(2, 5)), 1):
            status = dice.choice(["", "", "", "", "", "dnf", "dq"]) if place > 1 else ""
            heading = f"{(number + 1) // 2},2036-0{number}-20,Duel {number}"
            facts = f"{place},{status},{20 - 3 * place},{dice.randint(0, 2)}"
            rows.append(f"{heading},{name},{dice.choice(['', 'Reds', 'Blues'])},{facts}")
    rows += ["4,2036-07-20,Duel 7,Addy,,1,,9,1", "4,2036-07-20,Duel 7,Hal,,2,,5,0"]
    places = tuple(map(Decimal, dice.choice([(), (10, 6, 3)])))
    table = TableRule(places, bool(places), dice.choice([None, 2]), ("kills", "countback"))
    return support.load("\n".join(rows), rule=table)


def drafts(dice, season):
    duel = dice.choice(list(Duel.objects.order_by("opened")))
    entrants = list(Scope.of(duel).duellists().order_by("name").values_list("id", flat=True))
    dice.shuffle(entrants)
    one, other, *_ = entrants
    points = Decimal(dice.choice(["-2.5", "1", "4"]))
    order = tuple(Place(id, place) for place, id in enumerate(entrants, 1))
    return [
        (duel, Disqualified(one)),
        (duel, DuelVoided()),
        (duel, PointsAdjusted(one, points)),
        (duel, ResultSet(order)),
        (duel, KillMoved(one, dice.choice([other, ""]), dice.random() < 0.5)),
        (duel, Warned(one)),
        (season, Disqualified(one, struck=dice.random() < 0.5)),
        (season, PointsAdjusted(one, points)),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_history_of_rulings_moves(client, db, seed):
    dice = random.Random(seed)
    season, made = generated_season(dice), []
    unruled = standings(season)
    for _ in range(14):
        with suppress(Refused):
            if made and dice.random() < 0.2:
                made.append(int(overturn(OPERATOR, ruling=dice.choice(made), reason="A secret")))
            else:
                made.append(rule(*dice.choice(drafts(dice, season))))
    if seed % 2:
        merge_duellists(OPERATOR, duellist=who("Addy"), into=who("Ada"))
    if seed % 3 == 0:
        hide_name(OPERATOR, duellist=who("Cy"))
        assert "Cy" not in str(download(client))
    assert standings(season) != unruled
    assert "secret" not in str(download(client))
    assert_moves(client, season, dice.choice(["Iron City", "Tin Town"]))


@pytest.fixture
def cup(club, organizer):
    """G has a bye, B has withdrawn, H has not fought, and the final overturns the points."""
    cup = Cup(signed_in(organizer), "ABCDEFG", HEATS, rule={"places": [3, 2, 1], "bye": 9})
    cup.seat(1, "ABC", "DEF", "G")
    cup.play("Heats", "ABC", "DEF")
    by_hand("Heat B", {"name": "The long one"})
    cup.change("B", status="withdrawn")
    cup.seat(2)
    return cup


@pytest.mark.parametrize("final", ["", "DAG"])
def test_byes_withdrawals_and_a_final_move(client, cup, final):
    cup.play("Final", final)
    cup.ok(cup.post("entries", names=["H"]))
    assert {"withdrawn", "entered"} < {row[3] for row in standings(cup.row)}
    assert_moves(client, cup.row)
    for page in ("", "entrants/", "rounds/1/", "rounds/2/"):
        assert client.get(f"/championships/copy/{page}").status_code == 200


def test_a_download_that_stops_after_a_round_gives_that_rounds_table(client, cup):
    cup.play("Final", "DAG")
    bring(download(client, "/championships/cup/results.csv?after_round=1"), **AWAY)
    assert standings(copy()) == standings(cup.row, after_round=1)
    bring(download(client, "/championships/cup/results.csv"), **AWAY)
    assert standings(copy()) == standings(cup.row)


def test_duels_of_one_name_move(client, db):
    weeks = [f"2036-03-{day},Friday,Ada,1\n2036-03-{day},Friday,Bo,2\n" for day in (14, 21, 28)]
    assert_moves(client, support.load("date,duel,duellist,place\n" + "".join(weeks)))


def test_a_played_duel_moves_with_what_its_sheet_does_not_show(client, club):
    describe_club(OPERATOR, club=club.id, counts_mobility_kills=True)
    plays = read_plays(
        b"duel,scale,turn,duellist,play,target\n"
        b"Live,avro-town-duel,1,Ada,mobility_kill,Cy\nLive,avro-town-duel,2,Ada,kill,Bo"
    )
    import_results(
        OPERATOR, DestinationNames(club.id, "Spring", TableRule(lowest_wins=True)), plays
    )
    season = Championship.objects.get()
    assert [row[-1] for row in standings(season) if row[0] == "Ada"] == [2]
    assert_moves(client, season)


@pytest.mark.parametrize("path", ["/championships/spring/results", "/duels/spring-live/sheet"])
def test_a_played_duels_mobility_kills_move_before_any_club_counts_them(client, club, path):
    plays = b"duel,scale,turn,duellist,play,target\nLive,avro-town-duel,1,Ada,mobility_kill,Cy"
    import_results(OPERATOR, DestinationNames(club.id, "Spring"), read_plays(plays))
    rows = download(client, f"{path}.csv")
    assert adds_nothing(rows)
    assert adds_nothing(without(rows, "duel_id"))
    bring(rows, **AWAY)
    describe_club(OPERATOR, club=copy().club_id, counts_mobility_kills=True)
    assert {row[0]: row[-1] for row in standings(copy())} == {"Ada": 1, "Cy": 0}


@pytest.mark.parametrize("team", ["=Reds", "'=Reds"])
def test_a_csv_saved_as_a_workbook_loses_only_its_guards(client, season, team):
    by_hand("Opener", Ada={"team": team})
    rows, book = download(client), openpyxl.Workbook()
    for row in [rows[0].keys(), *(row.values() for row in rows)]:
        book.active.append(list(row))
    book.save(saved := io.BytesIO())
    assert adds_nothing(saved.getvalue())
    bring(saved.getvalue(), **AWAY)
    assert team in {row[0] for row in standings(copy())}
    assert_moves(client, season, "Far Field", "xlsx")


def test_a_rule_that_the_user_gives_is_kept(client, season):
    preview = bring(download(client), rule=TableRule(participation=Decimal(1)), **AWAY)
    assert copy().rule == TableRule(participation=Decimal(1))
    assert any("another table rule" in note for note in preview.notes)


def test_namesakes_and_the_hidden_move_to_a_site_that_does_not_know_them(client, season):
    register_duellist(OPERATOR, club=season.club_id, name="Ada", namesake=True)
    bring("duel,duellist,place\nExtra,Ada [ada-2],1\nExtra,Bo,2")
    hide_name(OPERATOR, duellist=who("Cy"))
    neutral = support.Duellist.objects.get(hidden=True).name
    data = re.sub(r"\[ada", "[far", as_csv(download(client))).replace(
        neutral, "Hidden duellist 00000000"
    )
    bring(data, **AWAY)
    assert [row[:2] for row in support.table(copy()) if row[1] == "Ada"] == [
        row[:2] for row in support.table(season) if row[1] == "Ada"
    ]
    assert [row[2] for row in support.table(copy())] == [row[2] for row in support.table(season)]
    assert adds_nothing(data, **AWAY)


def as_from_another_site(rows):
    """No duel here has these ids."""
    return [row | {"duel_id": row["duel_id"][:-8] + "0" * 8} for row in rows]


def clubs_in_the_copy():
    ids = ResultLine.objects.filter(championship=copy().id).values("duellist")
    return Counter(support.Duellist.objects.filter(id__in=ids).values_list("club__name", flat=True))


@pytest.mark.parametrize(("elsewhere", "visitors"), [(False, 2), (True, 0)])
def test_a_slug_finds_another_clubs_duellist_only_on_its_own_site(
    client, season, elsewhere, visitors
):
    register_duellist(OPERATOR, club=season.club_id, name="Ada", namesake=True)
    bring("duel,duellist,place\nExtra,Ada [ada-2],1\nExtra,Bo,2")
    rows = as_from_another_site(download(client)) if elsewhere else download(client)
    bring(rows, **AWAY)
    assert clubs_in_the_copy()["Tin Town"] == visitors
    assert standings(copy()) == standings(season)
    assert adds_nothing(rows, **AWAY)


def test_another_sites_name_can_still_be_confirmed_as_a_neighbours(client, season):
    rows = as_from_another_site(download(client))
    bring("duel,duellist,place\nOld,Zed,1", "Winter", "Iron City")
    circuit = found_circuit(OPERATOR, club=season.club_id, name="Tour")
    for leg in Championship.objects.all():
        set_leg(OPERATOR, circuit=circuit, championship=leg.id)
    asked = questions(rows, is_from_a_page=True, **AWAY)
    yes = {question.key: next(iter(question.choices)) for question in asked}
    bring(rows, is_from_a_page=True, answers=yes, **AWAY)
    assert set(clubs_in_the_copy()) == {"Tin Town"}


def test_similar_names_in_one_download_are_two_people(client, db):
    season = support.load("duel,duellist,place\nOne,Tex Halloran,1\nTwo,Tex Haloran,1")
    bring("duel,duellist,place\nOld,Zed,1", "Winter", "Iron City")
    assert_moves(client, season)


def test_a_later_download_brings_new_rulings_and_leaves_one_overturned_here(client, season):
    opener = support.duel("Opener")
    rule(opener, Disqualified(who("Ada")))
    rule(season, PointsAdjusted(who("Cy"), Decimal(1)))
    bo = who("Bo")
    assert bring(download(client), **AWAY).rulings == 2
    rule(season, Disqualified(bo, struck=True))
    rows = download(client)
    assert bring(rows, **AWAY).rulings == 1
    assert standings(copy()) == standings(season)
    carried = Ruling.objects.get(championship=copy(), kind="points_adjusted")
    assert "it is ruling 2" in carried.typed_reason
    overturn(OPERATOR, ruling=carried.number, reason="Not here")
    assert adds_nothing(rows, **AWAY)


def test_a_duels_own_sheet_moves_a_strike_as_a_disqualification(client, season):
    rule(season, Disqualified(who("Ada"), struck=True))
    bring(download(client, "/duels/spring-1-opener/sheet.csv"), **AWAY)
    assert Duel.objects.get(championship=copy()).winner.name == "Bo"


@pytest.mark.parametrize(("choice", "duels"), [("apply", 1), ("ignore", 2)])
def test_rulings_with_only_words_are_asked_about(client, season, choice, duels):
    rule(support.duel("Opener"), DuelVoided())
    rule(support.duel("Closer"), KillMoved(who("Bo")))
    rows = without(download(client), "duel_id", "ruling_data", "championship_data")
    assert adds_nothing(rows)
    question = answer(rows, choice, **AWAY)
    assert "ruling" in question.text
    assert "figures for some (kill moved)" in question.text
    assert {row[5] for row in standings(copy()) if row[0] == "Ada"} == {duels}
    assert adds_nothing(rows, **AWAY)


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("ruling_data", "void"),
        ("ruling_data", '[{"kind":"reopened"}]'),
        ("ruling_data", '[{"kind":"disqualified","duellist":"Nobody"}]'),
        ("championship_data", '1/2:{"id":"x",'),
        ("championship_data", '1/1:{"id":"x","rule":{"best":0}}'),
        ("championship_data", '1/1:{"id":"x","entered":[""]}'),
    ],
)
def test_altered_data_is_refused(client, season, column, cell):
    rule(support.duel("Closer"), DuelVoided())
    rows = edited(download(client), ("Opener", "Ada"), **{column: cell})
    before = support.position()
    with pytest.raises(Refused, match="Row 2"):
        bring(rows, **AWAY)
    assert support.position() == before


def test_long_data_is_spread_over_cells_that_a_spreadsheet_can_hold():
    data = ChampionshipData("id", entered=tuple(f"Duellist, number {n}" for n in range(4_000)))
    cells = data.as_cells()
    assert len(cells) > 2
    assert max(map(len, cells)) < 32_767
    assert ChampionshipData.from_cells(cell.strip() for cell in reversed(cells)) == data
