import io
import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from eventlog import summaries
from eventlog.operations import OPERATOR
from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tests import support
from tests.tournaments.championships.programmes.conftest import Cup, refusal
from tests.website.test_api import V1, signed_in
from tournaments.careers.characters import raise_skill
from tournaments.sponsors.contracts.operations import answer_offer, offer_contract
from tournaments.sponsors.operations import back, register_sponsor

ADA = f"{V1}/careers/ada"
MANUAL = (Path(__file__).parents[3] / "docs/statistics/careers.md").read_text("utf-8")


@pytest.fixture
def api(organizer, club):
    api = signed_in(organizer)
    api.patch(f"{V1}/clubs/tin-town/", {"campaign": True, "clone_cost": 10_000})
    return api


def career(name="Ada"):
    return json.loads(support.command("career", name, "--format=json", "--on=2036-12-31"))


def test_the_manuals_worked_career_line_by_line(api, club):
    cup = Cup(api, ["Ada"], [], prizes={"duel_purse": [2000]})

    def fight(name, day, place, kills):
        sheet = [{"name": "Ada", "place": place, "kills": kills, "died": place == 2}]
        cup.ok(cup.record("", name, "", played_on=f"2036-{day}", sheet=sheet))

    cup.ok(api.put(f"{ADA}/skills/", {"skills": {"Driver": 0, "Gunner": 1}}))
    fight("Opener", "03-01", 1, 3)
    fight("Quarry", "04-05", 2, 2)
    cup.ok(api.post(f"{ADA}/raise/", {"skill": "Gunner", "day": "2036-04-06"}))
    acme = register_sponsor(
        OPERATOR, club=club.id, name="Acme", terms=Terms(Decimal(3000), months=2)
    )
    ada = support.duellist("Ada").id
    offer = offer_contract(OPERATOR, sponsor=acme, duellist=ada, starts=date(2036, 4, 10))
    answer_offer(OPERATOR, contract=offer, accept=True)
    fight("Stockyard", "06-07", 1, 5)

    worked = MANUAL.split("## A worked career")[1].split("## API")[0]
    rows = (line.split("|")[1:-1] for line in worked.splitlines() if line.startswith("| "))
    printed = support.command("career", "Ada", "--format=csv", "--on=2036-12-31")
    assert support.csv_rows(printed) == [[cell.strip() for cell in row] for row in rows]
    whole = career()
    line = ", ".join(str(figure or "") for figure in whole["handbook"].values())
    assert f"`{line}`, with THA estimated at `{whole['tha_estimate']}`" in worked
    assert whole["aces"] == [
        {"title": "Ace", "day": "2036-04-05"},
        {"title": "Double ace", "day": "2036-06-07"},
    ]
    assert api.get(f"{ADA}/?on=2036-12-31").json() == whole


def test_overturning_a_win_corrects_everything_and_a_rebuild_agrees(api, club):
    cup = Cup(api, "", [], prizes={"purse": [5000], "fee": 100})
    cup.play("Final", "AB")
    acme = register_sponsor(OPERATOR, club=club.id, name="Acme")
    back(OPERATOR, sponsor=acme, kind=Backed.CHAMPIONSHIP, target=cup.id, option=True)
    assert career("A")["cash"] == 0
    cup.post("close")

    def figures(name):
        whole = career(name)
        facts = [whole[key] for key in ("prestige", "cash", "contract_options")]
        return [*facts, whole["rating"] > 1500, [title["name"] for title in whole["titles"]]]

    def ruled(**ruling):
        cup.ok(
            api.post(f"{V1}/rulings/", {"kind": "reopened", "championship": "cup", "reason": "x"})
        )
        made = cup.ok(api.post(f"{V1}/rulings/", ruling | {"reason": "Why"}))
        cup.ok(cup.post("close"))
        return made["number"]

    winner, loser = [3, 5100, ["Acme"], True, ["Cup"]], [1, 100, [], False, []]
    before = career("A")
    assert (figures("A"), figures("B")) == (winner, loser)
    number = ruled(duellist="a", duel=support.duel("Final").slug)
    assert (figures("A"), figures("B")) == (loser, winner)
    live = career("B")
    support.command("rebuild")
    assert career("B") == live
    ruled(kind="overturned", overturns=number)
    assert career("A") == before
    assert support.command("verify").startswith("Verified")


def test_points_that_a_ruling_takes_back_after_they_are_spent_are_a_debt(api, season, client):
    api.put(f"{ADA}/skills/", {"skills": {"Gunner": 2}})
    raised = api.post(f"{ADA}/raise/", {"skill": "Gunner"}).json()
    assert raised["skill_points"] == {"general": 0, "Gunner": 0, "Driver": 5}
    api.post(f"{V1}/rulings/", {"duellist": "ada", "duel": "spring-1-opener", "reason": "Why"})
    assert (career()["debts"], career()["skills"]) == ({"general": 3}, {"Gunner": 3})
    assert "3 general points, already spent" in client.get("/duellists/ada/").text
    entry = next(line["entry"] for line in raised["ledger"] if line["entry"])
    assert api.post(f"{ADA}/strike/", {"entry": entry}).json()["debts"] == {}


@pytest.mark.postgresql
@pytest.mark.usefixtures("committing")
def test_points_cannot_be_spent_twice_at_once(api, season):
    api.put(f"{ADA}/skills/", {"skills": {"Gunner": 2}})
    asked = {"duellist": support.duellist("Ada").id, "skill": "Gunner", "day": date(2036, 5, 1)}
    support.together(*[lambda: raise_skill(OPERATOR, **asked)] * 4)
    assert (career()["skills"], career()["debts"]) == ({"Gunner": 3}, {})


def test_a_club_that_does_not_play_the_campaign_game_sees_none_of_it(season, client, organizer):
    client.force_login(organizer)
    for path in ("/duellists/ada/", "/duellists/ada/card/", "/duellists/ada/totals/", f"{ADA}/"):
        shown = client.get(path).text.lower()
        assert [word for word in ("prestige", "cash", "skill", "ledger") if word in shown] == []
    assert client.get("/duellists/ada/ledgers/").status_code == 404
    assert "campaign" in refusal(signed_in(organizer).put(f"{ADA}/skills/", {"skills": {"x": 0}}))
    assert (career()["prestige"], career()["cash"]) == (10, 0)


def test_opening_totals_and_incidents_reach_the_handbook_its_boards_and_previews(api, season):
    api.put(f"{ADA}/totals/", {"first_year": 2030, "duels": 8, "wins": 4, "vehicle_kills": 1})
    api.post(f"{ADA}/incidents/", {"story": "Ambush", "kills": 1, "death": "heroic"})
    line = career()["handbook"]
    assert [line[key] for key in ("yr", "duels", "wp", "clone", "sp", "ace")] == [
        "2030",
        10,
        ".500",
        "1",
        "1.000",
        "A",
    ]
    assert api.get(f"{V1}/duellists/ada/").json()["handbook"] == line
    board = api.get("/handbook/leaders.csv?statistic=wins").content
    assert support.csv_rows(board)[1][2:4] == ["Ada", "5"]
    ruling = {"duellist": "ada", "duel": "spring-1-opener", "reason": "Why"}
    assert '"wp":".400"' in api.post(f"{V1}/rulings/preview/", ruling).text


def test_a_merge_joins_two_careers_and_undoing_it_parts_them(api, season, client):
    support.load("duel,duellist,place,kills\nX,Adda,1,2\nX,Bo,2,0", "Summer")
    apart = career(), career("Adda")
    api.post(f"{V1}/duellists/adda/merge/", {"into": "ada"})
    whole = career()
    assert (whole["handbook"]["ace"], whole["prestige"]) == ("A", 10 + 7 + 5)
    assert api.get(f"{V1}/duellists/ada/").json()["handbook"] == whole["handbook"]
    assert [rival["behind"] for rival in career("Bo")["rivals"]] == [2, 0]
    assert client.get("/duellists/adda/duels/?year=2036").url == "/duellists/ada/duels/?year=2036"
    support.load("duel,duellist,place\nY,Adda,1", "Fall")
    assert api.get(f"{V1}/duellists/ada/").json()["handbook"]["duels"] == 4
    api.delete(f"{V1}/duels/fall-y/")
    api.post(f"{V1}/duellists/adda/unmerge/")
    assert (career(), career("Adda")) == apart


def test_a_merge_keeps_the_skills_of_a_duplicate_if_the_survivor_has_none(api, season, client):
    support.load("duel,duellist,place\nX,Adda,1\nX,Bo,2", "Summer")
    adda = f"{V1}/careers/adda"
    api.put(f"{adda}/skills/", {"skills": {"Gunner": 0}})
    api.post(f"{adda}/raise/", {"skill": "Gunner"})
    api.post(f"{adda}/incidents/", {"story": "Held a bridge", "kills": 1})
    api.post(f"{V1}/duellists/adda/merge/", {"into": "ada"})
    assert career()["skills"] == {"Gunner": 1}
    assert "Held a bridge" in client.get("/duellists/ada/").text
    raised = api.post(f"{ADA}/raise/", {"skill": "Gunner"}).json()
    assert raised["skills"] == {"Gunner": 2}
    [entry] = {line["entry"] for line in raised["ledger"] if line["rule"] == "Raised to Gunner +2"}
    assert api.post(f"{ADA}/strike/", {"entry": entry}).json()["skills"] == {"Gunner": 1}
    api.post(f"{V1}/duellists/adda/unmerge/")
    assert (career()["skills"], career("Adda")["skills"]) == ({}, {"Gunner": 1})


def test_a_player_keeps_the_character_but_only_an_organizer_adds_to_it(api, season):
    player, before = signed_in(support.player("Ada")), support.position()
    line = {"account": "Cash", "amount": 5, "reason": "Found it"}
    assert player.patch(f"{V1}/careers/bo/", {"biography": "x"}).status_code == 403
    assert player.post(f"{ADA}/lines/", line).status_code == 403
    assert player.put(f"{ADA}/totals/", {"cash": 5}).status_code == 403
    assert player.post(f"{ADA}/incidents/", {"story": "x", "kills": 5}).status_code == 403
    assert support.position() == before
    told = player.patch(f"{ADA}/", {"biography": "A courier.", "retired_on": "2036-06-01"}).json()
    assert told["character"]["retired_on"] == "2036-06-01"
    assert api.post(f"{ADA}/lines/", line).json()["cash"] == 5


def test_a_hidden_name_leaves_the_biography_and_the_ledgers(api, season):
    api.patch(f"{ADA}/", {"biography": "Born A. Lovelace."})
    api.post(f"{ADA}/lines/", {"account": "cash", "amount": 5, "reason": "Ada found it"})
    api.post(f"{ADA}/incidents/", {"story": "Ada was ambushed", "kills": 1})
    slug = api.post(f"{V1}/duellists/ada/hide/").json()["slug"]
    for path in (f"{V1}/careers/{slug}/", f"/duellists/{slug}/", f"/duellists/{slug}/ledgers/"):
        shown = api.get(path).text
        assert ("[hidden]" in shown, "Ada " in shown, "Lovelace" in shown) == (True, False, False)


def test_a_transfer_needs_both_sides_and_leaves_a_circuits_past_alone(api, season):
    support.found_club(support.caller(rival := support.account("rival")), name="Iron City")
    theirs, move = signed_in(rival), {"club": "iron-city", "day": "2036-06-01"}
    api.post(f"{V1}/circuits/", {"club": "tin-town", "name": "Tour"})
    api.post(f"{V1}/circuits/tour/legs/", {"championship": "spring", "tier": "club"})
    clubs = api.get(f"{V1}/circuits/tour/clubs/").json()["results"]
    assert theirs.post(f"{ADA}/transfer/", move).status_code == 403
    assert api.post(f"{ADA}/transfer/", move).json()["club"]["name"] == "Tin Town"
    moved = theirs.post(f"{ADA}/transfer/", move).json()
    assert (moved["club"]["name"], moved["former_clubs"][0]["left"]) == ("Iron City", "2036-06-01")
    assert len(clubs) == 1
    assert api.get(f"{V1}/circuits/tour/clubs/").json()["results"] == clubs


def test_every_figure_opens_into_just_the_duels_behind_it(club, client):
    support.load(
        "date,duel,duellist,place,division,kind,shots,hits\n"
        "2035-01-01,Old,Ada,1,Div 5,,4,1\n2035-01-01,Old,Bo,2,Div 5,,4,1\n"
        "2036-01-01,New,Ada,2,15,,,\n2036-01-01,New,Cy,1,15,,,\n,Road,Ada,1,,highway,,"
    )
    opened = {
        "figure=duels": ["New", "Old"],
        "figure=wins": ["Old"],
        "figure=tha": ["Old"],
        "year=2036": ["New"],
        "division=Division+5": ["Old"],
        "division=-": ["Road"],
        "against=cy": ["New"],
        "figure=wins&year=2036": [],
    }
    for query, names in opened.items():
        rows = support.csv_rows(client.get(f"/duellists/ada/duels.csv?{query}").content)
        assert [row[3] for row in rows[1:]] == names, query
        assert client.get(f"/duellists/ada/duels/?{query}").status_code == 200
    whole = career()
    assert [(s["label"], s["handbook"]["wp"]) for s in whole["splits"]["division"]] == [
        ("Division 5", "1.000"),
        ("Division 15", ".000"),
        ("", None),
    ]
    assert [whole[key][0]["name"] for key in ("nemeses", "favourite_victims")] == ["Cy", "Bo"]
    assert [moment["wp"] for moment in whole["history"]] == ["1.000", ".500"]


def test_a_kill_in_the_plays_makes_a_nemesis_whoever_finished_ahead(api, season):
    body = {"championship": "spring", "name": "Z", "scale": "kills"}
    api.post(f"{V1}/live/", body | {"entrants": [{"name": n} for n in ("Ada", "Cy")]})
    api.post(f"{V1}/live/spring-z/plays/", {"play": "kill", "duellist": "cy", "target": "ada"})
    api.post(f"{V1}/live/spring-z/close/", {})
    assert [one["name"] for one in career()["nemeses"]] == ["Cy"]
    assert "Lost the vehicle, and lived" in [line["rule"] for line in career()["ledger"]]


def test_the_forms_read_amounts_as_people_type_them(api, season, client, organizer):
    client.force_login(organizer)
    prizes = {"purse": "$20,000\r\n5000", "fee": "1,250.50", "prestige_times": 1}
    typed = {
        "/championships/spring/prizes/": prizes,
        "/clubs/tin-town/campaign/": {"campaign": "on", "clone_cost": "$2,000"},
        "/duellists/bo/totals/": {"cash": "-$1,000", "skill_points": 10},
        "/duellists/bo/skills/": {"skill_0": 0, "skill_2": 1, "other": "pilot", "other_level": 0},
        "/duellists/bo/incident/": {"day": "2036-01-01", "story": "Fell", "death": "mundane"},
        "/duellists/bo/ledgers/add/": {
            "day": "2036-01-01",
            "account": "Cash",
            "amount": "+$7",
            "reason": "Salvage",
        },
        "/championships/spring/close/": {},
    }
    for path, fields in typed.items():
        assert client.get(path).status_code == 200
        assert client.post(path, fields).status_code == 302, path
    assert career("Bo")["cash"] == 20_000 + 1250.5 - 1000 - 2000 + 7
    assert career("Bo")["skills"] == {"Driver": 0, "Gunner": 1, "Pilot": 0}


def test_a_profiles_link_previews_with_its_figures_and_a_picture(season, client):
    page = support.markup(client.get("/duellists/ada/").text)
    assert 'og:description" content="1 won of 2 Duels. WP .500, SP 1.000, THA .474' in page
    assert 'og:image" content="http://testserver/duellists/ada/card.png"' in page
    pictures = [client.get(f"/duellists/{slug}/card.png").content for slug in ("ada", "bo")]
    assert Image.open(io.BytesIO(pictures[0])).size == (1200, 630)
    assert pictures[0] != pictures[1]


def test_a_profile_with_500_duels_makes_no_more_queries_than_one_with_5(api, client):
    for name, count in (("Few", 5), ("Many", 500)):
        rows = (
            f"2036-01-{n % 28 + 1:02},D{n},{who},{place},1,{n % 3}"
            for n in range(count)
            for place, who in enumerate((name, f"Rival {n % 40}"), 1)
        )
        support.run_import("\n".join(["date,duel,duellist,place,kills,division", *rows]), name)
    summaries.catch_up()
    for path in ("/duellists/{}/", "/duellists/{}/ledgers/", f"{V1}/careers/{{}}/"):
        counts = []
        for slug in ("few", "many"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path.format(slug)).status_code == 200
            counts.append(len(queries))
        assert counts[1] <= counts[0], path


def test_a_transfer_uncovers_no_hidden_name(api, season, organizer):
    support.found_club(support.caller(organizer), name="Iron City")
    api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Di"})
    for slug in ("bo", "di"):
        api.post(f"{V1}/careers/{slug}/transfer/", {"club": "iron-city"})
    api.patch(f"{V1}/careers/bo/", {"biography": "Hates Ada."})
    api.patch(f"{V1}/careers/cy/", {"biography": "Misses Di."})
    for slug in ("ada", "di"):
        api.post(f"{V1}/duellists/{slug}/hide/")
    told = [career(name)["character"]["biography"] for name in ("Bo", "Cy")]
    assert told == ["Hates [hidden].", "Misses [hidden]."]


def test_retiring_keeps_the_names_that_are_blanked_in_a_biography(api, season, client):
    api.patch(f"{V1}/careers/bo/", {"biography": "Hates Ada."})
    client.force_login(support.player("Bo"))
    slug = api.post(f"{V1}/duellists/ada/hide/").json()["slug"]
    shown = client.get("/duellists/bo/biography/").context["form"]["biography"].value()
    client.post("/duellists/bo/biography/", {"biography": shown, "retired_on": "2036-06-01"})
    assert "hidden" in refusal(api.patch(f"{V1}/careers/{slug}/", {"biography": "Lost words"}))
    api.post(f"{V1}/duellists/{slug}/show/")
    told = career("Bo")["character"]
    assert (told["biography"], told["retired_on"]) == ("Hates Ada.", "2036-06-01")


def test_a_clone_costs_what_the_club_of_that_day_charges(api, season, organizer):
    support.found_club(support.caller(organizer), name="Iron City")
    api.patch(f"{V1}/clubs/iron-city/", {"campaign": True, "clone_cost": 7})
    for day in ("2036-05-01", "2036-07-01"):
        api.post(f"{ADA}/incidents/", {"story": "Ambush", "death": "combat", "day": day})
    api.post(f"{ADA}/transfer/", {"club": "iron-city", "day": "2036-06-01"})
    assert career()["cash"] == -10_007


def test_an_undated_final_is_paid_after_the_heat_before_it(api, club):
    cup = Cup(api, ["Ada"], [], prizes={"purse": [1000]})
    sheet = [{"name": "Ada", "place": 1, "kills": 3}]
    cup.ok(cup.record("", "Heat", "", played_on="2036-03-01", sheet=sheet))
    cup.ok(cup.record("", "Final", "", played_on=None, sheet=sheet))
    cup.ok(cup.post("close"))
    whole = career()
    assert (whole["prestige"], whole["cash"]) == (23, 1230)
    assert whole["aces"] == [{"title": "Ace", "day": None}]


def test_a_merged_profile_is_not_transferred_behind_its_survivor(api, season, organizer):
    support.found_club(support.caller(organizer), name="Iron City")
    api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Adda"})
    api.post(f"{V1}/duellists/adda/merge/", {"into": "ada"})
    assert "merged" in refusal(api.post(f"{V1}/careers/adda/transfer/", {"club": "iron-city"}))


def test_opening_totals_ask_for_the_year_before_its_offset(season, client, organizer, settings):
    settings.YEAR_OFFSET = 50
    client.force_login(organizer)
    assert "The site adds 50." in client.get("/duellists/ada/totals/").text


def test_starting_skills_are_offered_only_until_a_raise(api, season, client, organizer):
    client.force_login(organizer)
    api.put(f"{ADA}/skills/", {"skills": {"Gunner": 0}})
    assert "Starting skills" in client.get("/duellists/ada/").text
    api.post(f"{ADA}/raise/", {"skill": "Gunner"})
    assert "Starting skills" not in client.get("/duellists/ada/").text


def test_a_rivals_card_says_who_was_ahead(club, client):
    support.load("duel,duellist,place\nX,Ada,1\nX,Bo,2")
    assert "Bo finished ahead in 0 and behind in 1." in support.markup(
        client.get("/duellists/bo/").text
    )


def test_the_player_of_a_duplicate_finds_the_survivor_marked_as_their_own(api, club, client):
    Cup(api, "AB", [])
    api.post(f"{V1}/duellists/", {"club": "tin-town", "name": "Double"})
    client.force_login(support.player("Double"))
    api.post(f"{V1}/duellists/double/merge/", {"into": "a"})
    for page in ("where", "entrants"):
        assert support.duellist("A").id in client.get(f"/championships/cup/{page}/").context["own"]


def test_a_raise_dated_far_ahead_cannot_spend_income_not_yet_earned(api, season, club):
    acme = register_sponsor(OPERATOR, club=club.id, name="Acme", terms=Terms(Decimal(3000)))
    ada = support.duellist("Ada").id
    offer = offer_contract(OPERATOR, sponsor=acme, duellist=ada, starts=date(2150, 1, 1))
    answer_offer(OPERATOR, contract=offer, accept=True)
    api.put(f"{ADA}/skills/", {"skills": {"Gunner": 0}})
    assert "$1,000" in refusal(api.post(f"{ADA}/raise/", {"skill": "Pilot", "day": "2190-01-01"}))
