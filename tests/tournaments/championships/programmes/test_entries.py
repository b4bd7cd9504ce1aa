import re

import pytest
from django.apps import apps
from rest_framework.test import APIClient

from eventlog.models import Receipt, StoredEvent
from eventlog.operations import OPERATOR, Caller
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from tests import support
from tests.tournaments.championships.programmes.conftest import CUP, HEATS, refusal
from tests.website.test_api import V1, signed_in
from tournaments.championships.entries.models import Application
from tournaments.championships.entries.operations import sign_up
from tournaments.championships.entries.rosters import read_roster
from website.entries.throttle import SignUps

SIGN_UP = "/championships/cup/sign-up/"


def approve_all(cup):
    last = cup.get("applications")["results"][-1]["id"]
    assert cup.post("applications/decide", approve=True, through=last).status_code == 204


def waiting_names(cup):
    return [one["name"] for one in cup.get("applications")["results"]]


def test_sign_ups_take_places_in_their_order_and_a_withdrawal_admits_the_next(new_cup, client):
    cup = new_cup("", HEATS, phase="open", cap=2)
    for name in "BACD":
        assert (
            "when an organizer approves" in client.post(SIGN_UP, {"name": name}, follow=True).text
        )
    assert cup.statuses() == {}
    approve_all(cup)
    assert "on the list already" in client.post(SIGN_UP, {"name": " a "}).text
    cup.change("A", status="withdrawn")
    assert cup.statuses() == {"A": "withdrawn", "B": "entered", "C": "entered", "D": "waiting"}
    cup.change("A", status="entered")
    assert cup.statuses() == {"A": "entered", "B": "entered", "C": "entered", "D": "waiting"}


def test_a_name_that_awaits_approval_is_private_and_out_of_the_log(new_cup, client):
    cup = new_cup("", HEATS, phase="open")
    before = support.position()
    for name in ("Welcome", "Spammer", "spammer"):
        client.post(SIGN_UP, {"name": name})
    assert support.position() == before
    assert "Spammer" not in client.get("/championships/cup/entrants/").text
    assert signed_in(support.account("nosy")).get(f"{CUP}/applications/").status_code == 403
    for one in cup.get("applications")["results"]:
        cup.post(f"applications/{one['id']}/decide", approve=one["name"] == "Welcome")
    assert (cup.statuses(), Application.objects.count()) == ({"Welcome": "entered"}, 0)


def test_a_declined_sign_up_leaves_nothing_in_any_table(new_cup, client):
    cup = new_cup("", HEATS, phase="open")
    stranger = signed_in(support.account("stranger"))

    def rows():
        models = [*apps.get_app_config("duellists").get_models(), StoredEvent, Receipt, Application]
        return [list(model.objects.values()) for model in models]

    before = rows()
    client.post(SIGN_UP, {"name": "Spammer", "command": "once"})
    stranger.post(f"{CUP}/entries/sign-up/", {"name": "Pest"}, headers={"Idempotency-Key": "k"})
    assert waiting_names(cup) == ["Spammer", "Pest"]
    cup.post("applications/decide", approve=False, through=Application.objects.last().id)
    assert rows() == before


@pytest.mark.parametrize(("approval", "entered"), [(False, {"Ada": "entered"}), (True, {})])
def test_only_a_duellists_own_player_is_entered_unasked(new_cup, season, client, approval, entered):
    cup = new_cup("", HEATS, phase="open", approval=approval)
    player = signed_in(support.player("Ada"))
    client.post(SIGN_UP, {"name": "Bo"})
    for name in ("[cy]", "Ada"):
        player.post(f"{CUP}/entries/sign-up/", {"name": name})
    assert cup.statuses() == entered
    first = cup.get("applications")["results"][0]
    assert (first["name"], first["duellist"]["slug"]) == ("Bo", "bo")


def test_approving_all_leaves_the_doubtful_and_any_that_came_later(new_cup, organizer, client):
    cup = new_cup(["Tex Halloran"], HEATS, phase="open")
    for name in ("Mona Quill", "Tex Haloran", "Dutch Varga"):
        sign_up(Caller("visitor"), championship=cup.id, name=name)
    client.force_login(organizer)
    assert "3 sign-ups" in client.get("/").text
    page = client.get("/championships/cup/entrants/").text
    sign_up(Caller("visitor"), championship=cup.id, name="Unread")
    button = re.search(r'value="(approve-all \d+)"', page)[1]
    client.post("/championships/cup/entrants/act/", {"do": button})
    assert list(cup.statuses()) == ["Dutch Varga", "Mona Quill", "Tex Halloran"]
    assert waiting_names(cup) == ["Tex Haloran", "Unread"]


def test_approving_all_leaves_sign_ups_that_look_like_each_other(new_cup, organizer, client):
    cup = new_cup("", HEATS, phase="open")
    for name in ("Ivy Ironsde", "Mona Quill", "Ivy Ironside"):
        client.post(SIGN_UP, {"name": name})
    approve_all(cup)
    assert (list(cup.statuses()), len(waiting_names(cup))) == (["Mona Quill"], 2)
    assert cup.get("applications")["results"][0]["like_sign_ups"] == ["Ivy Ironside"]
    client.force_login(organizer)
    assert "Ivy Ironside has signed up too" in client.get("/championships/cup/entrants/").text


@pytest.mark.parametrize("late_entry", [False, True])
def test_sign_up_ends_with_the_start_unless_late_entries_are_taken(new_cup, client, late_entry):
    cup = new_cup("", HEATS, late_entry=late_entry)
    client.post(SIGN_UP, {"name": "Late"})
    assert bool(waiting_names(cup)) is late_entry


def test_one_address_can_sign_up_only_so_many(new_cup, client, monkeypatch):
    monkeypatch.setattr(SignUps, "rate", "2/hour")
    cup = new_cup("", HEATS, phase="open")
    assert "Too many" in [client.post(SIGN_UP, {"name": name}) for name in "ABC"][2].text
    assert waiting_names(cup) == ["A", "B"]


def test_a_player_may_withdraw_only_their_own_and_a_referee_may_only_check_cars(new_cup, club):
    cup = new_cup("AB", HEATS)
    player, referee = signed_in(support.player("A")), signed_in(support.official(club, "referee"))
    tries = [
        (player, "b", {"status": "withdrawn"}, 403),
        (player, "a", {"checked_in": True}, 403),
        (referee, "b", {"car": "stock", "seed": 1}, 403),
        (APIClient(), "a", {"status": "withdrawn"}, 401),
        (referee, "b", {"car": "stock"}, 200),
        (player, "a", {"status": "withdrawn"}, 200),
    ]
    for api, who, body, status in tries:
        assert api.patch(f"{CUP}/entries/{who}/", body).status_code == status
    rows = [(row["status"], row["car"]) for row in cup.get("entries")["results"]]
    assert rows == [("entered", "stock"), ("withdrawn", "")]


def test_with_check_in_only_those_present_are_drawn_and_a_latecomer_gets_a_seat(new_cup):
    cup = new_cup("ABCDEF", HEATS, check_in=True)
    for name in "ABCDE":
        cup.change(name, checked_in=True)
    cup.seat(1, "ABC", "DE")
    cup.change("F", checked_in=True)
    assert cup.seats(1) == ["ABC", "DEF"]


def test_one_who_drops_keeps_results_is_marked_and_can_be_scored_after_an_undo(new_cup):
    cup = new_cup("ABC", [{"name": "1"}, {"name": "2"}])
    cup.seat(1)
    cup.play("1", "ABC")
    cup.seat(2)
    before = cup.ranks()
    cup.change("B", status="withdrawn")
    assert (cup.ranks(), sorted(cup.seats(2)[0])) == (before, ["A", "C"])
    assert [row["status"] for row in cup.get("standings")["results"]] == ["", "withdrawn", ""]
    cup.change("B", status="entered")
    cup.play("2", "BCA")
    assert cup.ranks()[0] == (1, "B")


def test_a_draft_is_absent_from_every_public_page(new_cup, client):
    new_cup("AB", HEATS, phase="draft", setting={"starts": "2036-07-26T10:00"})
    support.table(support.Championship.objects.get())
    pages = ["/", "/championships/", "/clubs/tin-town/", "/search/?q=cu", "/duellists/a/"]
    for path in [*pages, "/clubs/tin-town/calendar.ics", f"{V1}/championships/"]:
        answer = client.get(path)
        assert (answer.status_code, "Cup" in answer.text) == (200, False), path
    for path in ("", "programme/", "entrants/", "rounds/1/", "sign-up/", "embed/", "standings.csv"):
        assert client.get(f"/championships/cup/{path}").status_code == 404, path
    for path in ("", "stages/", "entries/", "standings/", "where/"):
        assert client.get(f"{CUP}/{path}").status_code == 404, path


def test_a_roster_is_all_or_nothing(new_cup):
    cup = new_cup("", HEATS)
    assert "100" in refusal(cup.post("entries", names=["Fine", "x" * 101]))
    assert cup.statuses() == {}


@pytest.mark.postgresql
@pytest.mark.usefixtures("committing")
def test_simultaneous_sign_ups_give_one_entry_a_name_and_the_last_place_to_one(new_cup):
    cup = new_cup("", HEATS, phase="open", cap=1)
    calls = (lambda n=name: sign_up(OPERATOR, championship=cup.id, name=n) for name in "AABBCC")
    repeats = [answer.was_listed for answer in support.together(*calls)]
    assert sorted(repeats) == [False] * 3 + [True] * 3
    assert sorted(cup.statuses().values()) == ["entered", "waiting", "waiting"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ada Lane\nBo",
        "\ufeff Ada\u00a0 Lane \r\n\r\nBo\r\n",
        "1. Ada Lane\n2) Bo",
        "- Ada Lane,\n• Bo",
        "Name\nAda Lane\nBo",
        "Drivers\nAda Lane\nBo",
        "1\tAda Lane\t\n2\tBo",
        "Player\tDuellist\nJo\tAda Lane\nAl\tBo",
        'Paid;Name\nyes;"Ada Lane"\n;Bo',
    ],
)
def test_a_roster_is_read_as_people_paste_it(pasted):
    assert read_roster(pasted) == ["Ada Lane", "Bo"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Ada, Bo", "one name or two"),
        ("Ada\tReds", "several columns"),
        ("Ada\nADA", "listed twice"),
        ("Name,Club\n,Reds", "no name"),
        ('"Ada\nLane"', "another line"),
        ("x\n" * limits.CHAMPIONSHIP_ENTRANTS * 151, "holds 2,000"),
    ],
    ids=range(6),
)
def test_an_ambiguous_roster_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(Refused, match=cause):
        read_roster(pasted)


def test_the_unfilled_slots_of_a_numbered_list_are_not_names():
    assert read_roster("1. Ada Lane\n2. Bo\n3. \n4)\n-") == ["Ada Lane", "Bo"]
