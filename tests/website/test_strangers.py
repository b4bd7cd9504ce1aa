"""Approving and suspending a club, and disowning what another club has recorded."""

from datetime import date

import pytest
from django.db import transaction
from rest_framework.test import APIClient

from duellists.careers.summary import records
from duellists.charters.operations import approve_club, lift_suspension, suspend_club
from duellists.clubs.operations import found_club
from duellists.models.careers import Career, ResultLine, as_results
from duellists.models.clubs import Club
from duellists.models.leaders import RecordPart, Tally
from duellists.models.ratings import Rating
from duellists.roster.operations import register_duellist, transfer_duellist
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.projection import compared_columns
from eventlog.rebuilding import rebuild
from eventlog.verifying import verify
from rules_engine.core.errors import Refused
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_duellists import Disqualified, Suspended
from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tests import support
from tests.website.test_api import V1, signed_in
from tournaments.careers.handbook.models import BoardPart
from tournaments.careers.identity.operations import merge_duellists
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.championships.closing import close_championship
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import make_ruling, preview_ruling
from tournaments.sponsors.contracts.operations import offer_contract
from tournaments.sponsors.contracts.wins import Wins
from tournaments.sponsors.operations import back, register_sponsor

SHAM = "duel,duellist,place\nSham,Zed,1\nSham,Ada [ada],2\n"
ADAS = {"duellist": "ada", "duel": "fakes-sham"}


@pytest.fixture
def founder(db):
    return support.account("stranger")


@pytest.fixture
def new_club(founder, season):
    club = Club.objects.get(id=found_club(support.caller(founder), name="Iron City"))
    register_duellist(OPERATOR, club=club.id, name="Zed")
    return club


@pytest.fixture
def approved(new_club):
    approve_club(OPERATOR, club=new_club.id)
    return new_club


def record_sham():
    return support.load(SHAM, "Fakes", "Iron City", support.RULE)


def figures():
    summaries.catch_up()
    models = (Career, Tally, Rating, RecordPart, BoardPart)
    return [set(model.objects.values_list(*compared_columns(model))) for model in models]


def duels_of(name):
    summaries.catch_up()
    career = Career.objects.filter(duellist=support.duellist(name)).first()
    return career.duels if career else 0


def test_a_club_waits_unless_an_administrator_founds_it_or_the_site_is_open(founder, settings):
    def standing(account):
        return signed_in(account).post(f"{V1}/clubs/", {"name": "New"}).json()["standing"]

    assert standing(founder) == "waiting"
    assert standing(support.account("boss", is_superuser=True)) == "approved"
    settings.OPEN_CLUBS = True
    assert standing(founder) == "approved"


def test_the_founder_is_told_and_the_administrator_approves_in_one_tap(client, founder, new_club):
    assert APIClient().get("/clubs/iron-city/").status_code == 404
    client.force_login(founder)
    assert "awaits an administrator's approval" in client.get("/clubs/iron-city/").text
    assert client.post("/clubs/iron-city/approve/").status_code == 403
    client.force_login(boss := support.account("boss", is_superuser=True))
    assert "1 new club" in client.get("/").text
    assert "Organized by stranger" in client.get("/clubs/").text
    waiting = signed_in(boss).get(f"{V1}/clubs/?approved=false").json()["results"]
    assert [club["slug"] for club in waiting] == ["iron-city"]
    client.post("/clubs/iron-city/approve/")
    assert APIClient().get("/clubs/iron-city/").status_code == 200


def test_a_declined_club_stays_private_and_can_still_be_approved(client, new_club):
    boss = signed_in(support.account("boss", is_superuser=True))
    assert boss.post(f"{V1}/clubs/iron-city/suspend/").json()["standing"] == "declined"
    assert client.get("/clubs/iron-city/").status_code == 404
    assert boss.post(f"{V1}/clubs/iron-city/approve/").json()["standing"] == "approved"


def test_an_unapproved_club_is_on_no_board_and_takes_no_slug_twice(new_club, organizer):
    before = figures()
    support.load("duel,duellist,place\nOwn,Zed,1\nOwn,Yan,2\n", "Own", "Iron City")
    made = signed_in(organizer).post(f"{V1}/duellists/", {"club": "tin-town", "name": "Zed"})
    assert made.json()["slug"] == "zed-2"
    assert (figures()[1:], duels_of("Yan")) == (before[1:], 1)
    approve_club(OPERATOR, club=new_club.id)
    assert (len(figures()[2]), verify().faults) == (5, [])


def enter(club, duellist):
    cup = create_championship(OPERATOR, club=club.id, name="Cup")
    enter_duellists(OPERATOR, championship=cup, names=[f"[{duellist.slug}]"])


def import_sheet(club, duellist):
    support.run_import(f"duel,duellist,place\nA,[{duellist.slug}],1\n", "Cup", club.name)


def contract(club, duellist):
    sponsor = register_sponsor(OPERATOR, club=club.id, name="Acme")
    offer_contract(OPERATOR, sponsor=sponsor, duellist=duellist.id)


def backing(club, duellist):
    sponsor = register_sponsor(OPERATOR, club=club.id, name="Acme")
    back(OPERATOR, sponsor=sponsor, kind=Backed.DUELLIST, target=duellist.id)


def merge(club, duellist):
    own = register_duellist(OPERATOR, club=club.id, name="Twin")
    merge_duellists(OPERATOR, duellist=own, into=duellist.id)


def transfer(club, duellist):
    transfer_duellist(OPERATOR, duellist=duellist.id, club=club.id, day=date(2036, 1, 1))


def circuit(club, duellist):
    leg = create_championship(OPERATOR, club=duellist.club_id, name="Leg")
    set_leg(OPERATOR, circuit=found_circuit(OPERATOR, club=club.id, name="Tour"), championship=leg)


@pytest.mark.parametrize("tie", [enter, import_sheet, contract, backing, merge, transfer, circuit])
def test_nothing_ties_an_unapproved_club_to_another_in_either_direction(club, new_club, tie):
    with pytest.raises(Refused, match="awaits approval"), transaction.atomic():
        tie(new_club, support.duellist("Ada"))
    with pytest.raises(Refused, match=r"awaits approval|No duellist has"), transaction.atomic():
        tie(club, support.duellist("Zed"))
    approve_club(OPERATOR, club=new_club.id)
    tie(new_club, support.duellist("Ada"))


def test_a_founder_cannot_put_anothers_duellist_on_a_sheet_or_in_a_live_duel(founder, new_club):
    api, duel = signed_in(founder), {"club": "iron-city", "name": "Now"}
    api.post(f"{V1}/live/", duel | {"scale": "kills", "entrants": [{"name": "Zed"}]})
    answers = [
        api.post(f"{V1}/duels/", duel | {"sheet": [{"duellist": "ada", "place": 1}]}),
        api.post(f"{V1}/live/", duel | {"scale": "kills", "entrants": [{"name": "[ada]"}]}),
        api.post(f"{V1}/live/now/plays/", {"play": "enter", "duellist": "[ada]"}),
    ]
    assert ["awaits approval" in answer.text for answer in answers] == [True] * 3


def test_suspension_takes_out_every_figure_and_restoring_gives_each_back(client, approved):
    without = figures()
    fakes = record_sham()
    totals = signed_in(support.official(approved, "organizer")).put(
        f"{V1}/careers/zed/totals/", {"duels": 90, "wins": "90"}
    )
    assert totals.status_code == 200, totals.text
    table, with_sham = support.table(fakes), figures()
    assert "Fakes" in client.get("/duellists/ada/").text

    suspend_club(OPERATOR, club=approved.id)
    assert (figures(), support.table(fakes), verify().faults) == (without, table, [])
    assert "Fakes" not in client.get("/duellists/ada/").text + client.get("/").text
    assert "is suspended" in client.get("/championships/fakes/").text
    with pytest.raises(Refused, match="suspended"):
        import_sheet(approved, support.duellist("Bo"))
    rebuild()
    assert figures() == without

    lift_suspension(OPERATOR, club=approved.id)
    assert (figures(), verify().faults) == (with_sham, [])


def test_the_player_and_the_home_organizer_are_each_told_once(client, organizer, founder, approved):
    record_sham()
    for keeper in (organizer, support.player("Ada")):
        client.force_login(keeper)
        assert "1 new result" in client.get("/").text
        assert "Sham" in client.get("/elsewhere/").text
        client.post("/elsewhere/seen/", {"duel": support.duel("Sham").id})
        assert "new result" not in client.get("/").text
    assert signed_in(founder).get(f"{V1}/elsewhere/").json()["results"] == []


def test_a_disowned_result_leaves_one_career_and_no_table(client, organizer, founder, approved):
    fakes, api = record_sham(), signed_in(organizer)
    table, before = support.table(fakes), figures()
    assert signed_in(founder).post(f"{V1}/elsewhere/disown/", ADAS).status_code == 403

    assert api.post(f"{V1}/elsewhere/disown/", ADAS).status_code == 204
    assert (duels_of("Ada"), duels_of("Zed"), support.table(fakes)) == (2, 1, table)
    ada = support.duellist("Ada")
    assert (ada.rating.duels, Tally.objects.filter(duellist=ada, club=approved.id).count()) == (
        2,
        0,
    )
    profile = client.get("/duellists/ada/").text
    assert ("Fakes" in profile, "1 disowned result" in profile) == (False, True)
    assert verify().faults == []

    sham = support.duel("Sham").id
    previewed = records([ada.id], {sham}, as_results(ResultLine.objects.filter(duel=sham)))
    assert previewed[ada.id].duels == 2

    api.post(f"{V1}/elsewhere/reclaim/", ADAS)
    assert figures() == before


def test_a_result_at_home_cannot_be_disowned_even_after_a_transfer(approved):
    player, opener = signed_in(support.player("Ada")), ADAS | {"duel": "spring-1-opener"}
    assert "own club" in player.post(f"{V1}/elsewhere/disown/", opener).text
    ada = support.duellist("Ada").id
    transfer_duellist(OPERATOR, duellist=ada, club=approved.id, day=date(2036, 12, 1))
    assert "own club" in player.post(f"{V1}/elsewhere/disown/", opener).text


def elsewhere(api):
    return [line["duel"] for line in api.get(f"{V1}/elsewhere/").json()["results"]]


def test_what_a_former_club_records_later_is_told_and_can_be_disowned(organizer, approved):
    ada = support.duellist("Ada").id
    transfer_duellist(OPERATOR, duellist=ada, club=approved.id, day=date(2036, 12, 1))
    support.load("duel,date,duellist,place\nSham,2036-01-01,[ada],1\n", "Fakes")
    player = signed_in(support.player("Ada"))
    assert elsewhere(player) == ["fakes-sham"]
    assert player.post(f"{V1}/elsewhere/disown/", ADAS).status_code == 204
    assert duels_of("Ada") == 2


def test_a_backdated_transfer_makes_no_result_at_home_disownable(approved):
    ada = support.duellist("Ada").id
    transfer_duellist(OPERATOR, duellist=ada, club=approved.id, day=date(2030, 1, 1))
    assert elsewhere(signed_in(support.player("Ada"))) == []


def test_what_is_recorded_for_a_merged_profile_is_told_and_can_be_disowned(organizer, approved):
    support.load("duel,duellist,place\nVisit,Zed,1\n", "Real", "Iron City")
    zed, ada = support.duellist("Zed").id, support.duellist("Ada").id
    merge_duellists(OPERATOR, duellist=zed, into=ada)
    support.load("duel,duellist,place\nSham,Zed,1\n", "Fakes", "Iron City")
    api = signed_in(organizer)
    assert (elsewhere(api), duels_of("Ada")) == (["fakes-sham"], 4)
    assert api.post(f"{V1}/elsewhere/disown/", ADAS | {"duellist": "zed"}).status_code == 204
    assert duels_of("Ada") == 3


def test_a_club_that_has_no_result_in_a_career_has_no_ruling_in_it(client, organizer, approved):
    record_sham()
    ada, day = support.duellist("Ada"), date(2036, 1, 1)
    cup = create_championship(OPERATOR, club=approved.id, name="Cup")
    enter_duellists(OPERATOR, championship=cup, names=["[ada]"])
    for scope, draft in [
        (Scope(Level.CHAMPIONSHIP, cup), Disqualified(reason="Cheat", duellist=ada.id)),
        (Scope.of(approved), Suspended(reason="Cheat", duellist=ada.id, since=day, until=day)),
    ]:
        make_ruling(OPERATOR, scope=scope, draft=draft)
    assert len(client.get("/duellists/ada/").context["profile"].rulings) == 2
    signed_in(organizer).post(f"{V1}/elsewhere/disown/", ADAS)
    summaries.catch_up()
    profile = client.get("/duellists/ada/").context["profile"]
    assert profile.rulings == []
    assert [row.championship.name for row in profile.standings] == ["Spring"]


@pytest.mark.parametrize("taken_out_by", ["suspension", "disowning"])
def test_a_win_that_is_out_of_the_career_gives_no_option(organizer, approved, taken_out_by):
    fakes = support.load("duel,duellist,place\nSham,[ada],1\nSham,Zed,2\n", "Fakes", "Iron City")
    acme = register_sponsor(OPERATOR, club=approved.id, name="Acme")
    for kind, won in [(Backed.DUEL, support.duel("Sham")), (Backed.CHAMPIONSHIP, fakes)]:
        back(OPERATOR, sponsor=acme, kind=kind, target=won.id, option=True)
    close_championship(OPERATOR, championship=fakes.id)
    summaries.catch_up()
    api = signed_in(organizer)
    assert api.get(f"{V1}/options/").json()["count"] == 2
    if taken_out_by == "suspension":
        suspend_club(OPERATOR, club=approved.id)
    else:
        api.post(f"{V1}/elsewhere/disown/", ADAS)
    assert api.get(f"{V1}/options/").json()["count"] == 0


def test_a_preview_promises_no_option_for_a_disowned_win(organizer, approved):
    record_sham()
    sham, zed = support.duel("Sham").id, support.duellist("Zed").id
    sponsor = register_sponsor(OPERATOR, club=approved.id, name="Acme", terms=Terms())
    back(OPERATOR, sponsor=sponsor, kind=Backed.DUEL, target=sham, option=True)
    asked = {"scope": Scope(Level.DUEL, sham), "draft": Disqualified(zed, reason="Why")}

    def whose_options_change():
        changes = preview_ruling(OPERATOR, **asked).changes
        return {change.name for change in changes if change.table == "options"}

    assert whose_options_change() == {"Ada", "Zed"}
    signed_in(organizer).post(f"{V1}/elsewhere/disown/", ADAS)
    assert whose_options_change() == {"Zed"}
    make_ruling(OPERATOR, **asked)
    assert Wins(sources=[sham]).winners(sham) == set()
