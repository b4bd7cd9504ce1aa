import pytest
from bs4 import BeautifulSoup
from django.core.cache import cache

from eventlog import store
from tests import support
from tests.support import SEASON_TABLE
from tests.tournaments.rulings.conftest import KILL, V1, ruling

PAGE = "/championships/spring/"


def link(page, words):
    return BeautifulSoup(page.text, "html.parser").find("a", string=words)["href"]


def shown(client, query):
    cache.clear()
    page = client.get(PAGE + query, follow=True).context["rows"]
    api = client.get(f"{V1}{PAGE}standings/{query}").json()["results"]
    download = support.csv_rows(client.get(f"{PAGE}standings.csv{query}").content)[1:]
    rows = [(row.rank, row.name, row.points) for row, _ in page]
    assert [(row["rank"], row["name"], row["points"]) for row in api] == rows
    assert [row[1:3] for row in download] == [[name, points] for _, name, points in rows]
    return rows


def test_a_past_table_outlasts_rulings_removals_and_a_new_rule(client, api, season):
    then = support.position()
    ruling(api, "disqualified", championship="spring", duellist="bo", struck=True)
    api.delete(f"{V1}/duels/spring-1-opener/")
    api.patch(f"{V1}{PAGE}", {"rule": {"places": [100]}})
    assert support.table(season) == [(1, "Cy", "100"), (2, "Ada", "0"), (None, "Bo", "0")]

    at = store.time_at(then).strftime("%Y-%m-%dT%H:%M:%S.%f")
    for query in (f"?as_of={then}", "?before_ruling=1", f"?at={at}"):
        assert shown(client, query) == SEASON_TABLE
    assert client.get(f"{PAGE}?at={at}").url == f"{PAGE}?as_of={then}"
    assert shown(client, f"?as_of={then}&after_round=1") == [
        (1, "Ada", "5"),
        (2, "Bo", "3"),
        (3, "Cy", "1"),
    ]
    total = client.get(f"{PAGE}duellists/ada/?as_of={then}")
    assert [duel.name for _, duel, _ in total.context["page"]] == ["Opener", "Closer"]
    assert "Places score 5, 3, 1" in total.text
    assert "1,Bo,8" in support.command("standings", "Spring", "--before-ruling=1", "--format=csv")


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("as_of=9999", 404),
        ("as_of=-1", 400),
        ("as_of=", 200),
        ("at=noon", 400),
        ("before_ruling=7", 404),
        ("as_of=5&before_ruling=1", 400),
    ],
)
def test_a_moment_that_never_was_gets_a_proper_answer(client, season, query, status):
    for path in (PAGE, f"{V1}{PAGE}standings/"):
        assert client.get(f"{path}?{query}").status_code == status


@pytest.mark.parametrize("query", ["as_of=0", "as_of=1", "at=1999-01-01T00:00"])
def test_looking_back_to_before_it_began_says_when_it_did(client, season, query):
    for path in (PAGE, f"{PAGE}duellists/ada/"):
        answer = client.get(f"{path}?{query}")
        assert (answer.status_code, "There was no table yet" in answer.text) == (200, True)
    first = client.get(link(answer, "Its first table"))
    assert "as it was known on" in first.text
    assert client.get(f"{V1}{PAGE}standings/?{query}").status_code == 404


def test_a_teams_lasting_link_leads_to_the_same_lines(client, club):
    support.load("Duel,Duellist,Place,Team\nOpener,Ada,1,Nuts & Bolts\nOpener,Bo,2,Rust")
    page = client.get(f"{PAGE}team/", {"name": "Nuts & Bolts", "at": "2999-01-01T00:00"})
    again = client.get(link(page, "Lasting link"))
    assert (again.context["row"].team, again.context["as_of"]) == (
        "Nuts & Bolts",
        support.position(),
    )


def test_a_duel_can_be_stepped_through(client, api, final):
    ruling(api, "play_voided", duel=final.slug, entry=KILL)

    def step(version):
        answer = client.get(f"{V1}/duels/{final.slug}/replay/?version={version}").json()
        assert (
            client.get(f"/duels/{final.slug}/replay/?version={version}").context["happened"]
            == answer["happened"]
        )
        return answer["happened"], {line["name"]: line["score"] for line in answer["lines"]}

    assert [step(version) for version in (1, KILL, 9, 10)] == [
        ("The duel is opened.", {}),
        ("Ada destroys Bo's vehicle.", {"Ada": "2", "Bo": "0", "Cy": "0"}),
        ("The duel ends.", {"Ada": "2", "Bo": "0", "Cy": "2"}),
        (
            "Ruling 1: The play “Ada destroys Bo's vehicle” is void.",
            {"Ada": "0", "Bo": "0", "Cy": "2"},
        ),
    ]
    assert client.get(f"/duels/{final.slug}/replay/?version=11").status_code == 404


def test_a_replay_says_when_it_leaves_plays_out(client, api, final):
    ruling(api, "reopened", duel=final.slug)
    for _ in range(7):
        api.post(f"{V1}/live/{final.slug}/plays/", {"duellist": "cy", "play": "shot"})
    assert "The last 12 of 13 plays" in client.get(f"/duels/{final.slug}/replay/").text
    assert "The last 12" not in client.get(f"/duels/{final.slug}/replay/?version=16").text


@pytest.mark.parametrize("path", [f"{PAGE}results.csv", "/duels/spring-2-closer/sheet.csv"])
def test_a_sheet_downloads_as_it_was(client, api, season, organizer, path):
    client.force_login(organizer)
    then, before = support.position(), client.get(path).content
    ruling(api, "disqualified", championship="spring", duellist="bo", struck=True)
    support.load(support.SEASON.replace("Bo,Blues,1,6", "Bo,Blues,1,7"))
    api.delete(f"{V1}/duels/spring-1-opener/")
    assert client.get(path).content != before

    at = store.time_at(then).strftime("%Y-%m-%dT%H:%M:%S.%f")
    for query in (f"as_of={then}", "before_ruling=1", f"at={at}"):
        assert client.get(f"{path}?{query}").content == before
    assert [client.get(f"{path}?as_of={to}").status_code for to in (0, 1, "x")] == [404, 404, 400]


def test_the_results_download_stops_at_the_round_on_view(client, season):
    assert f"{PAGE}results.csv?after_round=1" in client.get(f"{PAGE}?after_round=1").text
    rows = support.csv_rows(client.get(f"{PAGE}results.csv?after_round=1").content)
    assert [row[2] for row in rows] == ["duel", *["Opener"] * 3]


def test_a_route_with_no_past_view_refuses_to_be_asked_for_one(client, season):
    moments = ("as_of=5", "at=2036-01-01T00:00", "before_ruling=1", "after_round=1")
    paths = (
        f"{V1}/results/",
        f"{V1}/duels/",
        f"{V1}{PAGE}",
        "/handbook/",
        "/duellists/bo/duels.csv",
        "/duels/spring-1-opener/",
    )
    asked = [(path, query) for path in paths for query in moments]
    asked += [
        (path, "after_round=1")
        for path in ("/duels/spring-1-opener/sheet.csv", f"{PAGE}archive.jsonl")
    ]
    for path, query in asked:
        answer = client.get(f"{path}?{query}")
        assert answer.status_code == 400
        assert f"does not take {query.partition('=')[0]}." in answer.text
