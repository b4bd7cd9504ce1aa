from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from duellists.careers.ratings import RATINGS
from duellists.careers.records import BESTS
from duellists.careers.tallies import TALLIES
from duellists.models.ratings import Rating
from duellists.models.roster import Duellist
from duellists.roster.operations import rename_duellist
from duellists.roster.projection import DUELLIST
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from eventlog.summaries import SITE
from eventlog.verifying import verify
from rules_engine.careers import ladders
from tests import support
from tournaments.careers.handbook import leaderboards, stored
from tournaments.careers.handbook.leaderboards import DUELS_TO_LEAD
from tournaments.careers.handbook.ranking import LEADERBOARDS
from tournaments.careers.handbook.selection import Selection, lines_of
from tournaments.championships.closing import close_championship
from tournaments.rulings.operations import disqualify_from_duel, overturn

API = "/api/v1/handbook"
AUTUMN = """\
date,duel,division,duellist,place,kills
2037-09-01,Fall,Div 15,Di,1,2
2037-09-01,Fall,Div 15,Cy,2,0
"""
PAGES = [
    "leaders/",
    "leaders/?statistic=tha&min_duels=1",
    "records/",
    "annual/2036/",
    "compare/?a=ada&b=bo",
    "compare/?a=ada",
    "compare/?q=a",
    "compare.csv?a=ada&b=bo",
    "leaders.csv",
    "records.xlsx",
    "annual/2036.csv",
]


@pytest.fixture
def seasons(season):
    support.load(AUTUMN, "Autumn")
    return season


def leaders(client, query):
    rows = client.get(f"{API}/leaders/?statistic={query}").json()["results"]
    return [(row["rank"], row["line"]["name"], row["value"]) for row in rows]


def holders(client, category, statistic):
    for record in client.get(f"{API}/records/").json()["results"]:
        if (record["category"], record["statistic"]) == (category, statistic):
            return record["value"], [(h["name"], h["duel"]) for h in record["holders"]]
    return None


def ratings():
    summaries.catch_up()
    return {rating.duellist.name: rating.history for rating in Rating.objects.all()}


def test_boards_follow_the_choice_of_results(client, seasons):
    support.load("date,duel,duellist,place\n2036-05-01,Away,Ed,1", "Away", "Far Town")
    assert leaders(client, "kills") == [(1, "Ada", "3"), (2, "Di", "2"), (3, "Bo", "1")]
    for only in ("year=2037", "division=Division+15", "championship=autumn"):
        assert leaders(client, f"wins&{only}") == [(1, "Di", "1")]
    assert leaders(client, "wins&club=tin-town&year=2036") == [(1, "Ada", "1"), (1, "Bo", "1")]


def test_a_minimum_counts_only_the_duels_in_which_a_fact_was_counted(client, seasons):
    assert leaders(client, "wp") == [(1, "Cy", ".000")]
    assert leaders(client, "tha") == []
    best = [(1, "Ada", ".474"), (2, "Bo", ".357"), (3, "Cy", ".111")]
    assert leaders(client, "tha&min_duels=0") == best


def test_a_years_rating_is_as_it_stood_at_the_end_of_it(client, seasons):
    rating = client.get("/api/v1/ratings/cy/").json()
    values = [step["value"] for step in rating["history"]]
    assert (rating["value"], rating["duels"], rating["provisional"]) == (values[2], 3, True)
    assert leaders(client, "rating") == [(1, "Cy", str(values[2]))]
    assert leaders(client, "rating&year=2036&min_duels=2")[-1] == (3, "Cy", str(values[1]))


def test_a_late_report_and_a_ruling_are_rated_where_they_were_played(seasons):
    support.run_import("date,duel,duellist,place\n2036-01-01,Old,Cy,1\n2036-01-01,Old,Ada,2")
    before = ratings()
    played = [support.duel(name).id for name in ("Old", "Opener", "Closer")]
    assert [step.duel for step in before["Ada"]] == played
    cy = support.duellist("Cy").id
    ruling = disqualify_from_duel(OPERATOR, duel=played[0], duellist=cy, reason="Why")
    assert ratings()["Cy"][0].value < 1500 < before["Cy"][0].value
    overturn(OPERATOR, ruling=int(ruling), reason="Why not")
    assert ratings() == before
    rebuild()
    assert (ratings(), verify().faults) == (before, [])


def test_only_boards_and_pages_with_a_rating_wait_for_ratings(client, season):
    summaries.mark_stale([RATINGS.mark(SITE)])
    paths = ["/", "/handbook/", "/handbook/leaders/?statistic=wins", "/handbook/leaders/"]
    assert ["behind the latest" in client.get(path).text for path in paths] == [0, 0, 1, 1]
    assert client.get(f"{API}/leaders/")["Duelmaster-Behind"] == "true"


def test_a_shared_record_names_every_holder_and_duel(client, seasons):
    both = [("Ada", "spring-1-opener"), ("Di", "autumn-fall")]
    assert holders(client, "duel", "kills") == ("2", both)
    assert 'href="/duels/autumn-fall/"' in client.get("/handbook/records/").text


def test_a_merged_profile_counts_for_its_survivor(client, seasons):
    Duellist.objects.filter(name="Di").update(merged_into=support.duellist("Bo").id)
    summaries.mark_stale(marks := DUELLIST.stale(support.duellist("Di")))
    assert {RATINGS.name, BESTS.name} <= {mark.summary for mark in marks}
    assert {name: len(steps) for name, steps in ratings().items()} == {"Ada": 2, "Bo": 3, "Cy": 3}
    assert leaders(client, "wins") == [(1, "Bo", "2"), (2, "Ada", "1")]
    assert holders(client, "streak", "wins") == ("2", [("Bo", "spring-2-closer")])
    met = client.get(f"{API}/compare/?a=di&b=cy").json()
    assert (met["a"]["name"], met["a"]["handbook"]["duels"], met["ahead"]) == ("Bo", 3, 3)
    assert client.get(f"{API}/compare/?a=di&b=bo").status_code == 400


def test_a_comparison_is_reached_by_searching(client, seasons):
    assert "?a=ada" in client.get("/handbook/compare/?q=AD").text
    assert "?a=ada&amp;b=bo" in client.get("/handbook/compare/?a=ada").text
    assert "?a=ada&amp;b=di" in client.get("/handbook/compare/?a=ada&q=di").text
    assert "1–1" in client.get("/handbook/compare/?a=ada&b=bo").text
    assert "never met" in client.get("/handbook/compare/?a=ada&b=di").text


def test_an_annual_prints_game_years_and_links_by_real_ones(client, seasons, settings):
    settings.YEAR_OFFSET = 50
    close_championship(OPERATOR, championship=seasons.id)
    summaries.catch_up()
    annual = client.get(f"{API}/annuals/2036/").json()
    assert (annual["game_year"], [one["name"] for one in annual["champions"]]) == (2086, ["Bo"])
    assert client.get("/handbook/annual/").url == "/handbook/annual/2037/"
    page = client.get("/handbook/annual/2037/").text
    assert "The 2087 Annual" in page
    assert "/duellists/di/duels/?figure=wins&amp;year=2037" in page
    cy = support.csv_rows(client.get("/handbook/annual/2037.csv").content)[1]
    assert cy[:6] == ["Cy", "2086", "1", "0", ".000", "1"]
    assert ">2087</option>" in client.get("/handbook/leaders/").text


def test_stored_boards_are_the_ranked_ones_in_any_slice(seasons, monkeypatch):
    def assert_agree():
        summaries.catch_up()
        chosen = (
            Selection(),
            Selection(2036),
            Selection(division="15"),
            Selection(2036, None, "15"),
        )
        for selection, fewest in product(chosen, (None, 0, 1, 2, 3, 99)):
            wanted = leaderboards.rank_lines(lines_of(selection), None, fewest)
            for kept, ranked in zip(
                stored.leaderboards_of(selection, None, fewest), wanted, strict=True
            ):
                for span in (slice(0, 9), slice(1, 3), slice(2, 3)):
                    assert places(kept.leaders[span]) == places(ranked.leaders[span])
                assert places(kept.top) == places(ranked.top)
                assert len(kept.leaders) == len(ranked.leaders)
                assert kept.level_with_top == ranked.level_with_top

    def places(leaders):
        return [(one.rank, one.tied, one.line.duellist.name, one.value) for one in leaders]

    monkeypatch.setattr(ladders, "IN_A_PART", 2)
    rebuild()
    monkeypatch.setattr(leaderboards, "ON_A_CARD", 2)
    rename_duellist(OPERATOR, duellist=Duellist.objects.get(name="Ada").id, name="Zed")
    assert_agree()
    # Boards that were ranked before the tallies caught up must be ranked again.
    summaries.mark_stale([TALLIES.mark(Duellist.objects.get(name="Bo").id)])
    summaries.publish(summaries.draft(LEADERBOARDS, [SITE]))
    assert LEADERBOARDS.is_behind()


def test_queries_do_not_grow_with_the_results(client, seasons):
    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert client.get(f"/handbook/{path}").status_code == 200
        return len(made)

    few = [queries(path) for path in PAGES]
    names = ("Ada", "Bo", "Hal", "Ida", "Max")
    rows = [f"2036-06-0{d},D{d},{n},{p},1" for d in range(1, 7) for p, n in enumerate(names, 1)]
    support.load("\n".join(["date,duel,duellist,place,kills", *rows]), "Summer")
    assert [queries(path) for path in PAGES] == few


def test_nobody_leads_the_home_page_with_nothing(client, db):
    rows = (f"{duel},Ada,1,0\n{duel},Bo,2,0" for duel in range(DUELS_TO_LEAD))
    support.load("\n".join(["duel,duellist,place,kills", *rows]))
    summaries.catch_up()
    boards = client.get("/").context["leaderboards"]
    assert [(key, [one.duellist.name for one in best]) for key, _, best in boards] == [
        ("wins", ["Ada"])
    ]


def test_an_empty_site_and_bad_addresses_are_answered(client, db):
    answers = {
        200: ["leaders/", "records/", "compare/", "annual/"],
        400: ["leaders/?statistic=x", "leaders/?year=1e99", "leaders/?club=x", "compare/?a=%00"],
        404: ["annual/2036/", "compare/?a=nobody"],
    }
    for status, paths in answers.items():
        assert {client.get(f"/handbook/{path}").status_code for path in paths} == {status}
