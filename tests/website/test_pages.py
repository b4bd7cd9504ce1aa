import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from eventlog.operations import OPERATOR
from tests import support
from tournaments.rulings.operations import disqualify_from_duel

LISTS = ["/", "/clubs/", "/championships/", "/handbook/", "/search/?q=a"]
PAGES = [
    *LISTS,
    "/clubs/tin-town/",
    "/championships/spring/",
    "/championships/spring/?after_round=2",
    "/championships/spring/duellists/ada/",
    "/championships/spring/team/?name=Reds",
    "/duels/spring-1-opener/",
    "/duellists/ada/",
]
API = [
    f"/api/v1/{path}/"
    for path in (
        "clubs",
        "duellists",
        "handbook",
        "championships",
        "championships/spring/standings",
        "duels",
        "duels/spring-1-opener",
        "results",
        "rulings",
        "titles",
        "handbook/leaders",
    )
]


@pytest.mark.parametrize("path", LISTS)
def test_an_empty_site_says_what_to_do(client, db, path):
    page = client.get(path).text
    assert 'class="empty"' in page or "Three steps" in page


def test_no_page_asks_more_of_the_database_as_the_site_grows(client, season):
    def grow(club, rounds):
        rows = (
            f"{r},Heat,{name},T{r},{n}"
            for r in rounds
            for n, name in enumerate(("Ada", f"A{r}"), 1)
        )
        championship = support.load("round,duel,duellist,team,place\n" + "\n".join(rows), club=club)
        ada = championship.club.duellists.get(name="Ada")
        for duel in championship.duels.filter(round__in=map(str, rounds)):
            disqualify_from_duel(OPERATOR, duel=duel.id, duellist=ada.id, reason="Why")
        support.table(championship)

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    grow("Tin Town", [3])
    small = {path: queries(path) for path in PAGES + API}
    grow("Tin Town", range(4, 12))
    grow("Iron City", range(1, 5))
    assert {path: queries(path) for path in PAGES + API} == small


def test_a_total_opens_into_its_lines_and_a_rank_says_what_decided_it(client, club):
    rule = support.TableRule(support.RULE.places, best=1, tiebreaks=("countback",))
    support.load(support.SEASON, rule=rule)
    assert "By countback on 2nd places" in client.get("/championships/spring/").text
    page = client.get("/championships/spring/duellists/ada/")
    lines = [(duel.name, line.points, line.counted) for line, duel, _ in page.context["page"]]
    assert lines == [("Opener", "5", True), ("Closer", "1", False)]
    assert "2nd, decided by countback on 2nd places" in page.text


def test_the_table_after_a_round_is_not_moved_by_later_meetings(club):
    rule = support.TableRule(tiebreaks=("head-to-head",))
    sheet = (
        "round,duel,duellist,place,points\n1,A,Ada,1,1\n1,B,Bo,1,1\nFinal,F,Bo,1,0\nFinal,F,Ada,2,0"
    )
    season = support.load(sheet, rule=rule)
    assert support.table(season, after_round=1) == [(1, "Ada", "1"), (1, "Bo", "1")]
    assert support.table(season) == [(1, "Bo", "1"), (2, "Ada", "1")]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", ["Ada", "Bo", "Cy", "Émile"]),
        ("sort=-tha", ["Ada", "Bo", "Cy", "Émile"]),
        ("sort=tha", ["Cy", "Bo", "Ada", "Émile"]),
        ("sort=-duellist&min_duels=2", ["Cy", "Bo", "Ada"]),
        ("q=EMI", ["Émile"]),
        ("club=nowhere", []),
    ],
)
def test_the_handbook_sorts_and_filters_with_dashes_last(client, season, query, names):
    support.load("duel,duellist\nA,Émile")
    page = client.get(f"/handbook/?{query}").context["page"]
    assert [career.duellist.name for career in page] == names


def test_search_ignores_case_and_accents_and_takes_wildcards_literally(client, season):
    support.load("duel,duellist\nA,Zoë Spätzle\nA,Иван")
    found = {
        q: client.get("/search/", {"q": q}).context["found"] for q in ("SPATZ zoe", "ИВАН", "%")
    }
    assert {
        q: [str(row) for rows in kinds.values() for row in rows] for q, kinds in found.items()
    } == {
        "SPATZ zoe": ["Zoë Spätzle"],
        "ИВАН": ["Иван"],
        "%": [],
    }


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/championships/spring/?after_round=x", 400),
        ("/championships/spring/?after_round=0", 404),
        ("/championships/spring/?page=-9", 200),
        ("/championships/spring/duellists/nobody/", 404),
        ("/handbook/?sort=password", 400),
        ("/handbook/?min_duels=1e40", 200),
        ("/search/?q=%00", 400),
        ("/rulings/99999999999999999999/", 404),
        ("/healthz", 200),
    ],
)
def test_odd_addresses_get_a_proper_answer(client, season, path, status):
    assert client.get(path).status_code == status
