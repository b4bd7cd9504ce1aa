"""One duel that two officials record is counted once."""

import re

import pytest
from django.urls import reverse

from eventlog.operations import OPERATOR
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests import support
from tests.tournaments.championships.programmes.conftest import HEATS, Cup, refusal, sheet
from tests.website.test_api import V1, signed_in
from tournaments.duels.operations import record_duel
from tournaments.results.models.duels import Duel

NEW = "/championships/cup/duels/new/"
FIRST = {"round": "Heats", "name": "Heat A", "played_on": "2036-03-01"}
DODGES = [{}, {"name": "Heat A2"}, {"round": "Heats 2"}, {"played_on": "2036-03-02"}]
LINK = "/duels/cup-heats-heat-a/"


@pytest.fixture(params=["undrawn"])
def cup(request, club, organizer):
    cup = Cup(signed_in(organizer), "ABCDEF", HEATS)
    if request.param == "drawn":
        cup.seat(1, "ABC", "DEF")
    cup.ok(post(cup.api, "ABC"))
    return cup


@pytest.fixture
def scorer(club):
    return support.official(club, "scorer")


def post(api, order, **changes):
    body = {"championship": "cup", "sheet": sheet(order)} | FIRST | changes
    return api.post(f"{V1}/duels/", body)


def start(api, names, **changes):
    entrants = [{"name": name} for name in names]
    body = {"championship": "cup", "scale": "kills", "entrants": entrants} | FIRST | changes
    return api.post(f"{V1}/live/", body)


def typed(order, **changes):
    cells = {"duel": "Heat A", "round": "Heats", "date": "2036-03-01", "kind": "arena"}
    for row, name in enumerate(order):
        cells |= {f"duellist_{row}": name, f"place_{row}": row + 1}
    return cells | changes


@pytest.mark.parametrize("cup", ["drawn", "undrawn"], indirect=True)
@pytest.mark.parametrize("dodge", DODGES)
def test_the_second_official_is_told_of_the_first_under_any_heading(cup, scorer, dodge):
    api = signed_in(scorer)
    for answer in (
        post(api, "ABC", **dodge),
        post(api, "BAC", **dodge),
        start(api, "ABC", **dodge),
    ):
        assert "already recorded" in refusal(answer)
        assert LINK in refusal(answer)
    assert "B: place from 2 to 1" in refusal(post(api, "BAC", **dodge))
    assert Duel.objects.count() == 1


@pytest.mark.parametrize("dodge", DODGES[:-1])
def test_so_is_one_official_who_sends_the_same_sheet_again(cup, dodge):
    assert "already recorded" in refusal(post(cup.api, "ABC", **dodge))


def test_a_heat_that_is_being_scored_live_is_not_typed_as_well(cup, scorer):
    cup.ok(start(cup.api, "DEF", name="Heat B"))
    assert "being scored" in refusal(post(signed_in(scorer), "FED", name="Table 2"))


def test_a_stand_alone_duel_is_not_counted_twice(club, organizer, scorer):
    body = {"club": "tin-town", "name": "Ambush", "sheet": sheet("AB")}
    assert signed_in(organizer).post(f"{V1}/duels/", body).status_code == 201
    assert "already recorded" in refusal(signed_in(scorer).post(f"{V1}/duels/", body))


def test_the_page_links_to_it_and_keeps_asking_however_the_sheet_is_changed(client, cup, scorer):
    client.force_login(scorer)
    page = client.post(NEW, typed("BAC")).text
    assert all(words in page for words in (f'href="{LINK}"', "B: place from 2 to 1"))
    shown = {"repeats": support.duel("Heat A").id}
    assert f'name="repeats" value="{shown["repeats"]}"' in page
    disguised = typed("BAC", duel="Table 1", round="", date="2036-04-01") | shown
    assert "already recorded" in client.post(NEW, disguised).text
    assert client.post(NEW, disguised | {"another": "on"}).status_code == 302
    assert Duel.objects.count() == 2


def test_the_live_form_asks_too(client, cup, scorer):
    client.force_login(scorer)
    form = typed("", duel="Table 1", entrants="A\nB\nC", scale="kills")
    assert f'href="{LINK}"' in client.post(reverse("start_duel", args=["cup"]), form).text
    answer = client.post(reverse("start_duel", args=["cup"]), form | {"another": "on"})
    assert answer.status_code == 302


def test_a_true_rematch_is_recorded_when_its_official_says_so(cup, scorer):
    api = signed_in(scorer)
    assert "already has a duel of that name" in refusal(post(api, "ABC", another=True))
    cup.ok(post(api, "ABC", name="Rematch", another=True))
    cup.ok(start(api, "ABC", name="Decider", another=True))


@pytest.mark.parametrize("cup", ["drawn", "undrawn"], indirect=True)
def test_a_void_heat_is_replayed_with_no_question(cup, scorer):
    void = {"kind": "duel_voided", "duel": "cup-heats-heat-a", "reason": "Wrong map"}
    cup.ok(cup.api.post(f"{V1}/rulings/", void))
    cup.ok(post(signed_in(scorer), "ABC", name="Heat A replay"))


def test_other_duels_are_recorded_with_no_question(cup, scorer):
    cup.ok(post(signed_in(scorer), "DEF", name="Heat B"))
    cup.ok(post(cup.api, "CBA", name="Second game"))


def test_next_weeks_duel_among_the_same_few_is_recorded_with_no_question(cup, scorer):
    cup.ok(post(cup.api, "ABC", played_on="2036-03-08"))
    cup.ok(post(signed_in(scorer), "BAC", played_on="2036-03-15"))


def test_a_final_that_ends_as_a_heat_did_can_be_recorded_on_the_page(client, cup, scorer):
    client.force_login(scorer)
    final = typed("ABC", duel="Final", round="Final")
    assert 'name="another"' in client.post(NEW, final).text
    assert client.post(NEW, final | {"another": "on"}).status_code == 302


def test_the_next_drawn_round_may_have_the_same_field_and_result(club, organizer, scorer):
    cup = Cup(signed_in(organizer), "ABC", [{"name": "1"}, {"name": "2"}])
    cup.seat(1)
    cup.ok(cup.post("stages/2/publish"))
    cup.ok(post(cup.api, "ABC", round="1"))
    cup.ok(post(signed_in(scorer), "ABC", round="2"))


def test_a_players_report_of_a_recorded_duel_is_not_confirmed_unawares(client, cup, organizer):
    report = {"championship": "cup", "sheet": sheet("ABC")} | FIRST | {"name": "Our heat"}
    id = cup.ok(signed_in(support.player("A")).post(f"{V1}/reports/", report))["id"]
    assert "already recorded" in refusal(cup.api.post(f"{V1}/reports/{id}/confirm/", {}))
    client.force_login(organizer)
    assert f'href="{LINK}"' in client.post(f"/reports/{id}/", {}).text
    assert client.post(f"/reports/{id}/", {"another": "on"}).status_code == 302


@pytest.mark.postgresql
def test_two_who_save_at_one_moment_make_one_duel(committing, club):
    def save(name):
        lines = [SheetLine("Ada", 1), SheetLine("Bo", 2)]
        return lambda: record_duel(
            OPERATOR, club=club.id, championship=None, heading=Heading(name), lines=lines
        )

    support.together(save("Heat A"), save("Table 1"))
    assert Duel.objects.count() == 1


def test_a_hidden_name_is_not_shown_in_the_recorded_duels_words(client, cup, scorer):
    names = ["Jane Realname", "Yan", "Zed"]
    cup.ok(post(cup.api, names, name="Jane Realname Memorial", arena="Jane Realname Bowl"))
    hidden = cup.ok(cup.api.post(f"{V1}/duellists/jane-realname/hide/"))["slug"]
    field = [support.Duellist.objects.get(slug=hidden).name, "Yan", "Zed"]
    client.force_login(scorer)
    page = client.post(NEW, typed(field, duel="Table 2")).text
    for answer in (page, refusal(post(signed_in(scorer), field, name="Table 2"))):
        assert "already recorded" in answer
        assert "realname" not in answer.lower()
    link = re.search(r'href="(/duels/[^"]+)"', page)[1]
    assert "[hidden] Memorial" in client.get(link).text
