from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from duellists.clubs.operations import found_club, grant_role
from duellists.roster.operations import transfer_duellist
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from eventlog.verifying import verify
from rules_engine.championship.circuits.stream import Tier
from rules_engine.championship.programmes.programme import Phase
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.errors import Refused
from rules_engine.people.clubs import Role
from tests import support
from tests.website.test_api import V1, errors, signed_in
from tournaments.championships.circuits import operations
from tournaments.championships.circuits.models import Circuit, CircuitLeg
from tournaments.championships.circuits.queries import tables_of
from tournaments.championships.closing import close_championship
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship, edit_championship
from tournaments.rulings.operations import disqualify_from_championship, overturn

PAGE, API = "/circuits/tour/", f"{V1}/circuits/tour/"
RULE = TableRule(places=(Decimal(10), Decimal(6), Decimal(3)))
TABLE = [(1, "Di", "20"), (2, "Ada", "18"), (3, "Bo", "10"), (4, "Cy", "3")]


@pytest.fixture
def regional(season):
    found_club(OPERATOR, name="Iron City")
    sheet = "duel,duellist,place\nFinal,Di,1\nFinal,Ada [ada],2"
    return support.load(sheet, championship="Regional", club="Iron City")


@pytest.fixture
def tour(season, regional):
    id = operations.found_circuit(OPERATOR, club=season.club_id, name="Tour", rule=RULE)
    operations.set_leg(OPERATOR, circuit=id, championship=season.id)
    operations.set_leg(OPERATOR, circuit=id, championship=regional.id, tier=Tier.REGIONAL)
    return Circuit.objects.get()


def table(circuit, as_of=None, part="duellists"):
    summaries.catch_up()
    return [(r.rank, r.who.name, r.points) for r in getattr(tables_of(circuit, as_of), part)]


def test_page_api_and_download_give_the_same_tables(client, tour):
    assert table(tour) == TABLE
    assert table(tour, part="clubs") == [(1, "Tin Town", "31"), (2, "Iron City", "20")]
    shown = client.get(PAGE).context
    for name, part, rows in (("standings", "duellists", "page"), ("clubs", "clubs", "clubs")):
        wanted = table(tour, part=part)
        assert [(r.rank, r.who.name, r.points) for r in shown[rows]] == wanted
        read = APIClient().get(f"{API}{name}/").json()["results"]
        assert [(r["rank"], r["name"], r["points"]) for r in read] == wanted
        sheet = support.csv_rows(client.get(f"{PAGE}{name}.csv").content)[1:]
        assert [(int(row[0]), row[1], row[2]) for row in sheet] == wanted
        assert client.get(f"{PAGE}{name}.xlsx").content.startswith(b"PK")


def test_a_total_opens_into_its_lines(client, tour):
    page = support.markup(client.get(f"{PAGE}duellists/ada/").text)
    assert "6 for 2nd place, ×2 as a regional leg" in page
    lines = client.get(f"{PAGE}clubs/tin-town/").context["page"]
    assert [line.points for line in lines] == ["10", "6", "3", "12"]
    assert support.csv_rows(client.get(f"{PAGE}lines.csv").content)[3] == [
        "Ada",
        "Tin Town",
        "Regional",
        "regional",
        "2",
        "6",
        "2",
        "12",
        "yes",
        "yes",
        "2nd place",
    ]


def test_a_ruling_in_a_leg_flows_through_and_the_past_stays(client, tour, regional):
    before = support.position()
    ruling = disqualify_from_championship(
        OPERATOR, championship=regional.id, duellist=support.duellist("Di").id, reason="Why"
    )
    assert "These figures are behind" in client.get(PAGE).text
    assert APIClient().get(f"{API}standings/")["Duelmaster-Behind"] == "true"
    assert table(tour) == [(1, "Ada", "26"), (2, "Bo", "10"), (3, "Cy", "3")]
    assert "These figures are behind" not in client.get(PAGE).text
    overturn(OPERATOR, ruling=int(ruling), reason="Misread")
    assert table(tour) == TABLE
    operations.drop_leg(OPERATOR, circuit=tour.id, championship=regional.id)
    assert table(tour) == [(1, "Bo", "10"), (2, "Ada", "6"), (3, "Cy", "3")]
    assert table(tour, before) == TABLE
    past = client.get(f"{PAGE}?before_ruling=1")
    assert (past.context["query"], len(past.context["page"])) == (f"?as_of={before}", 4)


def test_it_is_provisional_until_every_leg_is_closed(client, tour, season, regional):
    def provisional(query=""):
        summaries.catch_up()
        header = APIClient().get(f"{API}standings/{query}")["Duelmaster-Provisional"]
        return header, "Provisional" in client.get(PAGE + query).text

    close_championship(OPERATOR, championship=season.id)
    before = support.position()
    assert provisional() == ("true", True)
    close_championship(OPERATOR, championship=regional.id)
    assert provisional() == ("false", False)
    assert provisional(f"?as_of={before}") == ("true", True)


def test_an_organizer_runs_a_circuit_from_the_pages(client, organizer, season, regional):
    visitor, new = Client(), "/clubs/tin-town/circuits/new/"
    assert PAGE not in visitor.get("/championships/regional/").text
    client.force_login(organizer)
    assert new in client.get("/clubs/tin-town/").text
    typed = {"name": "Tour", "places": "10, 6", "tiebreak_1": "countback", "depth": 2}
    assert client.post(new, typed).url == PAGE
    assert "already has a circuit" in client.post(new, typed).text
    assert client.get(f"{PAGE}legs/new/").context["form"]["tier"].value() is None
    leg = {"championship": regional.id, "tier": "world", "command": "click"}
    assert "above 0" in client.post(f"{PAGE}legs/new/", leg | {"weight": "0"}).text
    assert [client.post(f"{PAGE}legs/new/", leg).url for _ in range(2)] == [PAGE] * 2
    tour = Circuit.objects.get()
    assert table(tour) == [(1, "Di", "30"), (2, "Ada", "18")]
    for path in ("/championships/regional/", "/clubs/iron-city/", "/circuits/", "/search/?q=tou"):
        assert PAGE in visitor.get(path).text, path
    assert "/circuits/" in visitor.get("/championships/").text

    weighed = {"tier": "world", "weight": "0.5", "version": tour.version}
    client.post(f"{PAGE}legs/regional/", weighed)
    assert client.post(f"{PAGE}legs/regional/", weighed).status_code == 409
    initial = client.get(f"{PAGE}edit/").context["form"].initial
    assert (initial["depth"], initial["tiebreak_1"]) == (2, "countback")
    client.post(f"{PAGE}edit/", {"name": "Trek", "places": "8", "version": initial["version"]})
    assert table(tour) == [(1, "Di", "4"), (2, "Ada", "0")]
    assert "Trek" in visitor.get("/championships/regional/").text
    assert "No legs yet" in client.post(f"{PAGE}legs/regional/drop/", follow=True).text
    assert PAGE not in visitor.get("/championships/regional/").text


def test_a_circuit_can_be_run_through_the_api(organizer, season, regional):
    api = signed_in(organizer)
    made = api.post(f"{V1}/circuits/", {"club": "tin-town", "name": "Tour"}).json()
    assert api.patch(API, made).json() == made
    api.patch(API, {"rule": {"places": [4, "1.5"], "best": 1}})
    leg = api.post(f"{API}legs/", {"championship": "regional", "tier": "world"}).json()
    assert leg == {
        "championship": "regional",
        "name": "Regional",
        "club": "iron-city",
        "tier": "world",
        "weight": "3",
    }
    api.post(f"{API}legs/", {"championship": "spring", "weight": "0.5"})
    legs = api.get(f"{API}legs/").json()["results"]
    assert legs[0] == leg | {"ranked": 2, "provisional": True, "behind": False}
    assert api.get(f"{API}standings/").json()["results"][1]["lines"][1] == {
        "championship": "spring",
        "duellist": "ada",
        "place": 2,
        "basis": "2nd place",
        "worth": "1.5",
        "weight": "0.5",
        "points": "0.75",
        "counted": False,
        "provisional": True,
    }
    assert api.get(f"{V1}/circuits/?championship=spring").json()["count"] == 1
    assert api.delete(f"{API}legs/spring/").status_code == 204
    assert api.get(f"{V1}/circuits/?championship=spring").json()["count"] == 0
    assert api.get(f"{V1}/search/?q=tour").json()["circuits"][0]["page"] == PAGE
    assert errors(api.patch(API, made)) == (409, [("conflict", None)])
    bad = api.patch(API, {"rule": {"places": [1], "tiebreaks": ["score"]}})
    assert errors(bad) == (400, [("refused", "rule.tiebreaks")])
    bad = api.post(f"{API}legs/", {"championship": "nowhere"})
    assert errors(bad) == (400, [("refused", "championship")])


def test_only_the_hosts_organizers_change_it(client, tour, club, regional):
    rival = support.account("rival")
    grant_role(OPERATOR, club=regional.club_id, username="rival", role=Role.ORGANIZER)
    outsiders = [rival, support.official(club, "referee"), support.player("Ada")]
    before = support.position()
    forms = [f"{PAGE}{more}/" for more in ("edit", "legs/new", "legs/regional", "legs/spring/drop")]
    for outsider in outsiders:
        api = signed_in(outsider)
        client.force_login(outsider)
        answers = [
            api.post(f"{V1}/circuits/", {"club": "tin-town", "name": "Mine"}),
            api.patch(API, {"name": "Mine"}),
            api.post(f"{API}legs/", {"championship": "regional", "weight": "9"}),
            api.delete(f"{API}legs/regional/"),
            *(client.post(path) for path in (*forms, "/clubs/tin-town/circuits/new/")),
        ]
        assert {answer.status_code for answer in answers} == {403}
        assert "legs/new" not in client.get(PAGE).text
    assert APIClient().delete(f"{API}legs/regional/").status_code == 401
    assert support.position() == before


def test_a_draft_cannot_be_a_leg_and_is_answered_as_if_unknown(client, organizer, tour):
    draft = create_championship(OPERATOR, club=tour.club_id, name="Secret", phase=Phase.DRAFT)
    with pytest.raises(Refused, match="no such championship"):
        operations.set_leg(OPERATOR, circuit=tour.id, championship=draft)
    client.force_login(organizer)
    assert "Secret" not in client.get(f"{PAGE}legs/new/").text
    api = signed_in(organizer)
    hidden, unknown = (api.post(f"{API}legs/", {"championship": s}) for s in ("secret", "none"))
    assert (hidden.status_code, hidden.json()) == (400, unknown.json())


def test_a_leg_is_hidden_while_it_is_a_draft_again(client, tour):
    leg = create_championship(OPERATOR, club=tour.club_id, name="Secret", phase=Phase.OPEN)
    operations.set_leg(OPERATOR, circuit=tour.id, championship=leg)
    paths = [PAGE, f"{PAGE}?as_of={support.position()}", f"{API}legs/", "/circuits/"]
    paths.append("/clubs/iron-city/")
    for phase, shown in ((Phase.OPEN, True), (Phase.DRAFT, False), (Phase.RUNNING, True)):
        edit_championship(OPERATOR, championship=leg, phase=phase)
        assert table(tour) == TABLE
        assert {"secret" in client.get(path).text.lower() for path in paths} == {shown}
        assert client.get(f"{V1}/circuits/?championship=secret").json()["count"] == shown


def test_it_takes_a_duel_to_appear_in_a_leg(tour, regional):
    enter_duellists(OPERATOR, championship=regional.id, names=["Ed", "Bo [bo]"])
    sheet = "duel,duellist,place,status\nExtra,Di,1,\nExtra,Flo,,dns"
    support.load(sheet, championship="Regional", club="Iron City")
    assert (3, "Flo", "0") in support.table(regional)
    assert table(tour) == TABLE
    tables = tables_of(tour)
    assert [len(row.lines) for row in tables.duellists] == [1, 2, 1, 1]
    assert [leg.ranked for leg in tables.legs] == [3, 2]


def test_a_rebuild_gives_the_same_rows(tour, season):
    operations.edit_circuit(OPERATOR, circuit=tour.id, name="Trek", about="Far")
    operations.set_leg(OPERATOR, circuit=tour.id, championship=season.id, weight=Decimal("1.50"))
    before = table(tour), list(Circuit.objects.values())
    assert verify().faults == []
    CircuitLeg.objects.update(weight="9")
    Circuit.objects.all().delete()
    assert verify().faults
    rebuild()
    assert (table(tour), list(Circuit.objects.values()), verify().faults) == (*before, [])


def test_users_text_stays_text(client, organizer, tour):
    mark = "=<img src=x>"
    operations.edit_circuit(OPERATOR, circuit=tour.id, name=mark, about=mark)
    leg = support.load(f"duel,duellist,place\nA,{mark},1", championship=mark)
    operations.set_leg(OPERATOR, circuit=tour.id, championship=leg.id)
    client.force_login(organizer)
    own = ("", "edit/", "legs/new/", f"legs/{leg.slug}/", "clubs/tin-town/")
    for path in (*(PAGE + more for more in own), "/circuits/", leg.get_absolute_url()):
        page = client.get(path).text
        assert ("<img src=x>" in page, "&lt;img src=x&gt;" in page) == (False, True), path
    assert f"'{mark},Tin Town,'{mark}" in client.get(f"{PAGE}lines.csv").text


def test_queries_do_not_grow_with_the_field(client, tour):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in (PAGE, f"{PAGE}clubs/tin-town/", f"{API}standings/", "/circuits/"):
                assert client.get(path).status_code == 200
        return len(captured)

    small = queries()
    support.load("duel,duellist,place\n" + "\n".join(f"Big,D{n},{n}" for n in range(1, 30)))
    assert queries() == small


@pytest.mark.parametrize(
    ("more", "status"),
    [
        ("?as_of=x", 400),
        ("?after_round=1", 400),
        ("?as_of=1", 200),
        ("?at=1999-01-01T00:00", 200),
        ("clubs/ada/", 404),
    ],
)
def test_odd_addresses_get_a_proper_answer(client, tour, more, status):
    assert client.get(PAGE + more).status_code == status


def test_a_transfer_moves_no_points_from_a_leg_that_has_no_dates(tour, regional):
    before = table(tour, part="clubs")
    ada = support.duellist("Ada").id
    transfer_duellist(OPERATOR, duellist=ada, club=regional.club_id, day=date(2036, 12, 1))
    assert table(tour, part="clubs") == before
    later = support.load("duel,duellist,place\nFinal,Ada,1", championship="Later", club="Iron City")
    operations.set_leg(OPERATOR, circuit=tour.id, championship=later.id)
    assert table(tour, part="clubs") == [(1, "Tin Town", "31"), (2, "Iron City", "30")]
