import pytest
from django.core.cache import cache

from eventlog import store
from tests import support
from tests.support import SEASON_TABLE
from tests.tournaments.rulings.conftest import KILL, V1, ruling

PAGE = "/championships/spring/"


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
        *(("as_of=0", 404), ("as_of=9999", 404), ("as_of=-1", 400), ("as_of=", 200)),
        *(("at=1999-01-01T00:00", 404), ("at=noon", 400), ("before_ruling=7", 404)),
        ("as_of=5&before_ruling=1", 400),
    ],
)
def test_a_moment_that_never_was_gets_a_proper_answer(client, season, query, status):
    for path in (PAGE, f"{V1}{PAGE}standings/"):
        assert client.get(f"{path}?{query}").status_code == status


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
