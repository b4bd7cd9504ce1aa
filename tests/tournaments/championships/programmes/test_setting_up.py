from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from eventlog.operations import OPERATOR
from rules_engine.championship.programmes.presets import presets, rules_from_toml
from tests import support
from tests.tournaments.championships.programmes.conftest import CUP, HEATS, letters, refusal
from tests.website.test_api import V1
from tournaments.careers.identity.operations import hide_name, show_name
from tournaments.results.models.championships import Championship

NEW = "/clubs/tin-town/championships/new/"


@pytest.fixture
def browser(client, club, organizer):
    client.force_login(organizer)
    return client


def shown(browser, path):
    """What a browser would send back from this form, untouched."""
    values = {field.name: field.value() for field in browser.get(path).context["form"]}
    return {name: value for name, value in values.items() if value not in (None, False)}


@pytest.mark.parametrize("key", presets())
def test_a_preset_survives_every_form_untouched(browser, key):
    browser.post(path := f"{NEW}?start={key}", shown(browser, path) | {"name": "Cup"})
    made, before = Championship.objects.get(), support.position()
    assert (made.phase, made.rule) == ("draft", presets()[key].table)
    assert made.programme == presets()[key].programme
    rounds = (f"rounds/{n}/edit" for n, _ in enumerate(made.programme.stages, 1))
    for form in ("edit", "programme/edit", *rounds):
        path = f"/championships/cup/{form}/"
        assert browser.post(path, shown(browser, path)).status_code == 302
    assert support.position() == before


def test_a_copy_keeps_all_but_dates_and_entrants(new_cup):
    setting = {"starts": "2036-07-26T10:00", "arena": "Pit", "scale": "nova"}
    cup = new_cup("AB", HEATS, {"places": [3]}, venue="Hall", setting=setting)
    body = {"club": "tin-town", "name": "Next", "copy_of": "cup"}
    copy = cup.ok(cup.api.post(f"{V1}/championships/", body))
    original = cup.api.get(f"{CUP}/").json()
    original["programme"]["setting"]["starts"] = None
    assert (copy["programme"], copy["rule"]) == (original["programme"], original["rule"])
    assert cup.api.get(f"{V1}/championships/next/entries/").json()["results"] == []


@pytest.mark.parametrize(("host", "later"), [("tin-town", "Ada Vex"), ("far-town", "[hidden]")])
def test_a_hidden_name_stays_hidden_in_a_copy(new_cup, organizer, host, later):
    setting = {"house_rules": "No ramming Ada Vex.", "arena": "Ada Vex Bowl"}
    stages = [{"name": "Heats", "setting": setting, "heats": [{"heat": "A", "setting": setting}]}]
    cup = new_cup(["Ada Vex"], stages, setting=setting)
    support.found_club(support.caller(organizer), name="Far Town")
    hide_name(OPERATOR, duellist=(ada := support.duellist("Ada Vex").id))
    body = {"club": host, "name": "Next", "copy_of": "cup"}
    copy = cup.ok(cup.api.post(f"{V1}/championships/", body))
    assert copy["programme"] == cup.api.get(f"{CUP}/").json()["programme"]
    show_name(OPERATOR, duellist=ada)
    assert cup.api.get(f"{V1}/championships/next/").text.count(f"{later} Bowl") == 3


def test_a_rules_file_can_start_from_a_preset(club):
    rule = rules_from_toml('preset = "swiss-pods"\n[table]\nbye = 1')
    made = support.load(support.SEASON, rule=rule)
    assert (made.rule.places, made.rule.bye) == ((5, 3, 2, 1), 1)
    assert made.programme == presets()["swiss-pods"].programme


def test_a_heat_starts_with_its_seats_and_the_narrowest_setting(new_cup, browser):
    own = [{"heat": "Heat B", "setting": {"scale": "nova"}}]
    stages = [HEATS[0] | {"heats": own, "setting": {"arena": "Rink"}}, HEATS[1]]
    cup = new_cup("ABCDEF", stages, setting={"arena": "Pit", "division": "5", "scale": "tampa"})
    setting = cup.seat(1, "ABC", "FED")["heats"][1]["setting"]
    assert (setting["arena"], setting["division"]) == ("Rink", "5")
    path = reverse("start_duel", args=["cup"]) + "?round=1&heat=Heat+B"
    typed = shown(browser, path)
    assert typed["entrants"].split() == list("FED")
    assert browser.post(path, typed | {"kind": "arena"}).status_code == 302
    assert support.duel("Heat B").scale_name == setting["scale"]["name"] == "NOVA"


def test_the_calendar_follows_the_venues_clock_across_a_change(new_cup, client):
    days = {"1": "2036-03-08T19:00", "2": "2036-03-09T19:00"}
    stages = [{"name": name, "setting": {"starts": day}} for name, day in days.items()]
    new_cup("", stages, time_zone="america/new york", venue="Hall; back room")
    for path in ("/championships/cup/calendar.ics", "/clubs/tin-town/calendar.ics"):
        events = Calendar.from_ical(client.get(path).content).walk("VEVENT")
        assert [(e["summary"], e["dtstart"].dt, e["location"]) for e in events] == [
            ("Cup: Round 1", datetime(2036, 3, 9, 0, tzinfo=UTC), "Hall; back room"),
            ("Cup: Round 2", datetime(2036, 3, 9, 23, tzinfo=UTC), "Hall; back room"),
        ]


@pytest.mark.parametrize(
    ("programme", "cause"),
    [
        ({"time_zone": "../etc"}, "not a time zone"),
        ({"time_zone": "America/Chicago", "setting": {"starts": "2036-03-09T02:30"}}, "skip 02:30"),
        ({"setting": {"starts": "2036-03-09T02:30Z"}}, "no offset"),
        ({"stages": HEATS[::-1]}, "must be the last"),
        ({"stages": [{"name": "1"}, {"name": "Round 1"}]}, "Two rounds"),
        ({"stages": [{"name": "1", "heat_size": 4, "advance": 4}]}, "0 to 3"),
        ({"cap": 0}, "cap must be"),
    ],
)
def test_a_bad_programme_is_refused(new_cup, programme, cause):
    assert cause in refusal(new_cup("", []).api.patch(f"{CUP}/", {"programme": programme}))


def test_a_duel_late_on_the_last_night_is_dated_by_the_venue(new_cup, browser, monkeypatch):
    new_cup("", [], time_zone="America/Los_Angeles")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 1, 1, 7, 30, tzinfo=UTC))
    assert shown(browser, reverse("start_duel", args=["cup"]))["date"] == date(2019, 12, 31)


def test_a_late_report_counts_in_the_month_it_was_played(new_cup):
    cup = new_cup("", [], {"places": [3, 1], "monthly_cap": 1})
    for name, order, day in (("x", "BA", "01-05"), ("y", "BA", "02-02"), ("z", "AB", "01-31")):
        cup.record("", name, order, played_on=f"2036-{day}")
    assert support.table(cup.row) == [(1, "B", "6"), (2, "A", "4")]


def test_a_changed_rule_restates_this_season_and_no_other(new_cup, season):
    cup = new_cup("", [], {"places": [5, 3, 1]})
    cup.record("", "x", "AB")
    cup.api.patch(f"{CUP}/", {"rule": {"per_rival": 2}})
    assert support.table(cup.row) == [(1, "A", "2"), (2, "B", "0")]
    assert support.table(season) == support.SEASON_TABLE


def test_the_room_knows_where_each_plays_and_how_ranks_moved(cup, client):
    gates = letters(cup.seat(2)["heats"][0]["seats"])
    where = client.get(f"{CUP}/where/?q=d").json()["results"]
    assert [(row["heat"], row["gate"]) for row in where] == [("Final", gates.index("D") + 1)]
    cup.play("Final", "DA")
    ranks = client.get(f"{CUP}/ranks/").json()["results"]
    assert [row["ranks"] for row in ranks[:2]] == [{"1": 1, "2": 1}, {"1": 1, "2": 2}]
    assert client.get("/championships/cup/programme/").text.count('<path d="M231') == 2


def test_only_the_embedded_table_can_be_framed(cup, client):
    embed, page = (client.get(f"/championships/cup/{path}") for path in ("embed/", ""))
    assert "X-Frame-Options" not in embed
    assert "frame-ancestors" not in embed["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
