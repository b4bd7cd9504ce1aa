import re

import pytest

from eventlog.models import StoredEvent
from rules_engine.core.errors import Refused
from tests import support
from tests.support import SEASON_TABLE, rule_at_desk, table
from tests.tournaments.rulings.conftest import DESK, KILL, V1, desk, ruling
from tournaments.results.models.rulings import Ruling


def disqualify(client, scope, name="Bo", reason="Over budget", **more):
    who = support.duellist(name).id
    return rule_at_desk(client, desk(scope, "disqualify"), duellist=who, reason=reason, **more)


def moves(preview):
    return {(change.table, change.name): change.moves for change in preview.changes}


def test_disqualifying_a_winner_reaches_every_profile_and_overturning_restores_all(
    client, season, referee
):
    handbook = support.command("handbook", "--format=csv")
    page = disqualify(client, support.duel("Closer"))
    assert "Ruling 1: Bo is disqualified from Closer." in page.text
    assert table(season) == [(1, "Ada", "8"), (2, "Cy", "6"), (3, "Bo", "3")]
    bo, cy = (support.duellist(name).career.listing for name in ("Bo", "Cy"))
    assert (bo.duels, bo.wins, bo.cka, cy.wins) == (2, "0", ".500", "1")
    assert Ruling.objects.get().official == referee.pk

    rule_at_desk(client, f"{DESK}/ruling/1/overturn/", reason="Misread")
    assert table(season) == SEASON_TABLE
    assert support.command("handbook", "--format=csv") == handbook
    public = client.get("/duels/spring-2-closer/").text
    assert "Over budget" in public
    assert "Misread" in public


def test_disqualified_from_a_championship_every_result_stands(client, season, referee):
    handbook = support.command("handbook", "--format=csv")
    disqualify(client, season)
    assert table(season) == [(1, "Ada", "6"), (2, "Cy", "4"), (None, "Bo", "8")]
    assert support.command("handbook", "--format=csv") == handbook
    rule_at_desk(client, f"{DESK}/ruling/1/overturn/", reason="Misread")
    assert table(season) == SEASON_TABLE


def test_a_ruling_needs_a_reason_within_the_limit(client, season, referee):
    for reason in (" ", "x" * 4001):
        assert list(disqualify(client, season, reason=reason).context["form"].errors) == ["reason"]
    assert not Ruling.objects.exists()


def test_struck_results_reach_every_duel_and_come_back(client, season, referee):
    handbook = support.command("handbook", "--format=csv")
    disqualify(client, season, struck="on")
    assert table(season) == [(1, "Ada", "8"), (1, "Cy", "8"), (None, "Bo", "0")]
    assert (support.duel("Closer").winner.name, support.duellist("Bo").career.half_wins) == (
        "Cy",
        0,
    )
    assert [line.status for line, *_ in client.get("/duels/spring-2-closer/").context["lines"]] == [
        "",
        "",
        "dq",
    ]
    support.run_import("round,duel,duellist,place\n3,Late,Bo,1\n3,Late,Ada,2")
    assert support.duel("Late").winner.name == "Ada"
    support.command("verify")

    rule_at_desk(client, f"{DESK}/ruling/1/overturn/")
    assert support.duel("Late").winner.name == "Bo"
    client.force_login(support.account("boss", is_superuser=True))
    client.post("/duels/spring-3-late/remove/", {"version": 2})
    assert support.command("handbook", "--format=csv") == handbook


def test_the_preview_shows_each_change_and_writes_nothing(client, season, referee):
    before, typed = support.position(), {"duellist": support.duellist("Bo").id, "reason": "Why"}
    page = client.post(desk(support.duel("Closer"), "disqualify"), typed)
    assert moves(page.context["preview"]) == {
        ("duel", "Cy"): [("Place", "2", "1")],
        ("duel", "Ada"): [("Place", "3", "2")],
        ("duel", "Bo"): [("Place", "1", "DQ")],
        ("standings", "Ada"): [("Rank", "2", "1"), ("Points", "6", "8")],
        ("standings", "Cy"): [("Rank", "3", "2"), ("Points", "4", "6"), ("Wins", "0", "1")],
        ("standings", "Bo"): [("Rank", "1", "3"), ("Points", "8", "3"), ("Wins", "1", "0")],
        ("teams", "Reds"): [("Points", "10", "14"), ("Wins", "1", "2")],
        ("teams", "Blues"): [("Points", "8", "3"), ("Wins", "1", "0")],
        ("handbook", "Cy"): [("Wins", "0", "1"), ("WP", ".000", ".500")],
        ("handbook", "Bo"): [("Wins", "1", "0"), ("WP", ".500", ".000")],
        ("ledgers", "Bo"): [("Prestige", "6", "4")],
        ("ledgers", "Cy"): [("Prestige", "0", "2")],
    }
    assert support.position() == before


@pytest.mark.parametrize("what", ["another duel", "the form"])
def test_if_anything_moved_confirming_shows_a_new_preview(client, season, referee, what):
    path = desk(support.duel("Closer"), "disqualify")
    typed = {"duellist": support.duellist("Bo").id, "reason": "Why"}
    seen = client.post(path, typed).context["preview"].seen
    if what == "the form":
        typed["duellist"] = support.duellist("Cy").id
    else:
        support.run_import("duel,duellist,place\nExtra,Cy,1")
    again = client.post(path, typed | {"seen": seen})
    assert (again.status_code, Ruling.objects.count()) == (409, 0)
    confirmed = typed | {"seen": again.context["preview"].seen, "command": "once"}
    assert [client.post(path, confirmed).status_code for _ in range(2)] == [302, 302]
    assert Ruling.objects.count() == 1


def test_every_ruling_that_a_page_offers_has_a_form_that_opens(client, final, referee):
    rows = (final, support.duel("Opener"), final.championship, final.club)
    pages = "".join(client.get(desk(row)).text for row in rows)
    links = set(re.findall(r'class="button" href="([^"]+)"', support.markup(pages)))
    assert {link.split("/")[5] for link in links} == {
        "void-play",
        "amend",
        "insert",
        "reassign",
        "move-kill",
        "adjust",
        "set-result",
        "rescore",
        "void",
        "warn",
        "disqualify",
        "reopen",
        "suspend",
    }
    assert {client.get(link, follow=True).status_code for link in links} == {200}


def test_a_play_is_ruled_on_from_the_timeline_and_stays_on_view(client, final, referee):
    bo, cy = (support.duellist(name).id for name in ("Bo", "Cy"))
    assert client.get("/admin/").context["tied"] == [final]
    inserted = {"kind": "kill", "duellist": cy, "target": bo, "reason": "Missed"}
    path = desk(final, "insert", "?entry=5")
    [doubt] = client.post(path, inserted).context["preview"].doubts
    assert doubt.startswith("Ada destroys Bo's vehicle. This no longer makes sense.")
    rule_at_desk(client, path, **inserted)
    waiting = client.get("/admin/").context
    assert (waiting["flagged"], waiting["tied"]) == ([final], [])

    rule_at_desk(client, desk(final, "void-play", f"?entry={KILL}"))
    assert client.get("/admin/").context["all_clear"]
    page = client.get("/duels/spring-final/").text
    assert re.search(
        r"<s>Ada destroys Bo&#x27;s vehicle.</s>\s+<a [^>]+>Ruling 2</a>", support.markup(page)
    )
    assert support.duellist("Cy").results.get(duel=final.id).kills == 2


def test_a_table_adjustment_is_a_line_of_the_total(client, season, referee):
    rule_at_desk(client, desk(season, "adjust"), duellist=support.duellist("Bo").id, points="-2,5")
    assert table(season) == [(1, "Ada", "6"), (2, "Bo", "5.5"), (3, "Cy", "4")]
    lines = support.csv_rows(client.get("/championships/spring/lines.csv").content)
    assert ["Bo", "", "", "", "", "-2.5", "yes", "ruling 1"] in lines
    assert 'href="/rulings/1/">Adjustment' in client.get("/championships/spring/duellists/bo/").text


def test_a_suspension_bars_entry_on_its_days_alone(client, api, season, referee):
    days = {"since": "2036-05-01", "until": "2036-05-31"}
    rule_at_desk(client, desk(season.club, "suspend"), duellist=support.duellist("Bo").id, **days)

    def enter(day):
        heading = {"championship": "spring", "name": day, "played_on": day}
        sheet = api.post(f"{V1}/duels/", heading | {"sheet": [{"name": "Bo"}]})
        live = {"name": f"Live {day}", "scale": "kills", "entrants": [{"name": "Bo"}]}
        return sheet.status_code, api.post(f"{V1}/live/", heading | live).status_code

    assert [enter(day) for day in ("2036-05-31", "2036-06-01")] == [(400, 400), (201, 201)]
    assert (
        "Bo is suspended from Tin Town, 1 May 2036 to 31 May 2036"
        in client.get("/duellists/bo/").text
    )
    ruling(api, "overturned", overturns=1)
    assert enter("2036-05-31") == (201, 201)


def test_an_official_who_plays_may_rule_and_the_ruling_says_so(client, api, season, organizer):
    api.post(f"{V1}/claims/", {"duellist": "ada"})
    made = ruling(api, "warned", duel="spring-1-opener", duellist="bo").json()
    assert (made["official"], made["by_entrant"]) == ("olive", True)
    assert "olive, who was an entrant" in client.get("/rulings/1/").text


@pytest.mark.parametrize(
    ("kind", "fields", "attr"),
    [
        ("warned", {"duel": "spring-final"}, "duellist"),
        ("warned", {"duel": "spring-final", "duellist": "bo", "points": "1"}, "points"),
        ("warned", {"duellist": "bo"}, "non_field_errors"),
        ("duel_voided", {"championship": "spring"}, "kind"),
        ("play_voided", {"duel": "spring-1-opener", "entry": 2}, "kind"),
        (
            "play_amended",
            {
                "duel": "spring-final",
                "entry": KILL,
                "play": {"play": "kill", "duellist": "zed", "target": "bo"},
            },
            "duellist",
        ),
    ],
)
def test_the_api_names_what_is_wrong_with_a_ruling(api, final, kind, fields, attr):
    assert [error["attr"] for error in ruling(api, kind, **fields).json()["errors"]] == [attr]


def test_the_register_lists_and_filters(client, api, final):
    ruling(api, "warned", club="tin-town", duellist="bo")
    ruling(api, "kill_reassigned", duel="spring-final", entry=KILL, duellist="cy")
    found = {
        q: [r.number for r in client.get(f"/rulings/?{q}").context["page"]]
        for q in ("", "kind=warned", "duellist=ada", "club=x")
    }
    assert found == {"": [2, 1], "kind=warned": [1], "duellist=ada": [2], "club=x": []}


def test_a_scorer_cannot_enter_the_desk_and_a_visitor_is_asked_to_sign_in(client, club):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/account/sign-in/"
    client.force_login(support.official(club, "scorer"))
    assert client.get("/admin/", follow=True).status_code == 403


def test_the_log_can_be_searched(client, season):
    client.force_login(support.account("boss", is_superuser=True))
    disqualify(client, season)
    found = client.get("/admin/eventlog/storedevent/?q=budget").context["cl"].result_list
    assert [event.type for event in found] == ["ruling.disqualified"]
    assert list(found) == [StoredEvent.objects.last()]


def test_the_reason_can_be_reworded_after_the_preview(client, season, referee):
    path, typed = desk(season, "warn"), {"duellist": support.duellist("Bo").id}
    seen = client.post(path, typed | {"reason": "Lat"}).context["preview"].seen
    client.post(path, typed | {"reason": "Late", "seen": seen})
    assert Ruling.objects.get().reason == "Late"


def test_an_official_may_rule_on_a_duel_that_they_scored(api, final, organizer):
    ruling(api, "play_voided", duel=final.slug, entry=KILL)
    scorer = StoredEvent.objects.get(stream=f"duel:{final.id}", version=KILL).actor
    assert Ruling.objects.get().official == scorer == organizer.pk


def test_an_import_cannot_cancel_a_moved_kill(api, season):
    ruling(api, "kill_moved", duel="spring-2-closer", taken_from="bo", duellist="cy")
    with pytest.raises(Refused, match="kill that ruling 1 moves"):
        support.run_import(support.SEASON.replace("Bo,Blues,1,6,3,1", "Bo,Blues,1,6,3,0"))
