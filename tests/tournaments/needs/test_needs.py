"""Each kind of need: who has it, where its buttons lead, and that it goes once it is done."""

from datetime import date, timedelta
from html import escape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from duellists.charters.operations import approve_club
from duellists.claims.operations import claim_duellist
from duellists.clubs.operations import found_club
from duellists.models.merge_requests import MergeRequest
from duellists.roster.operations import transfer_duellist
from eventlog.operations import OPERATOR
from rules_engine.championship.programmes.programme import PlannedRound, Programme
from rules_engine.championship.running.check_in import CheckInVerdict
from rules_engine.championship.tables.rule import TableRule
from rules_engine.people.sponsors import Backed
from rules_engine.vehicles.notation.printer import print_design
from rules_engine.vehicles.stock import stock_design
from tests import support
from tests.tournaments.championships.programmes.conftest import HEATS, sheet
from tests.tournaments.needs.conftest import browser, needs, titles
from tests.tournaments.rulings.conftest import final, ruling  # noqa: F401
from tests.website.scoring.conftest import play
from tests.website.test_api import V1, signed_in
from tournaments.championships.entries.operations import enter_duellists, sign_up
from tournaments.championships.operations import create_championship, edit_championship
from tournaments.championships.programmes.operations import draw_round, take_step
from tournaments.garages.operations import judge_design, submit_design
from tournaments.needs.registry import needs_of
from tournaments.sponsors.contracts.operations import offer_contract
from tournaments.sponsors.operations import back, register_sponsor


def follow(account, kind, title, *sights):
    """Home shows this one need of the kind, and each button's page holds its `sight`."""
    [need], client = needs(account, kind), browser(account)
    home = client.get("/").text
    assert (need["title"], escape(title) in home) == (title, True)
    for button, sight in zip(need["buttons"], sights, strict=True):
        assert f'href="{escape(button["page"])}"' in home
        page = client.get(button["page"], follow=True)
        assert (page.status_code, sight in page.text) == (200, True), button
        anchor = button["page"].partition("#")[2]
        assert not anchor or f'id="{anchor}"' in page.text
    return need["buttons"][0]["page"]


def submit(cup, name, key="stinger"):
    who = {"championship": cup.id, "duellist": support.duellist(name).id}
    submit_design(OPERATOR, design=stock_design(key), **who)
    return who


def test_a_visitor_has_no_list_and_a_newcomer_an_empty_one(client, season):
    assert 'id="needs"' not in client.get("/").text
    assert client.get(f"{V1}/me/needs/").status_code == 401
    assert "Find a championship" in browser(support.account("pat")).get("/").text
    assert "Nothing needs you now" in browser(support.player("Ada")).get("/").text


def test_a_player_is_led_from_heat_to_final_and_sees_no_draft(new_cup):
    cup = new_cup("ABCDEF", HEATS, venue="Hall B", setting={"starts": "2036-09-13T10:00"})
    winner, loser = support.player("E"), support.player("F")
    cup.post("stages/1/draw", seed=1)
    follow(winner, "duel", "E is due in Heats", "Heats")
    cup.reseat(1, "ABC", "DEF")
    cup.post("stages/1/publish")
    follow(winner, "duel", "E starts at gate 2 in Heat B of Heats", "Heat B", 'value="Heat B"')
    assert needs(winner, "duel")[0]["detail"] == "Cup · Sat 13 Sep 2036, 10:00 · Hall B"
    cup.play("Heats", "ABC", "EDF")
    assert titles(winner, "duel") == []
    cup.seat(2)
    assert (titles(winner, "duel")[0].endswith("in Final"), titles(loser)) == (True, [])
    cup.play("Final", "EA")
    assert titles(winner) == []


def test_an_organizer_is_led_from_the_heats_to_the_closing(new_cup, organizer, club, api):
    cup, scorer = new_cup("ABCDEF", HEATS), support.official(club, "scorer")
    assert titles(organizer) == []
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "ABC")
    follow(scorer, "heat", "Heat B of Heats has no result", 'value="Heat B"', 'value="Heat B"')
    level = [{"name": name, "place": place} for name, place in zip("DEF", (1, 1, 3), strict=True)]
    cup.record("Heats", "Heat B", "", sheet=level)
    follow(organizer, "cut", "Duellists are level for a seat in Final", "/rounds/2/tie/")
    assert titles(scorer) == []
    cup.correct("Heat B", "DEF")
    follow(organizer, "draw", "Final is ready to draw", "/rounds/2/act/")
    cup.seat(2)
    entrants = [{"name": name} for name in "AD"]
    body = {"championship": "cup", "round": "Final", "name": "Final", "scale": "kills"}
    cup.ok(api.post(f"{V1}/live/", body | {"entrants": entrants}))
    follow(scorer, "heat", "Final has no result", "console")
    api.post(f"{V1}/live/cup-final/plays/", {"duellist": "a", "play": "kill", "target": "d"})
    api.post(f"{V1}/live/cup-final/close/", {})
    close = follow(organizer, "close", "Cup is ready to close", "Close championship")
    browser(organizer).post(close)
    assert titles(organizer) == []
    cup.ok(ruling(api, "reopened", championship="cup"))
    close = follow(organizer, "reopened", "Cup is still open", "Close championship")
    assert len(needs(organizer)) == 1
    browser(organizer).post(close)
    assert titles(organizer) == []


@pytest.mark.parametrize(("days", "found"), [(80, []), (100, ["Cup may be ready to close"])])
def test_a_league_with_no_programme_is_asked_about_after_a_silence(new_cup, organizer, days, found):
    cup = new_cup("", [])
    cup.ok(cup.record("1", "Opener", "AB", played_on=str(date.today() - timedelta(days=days))))
    assert titles(organizer) == found


def test_a_league_that_has_reached_its_last_round_is_asked_about(new_cup, organizer):
    cup = new_cup("", [])
    edit_championship(OPERATOR, championship=cup.id, rule=TableRule(rounds=2))
    cup.ok(cup.record("1", "Opener", "AB"))
    assert titles(organizer) == []
    cup.ok(cup.record("2", "Closer", "BA"))
    assert titles(organizer) == ["Cup may be ready to close"]


def test_a_sign_up_leads_to_a_car_and_its_check(new_cup, organizer, club):
    cup = new_cup("", HEATS, phase="open", check_in=True, setting={"division": "10"})
    pat, referee = support.account("pat"), support.official(club, "referee")
    browser(pat).post("/championships/cup/sign-up/", {"name": "Nell"})
    follow(organizer, "sign-up", "1 sign-up to approve", "Signed up by pat")
    assert titles(pat) == titles(referee) == []
    cup.post("applications/decide", approve=True, through=10**9)
    follow(pat, "design", "Nell needs a car", "Submit a design: Division 10")
    who = submit(cup, "Nell")
    follow(referee, "check-in", "Nell has submitted a design", "Stinger")
    assert titles(pat) == []
    judge_design(OPERATOR, verdict=CheckInVerdict(stock="killer-kart", note="Too dear"), **who)
    title = "Nell's design was swapped for a stock car"
    assert titles(referee) == []
    follow(pat, "design-changed", title, "Too dear", "Submit it")
    submit(cup, "Nell", "imp")
    assert (titles(pat), len(needs(referee))) == ([], 1)
    cup.change("Nell", status="withdrawn")
    assert titles(referee) == []


def test_no_car_is_asked_of_one_who_waits_has_fought_or_was_checked_on_paper(new_cup):
    cup = new_cup("ABCDE", [], cap=4)
    players = [support.player(name) for name in "ABCE"]
    cup.change("B", car="passed")
    cup.ok(cup.record("1", "Opener", "CD"))
    assert [titles(one) for one in players] == [["A needs a car"], [], [], []]


def test_a_player_has_the_entry_of_a_profile_that_is_merged_into_theirs(season, new_cup, api):
    cup, player = new_cup(["Adda"], HEATS), support.player("Ada")
    cup.ok(api.post(f"{V1}/duellists/adda/merge/", {"into": "ada"}))
    page = follow(player, "design", "Ada needs a car", "Submit a design")
    browser(player).post(page, {"text": print_design(stock_design("imp")), "step": "save"})
    assert titles(player) == []


def test_a_draft_is_kept_from_its_entrants(new_cup):
    new_cup("AB", HEATS, phase="draft")
    assert titles(support.player("A")) == []


def test_a_referee_who_competes_is_not_told_of_sealed_designs(new_cup, organizer):
    cup = new_cup("AB", HEATS)
    submit(cup, "A")
    assert titles(organizer) == ["A has submitted a design"]
    claim_duellist(support.caller(organizer), duellist=support.duellist("B").id)
    assert titles(organizer) == ["B needs a car"]


def test_a_report_a_claim_and_a_transfer_are_the_organizers_alone(new_cup, organizer, club):
    new_cup("AB", [])
    player, pat, client = support.player("A"), support.account("pat"), browser(organizer)
    rival = support.account("rita")
    other = support.found_club(support.caller(rival), name="Iron City")
    body = {"championship": "cup", "name": "Late", "played_on": "2036-01-01", "sheet": sheet("AB")}
    report = signed_in(player).post(f"{V1}/reports/", body).json()["id"]
    claim_duellist(support.caller(pat), duellist=support.duellist("B").id)
    moving = {"duellist": support.duellist("A").id, "club": other, "day": date(2036, 1, 1)}
    transfer_duellist(support.caller(player), **moving)

    follow(organizer, "report", "A player has reported Late", f"/reports/{report}/decline/")
    follow(organizer, "claim", "pat asks to play B", approve := f"/claims/{pat.pk}/approve/")
    follow(rival, "transfer", "A would like to transfer to Iron City", "Transfer")
    everyone = (organizer, rival, pat, support.official(club, "referee"))
    assert [len(needs(one)) for one in everyone] == [2, 1, 0, 0]

    client.post(f"/reports/{report}/decline/", {"reason": "Never played"})
    client.post(f"/duellists/b{approve}")
    transfer_duellist(support.caller(rival), **moving)
    assert titles(organizer) == titles(rival, "transfer") == []


def test_a_merge_awaits_the_club_that_is_asked(season, organizer):
    rival = support.account("rita")
    support.found_club(support.caller(rival), name="Iron City")
    support.load("duel,duellist,place\nOne,Ida,1\nOne,Jo,2", "Autumn", "Iron City")
    asked = signed_in(rival).post(f"{V1}/duellists/ida/merge/", {"into": "ada"})
    assert asked.status_code == 202, asked.text
    decline = reverse("decline_merge", args=[MergeRequest.objects.get().key])
    follow(organizer, "merge", "Iron City asks to merge Ida into Ada", decline)
    assert titles(rival) == []
    browser(organizer).post(decline)
    assert titles(organizer) == []


def test_the_desk_is_the_referees(final, club, api):  # noqa: F811
    referee, scorer = (support.official(club, role) for role in ("referee", "scorer"))
    player = support.player("Bo")
    body = {"duel": final.slug, "duellist": "bo", "grounds": "Fired early"}
    protest = signed_in(player).post(f"{V1}/protests/", body).json()["id"]
    tap = {"id": "late-tap-0001", "seen": 6, "play": play("ada", "hit", "cy")}
    sent = api.post(f"{V1}/live/{final.slug}/taps/", tap)
    assert sent.status_code == 200, sent.text

    follow(referee, "protest", "Bo has lodged a protest", "Fired early")
    follow(referee, "tie", "2 are level for first in Final", "/set-result/")
    follow(referee, "held", "Final has 1 tap kept for the referee", drop := "/late-tap-0001/drop/")
    assert titles(scorer) == titles(player) == []

    api.post(f"{V1}/protests/{protest}/dismiss/", {"reason": "No"})
    browser(referee).post(f"/duels/{final.slug}/held{drop}")
    assert ruling(api, "play_voided", duel=final.slug, entry=6).status_code == 201
    assert titles(referee) == []


def test_a_play_in_doubt_waits_until_it_is_ruled_on(season, api, organizer):
    entrants = [{"name": name} for name in ("Ada", "Bo", "Cy")]
    body = {"championship": "spring", "name": "Late", "scale": "kills", "entrants": entrants}
    seen = api.post(f"{V1}/live/", body).json()["version"]
    for who, what in (("ada", "mobility_kill"), ("cy", "kill")):
        tap = {"id": f"tap-of-{who}", "device": who, "seen": seen, "play": play(who, what, "bo")}
        sent = api.post(f"{V1}/live/spring-late/taps/", tap)
        assert sent.status_code == 200, sent.text
    follow(organizer, "flagged", "A play in Late is in doubt", "let-stand")
    entry = api.get(f"{V1}/live/spring-late/").json()["version"]
    assert ruling(api, "play_let_stand", duel="spring-late", entry=entry).status_code == 201
    assert titles(organizer) == []


def test_an_offer_is_the_players_or_else_the_organizers(season, club, organizer):
    sponsor, ada = register_sponsor(OPERATOR, club=club.id, name="Acme"), support.duellist("Ada")
    offer = offer_contract(OPERATOR, sponsor=sponsor, duellist=ada.id)
    opener = support.duel("Opener").id
    back(OPERATOR, sponsor=sponsor, kind=Backed.DUEL, target=opener, option=True)
    assert titles(organizer) == ["Acme offers Ada a contract"]
    player = support.player("Ada")
    assert titles(organizer) == titles(support.player("Bo")) == []
    follow(player, "offer", "Acme offers Ada a contract", accept := f"/contracts/{offer}/accept/")
    follow(player, "option", "Ada may sign with Acme", "Decline")
    browser(player).post(accept)
    browser(player).post(needs(player)[0]["buttons"][0]["page"], {"decline": "", "version": 2})
    assert titles(player) == []


def test_an_administrator_approves_clubs_and_stands_in_for_a_missing_organizer(new_cup, organizer):
    boss, cup = support.account("boss", is_superuser=True), new_cup("", HEATS, phase="open")
    new = found_club(support.caller(support.account("rita")), name="Iron City")
    sign_up(support.caller(support.account("pat")), championship=cup.id, name="Nell")
    follow(boss, "club", "1 new club to approve", "/clubs/iron-city/approve/")
    assert (len(needs(boss)), titles(organizer)) == (1, ["1 sign-up to approve"])
    approve_club(OPERATOR, club=new)
    organizer.is_active = False
    organizer.save()
    assert titles(boss) == ["1 sign-up to approve"]


def test_many_of_a_kind_are_folded_away(new_cup, organizer):
    new_cup("ABCDEFGHIJKL", [{"name": "Heats", "heat_size": 2}]).seat(1)
    home = browser(organizer).get("/").text
    assert ("6 things need you" in home, "3 more like this" in home) == (True, True)
    assert "6 things need you" in browser(organizer).get("/account/").text


def test_the_queries_do_not_grow_with_the_site_or_the_work(club, organizer, season):
    me = support.caller(organizer)
    claim_duellist(me, duellist=support.duellist("Ada").id)
    sponsor = register_sponsor(OPERATOR, club=club.id, name="Acme")
    programme = Programme(stages=(PlannedRound("Heats", 2),))

    def grow(number):
        names = [f"{word} {number}" for word in ("Red", "Green", "Blue")]
        for field in (["Ada", names[0]], names[1:]):
            cup = create_championship(me, club=club.id, name=field[1], programme=programme)
            enter_duellists(me, championship=cup, names=field)
            draw_round(me, championship=cup, number=1, seed=1)
            take_step(me, championship=cup, number=1, step="publish")
        who = support.duellist(names[1]).id
        submit_design(OPERATOR, championship=cup, duellist=who, design=stock_design("stinger"))
        claim_duellist(support.caller(support.account(f"pat{number}")), duellist=who)
        offer_contract(OPERATOR, sponsor=sponsor, duellist=who)

    def measure():
        with CaptureQueriesContext(connection) as queries:
            return len(needs_of(me)), len(queries)

    grow(0)
    few, queries = measure()
    for number in (1, 2, 3):
        grow(number)
    assert (few, measure()) == (7, (28, queries))
    assert queries < 60
