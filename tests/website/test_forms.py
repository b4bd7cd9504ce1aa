from decimal import Decimal

import pytest

from rules_engine.championship.tables.rule import TableRule
from tests import support
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

NEW = "/championships/spring/duels/new/"
CORRECT = "/duels/spring-1-opener/correct/"


@pytest.fixture(autouse=True)
def _signed_in(client, organizer):
    client.force_login(organizer)


def as_shown(client, path):
    """What a browser would send back if nothing were touched."""
    values = {field.name: field.value() for field in client.get(path).context["form"]}
    sent = {
        name: value for name, value in values.items() if value is not None and value is not False
    }
    return {"kind": "arena", **sent}


def sheet(**cells):
    return {"duel": "Extra", "kind": "arena", **cells}


def test_places_alone_are_a_sheet_and_the_rest_was_not_counted(client, season):
    page = client.post(NEW, sheet(duellist_0="cy", place_0="1st", duellist_3="Di", place_3="DNF"))
    assert page.url == "/duels/spring-extra/"
    assert support.table(season)[0] == (1, "Cy", "9")
    listing = support.duellist("Di").career.listing
    assert (listing.duels, listing.sp, listing.tha, listing.cka) == (1, "", "", "")


@pytest.mark.parametrize(
    ("cells", "warned"),
    [
        ({}, True),
        ({"place_0": "DNS", "kills_1": "1"}, True),
        ({"place_0": "1"}, False),
        ({"points_1": "0"}, False),
        ({"place_0": "DNF", "place_1": "DNF"}, False),
    ],
)
def test_a_sheet_that_places_nobody_is_saved_with_a_warning(client, season, cells, warned):
    sent = sheet(duellist_0="Di", duellist_1="Ed", **cells)
    correct = "/duels/spring-extra/correct/"
    recorded = client.post(NEW, sent, follow=True)
    corrected = client.post(correct, as_shown(client, correct) | {"arena": "Pier"}, follow=True)
    for page in (recorded, corrected):
        assert page.redirect_chain == [("/duels/spring-extra/", 302)]
        assert ("so nobody won" in page.text) == warned


def test_a_column_with_any_figure_was_counted_for_everyone(client, season):
    client.post(NEW, sheet(duellist_0="Di", kills_0="1", duellist_1="Ed", deaths_counted="on"))
    support.table(season)
    listing = support.duellist("Ed").career.listing
    assert (listing.sp, listing.cka) == ("1.000", ".000")


@pytest.mark.parametrize(
    ("cells", "field"),
    [
        ({"duellist_2": "Bo", "shots_2": "1", "hits_2": "2"}, "hits_2"),
        ({"duellist_2": "ADA"}, "duellist_2"),
        ({"place_2": "2"}, "duellist_2"),
        ({"duellist_2": "Bo", "points_2": "lots"}, "points_2"),
        ({"duel": "opener", "round": "R1"}, "duel"),
        ({"duellist_0": ""}, "__all__"),
    ],
)
def test_a_refusal_is_shown_at_its_cell_and_loses_nothing(client, season, cells, field):
    sent = sheet(duellist_0="Ada") | cells
    form = client.post(NEW, sent).context["form"]
    assert list(form.errors) == [field]
    assert {name: form[name].value() for name in sent} == sent
    assert Duel.objects.count() == 2


def test_sending_a_form_twice_records_one_duel(client, club):
    sent = sheet(duellist_0="Ada", command="abc")
    assert len({client.post("/clubs/tin-town/duels/new/", sent).url for _ in range(2)}) == 1
    client.post("/clubs/tin-town/duels/new/", sent | {"duel": "After going back"})
    assert Duel.objects.count() == 2


@pytest.mark.parametrize(
    "rows",
    [
        "place\nA,Ada,1\nA,Bo,2 DQ\nA,Cy,DNS",
        "points,team,shots,hits\nA,Ada,-1.125,Reds,0,0\nA,Bo,,,,",
        "kills,died\nA,Ada,,\nA,Bo,0,no",
        "kills,combatants_killed,died\nA,Ada,1,n/a,n/a\nA,Bo,n/a,n/a,yes",
        "combatants_killed\nA,Ada,2",
    ],
)
def test_saving_a_sheet_untouched_changes_nothing(client, club, rows):
    support.load(f"duel,duellist,{rows}")
    before, path = support.position(), "/duels/spring-a/correct/"
    assert client.post(path, as_shown(client, path)).status_code == 302
    assert support.position() == before


def test_a_correction_is_quiet_and_a_stale_one_is_a_conflict(client, season):
    shown = as_shown(client, CORRECT)
    client.post(CORRECT, shown | {"place_0": "2", "place_1": "1"})
    assert support.table(season)[0] == (1, "Bo", "10")
    page = client.get("/duels/spring-1-opener/").text
    assert "Ada: place from 1 to 2" in page
    assert "<h2>Rulings" not in page

    conflict = client.post(CORRECT, shown | {"shots_0": "77"})
    assert (conflict.status_code, conflict.context["form"]["shots_0"].value()) == (409, "77")
    assert support.table(season)[0] == (1, "Bo", "10")


def test_a_duel_entered_by_mistake_leaves_every_table(client, season):
    client.post("/duels/spring-2-closer/remove/", {"version": support.duel("Closer").version})
    assert support.table(season) == [(1, "Ada", "5"), (2, "Bo", "3"), (3, "Cy", "1")]
    assert support.duellist("Bo").career.duels == 1


@pytest.mark.parametrize("places", ["9, 4.5, 1", "9,4.5,1", "9 4.5 1", "9-4.5-1", "9; 4,5; 1"])
def test_a_table_rule_is_typed_into_a_form(client, club, places):
    typed = {"name": "Cup", "places": places, "best": 3, "depth": 6}
    typed |= {"tiebreak_1": "kills", "tiebreak_3": "countback"}
    client.post("/clubs/tin-town/championships/new/", typed)
    assert Championship.objects.get().rule == TableRule(
        (Decimal(9), Decimal("4.5"), Decimal(1)), best=3, tiebreaks=("kills", "countback:6")
    )
    before = support.position()
    saved = client.post("/championships/cup/edit/", as_shown(client, "/championships/cup/edit/"))
    assert (saved.status_code, support.position()) == (302, before)


@pytest.mark.parametrize(
    ("typed", "field"), [({"places": "9, 4,5, 1"}, "places"), ({"name": "SPRING"}, "name")]
)
def test_an_ambiguous_championship_is_refused(client, season, typed, field):
    page = client.post("/clubs/tin-town/championships/new/", {"name": "Cup", **typed})
    assert list(page.context["form"].errors) == [field]


def test_a_new_rule_ranks_this_championship_again_and_no_other(client, season):
    other = support.load(support.SEASON, "Last year", rule=support.RULE)
    path = "/championships/spring/edit/"
    client.post(path, as_shown(client, path) | {"best": 1, "name": "Renamed"})
    assert support.table(season) == [(1, "Bo", "5"), (2, "Ada", "5"), (3, "Cy", "3")]
    assert support.table(other) == support.SEASON_TABLE
    assert "Renamed" in client.get("/championships/spring/").text


def test_people_killed_follow_the_kills_that_they_were_taken_from(client, season):
    client.post(CORRECT, as_shown(client, CORRECT) | {"kills_0": "0"})
    support.table(season)
    assert support.duellist("Ada").career.listing.cka == ".500"


def test_a_sheet_sent_after_the_session_ended_is_there_after_signing_in(client, season):
    client.logout()
    sign_in = client.post(NEW, sheet(duellist_0="Walk-In", command="abc")).url
    page = client.post(sign_in, {"username": "olive", "password": support.PASSWORD}, follow=True)
    assert (page.context["form"]["duellist_0"].value(), Duel.objects.count()) == ("Walk-In", 2)
    assert "not saved yet" in page.text
