from datetime import UTC, date, datetime
from functools import partial

import pytest
from django.test import Client
from rest_framework.test import APIClient

from duellists.clubs.operations import found_club
from duellists.models.roster import Duellist
from duellists.roster.operations import register_duellist, rename_duellist
from eventlog.errors import Forbidden
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from eventlog.verifying import verify
from rules_engine.championship.programmes.proceedings import Seats
from rules_engine.championship.programmes.programme import Phase, PlannedRound, Programme, Setting
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests import support
from tests.website.test_api import V1, errors, signed_in
from tests.website.test_forms import as_shown
from tournaments.championships.closing import close_championship
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship, edit_championship
from tournaments.championships.programmes.operations import draw_round, seat_round, take_step
from tournaments.championships.reports import operations
from tournaments.championships.reports.models import Report
from tournaments.results.models.duels import Duel

SPRING, API = "/championships/spring/", f"{V1}/reports/"
DAY = date(2036, 2, 1)
SHEET = [{"duellist": "cy", "place": 1, "kills": 1}, {"name": "Di", "place": 2, "kills": 0}]
BODY = {"championship": "spring", "name": "Late", "played_on": "2036-02-01", "sheet": SHEET}
TYPED = {"duel": "Late", "kind": "arena", "date": "2036-02-01", "note": "private-note"}
TYPED |= {"duellist_0": "Cy", "place_0": "1", "duellist_1": "Di", "place_1": "2"}
CONFIRMED = [(1, "Cy", "9"), (2, "Bo", "8"), (3, "Ada", "6"), (4, "Di", "3")]


@pytest.fixture
def cy(season):
    return support.player("Cy")


@pytest.fixture
def submit(cy, season):
    def send(name="Late"):
        return operations.submit_report(
            support.caller(cy),
            championship=season.id,
            heading=Heading(name, played_on=DAY),
            lines=[SheetLine("Cy", 1), SheetLine("Di", 2)],
            note="private-note",
        )

    return send


def browser(account):
    client = Client()
    client.force_login(account)
    return client


def test_a_report_counts_only_once_confirmed_and_then_where_it_was_played(season, cy, organizer):
    player, boss, before = browser(cy), browser(organizer), support.position()
    assert f"{SPRING}report/" in player.get(SPRING).text
    assert player.get(f"{SPRING}report/").context["form"]["duellist_0"].value() == "Cy"
    (page,) = {player.post(f"{SPRING}report/", TYPED | {"command": "a"}).url for _ in range(2)}
    assert (support.position(), Duellist.objects.count()) == (before, 3)
    assert support.table(season) == support.SEASON_TABLE
    assert "1 waiting" in boss.get(SPRING).text
    assert "1 player report" in boss.get(f"{SPRING}close/").text
    assert page in boss.get("/reports/?championship=spring").text
    assert "private-note" in boss.get(page).text

    assert [boss.post(page, {"command": "b"}).url for _ in range(2)] == [page, page]
    assert "already been confirmed" in boss.post(page, {"command": "c"}).text
    assert support.table(season) == CONFIRMED
    assert support.table(season, after_round=0) == [(1, "Cy", "5"), (2, "Di", "3")]
    shown = player.get(page).text
    assert ("/duels/spring-late/" in shown, "amendments" in shown) == (True, False)
    rebuild()
    assert (verify().faults, Report.objects.get().duel) == ([], support.duel("Late").id)


@pytest.mark.parametrize(("change", "amended"), [({}, False), ({"duellist_1": "Bo"}, True)])
def test_an_organizer_can_amend_it_first(submit, cy, organizer, change, amended):
    boss, page = browser(organizer), f"/reports/{submit()}/"
    boss.post(f"{page}amend/", as_shown(boss, f"{page}amend/") | change)
    assert ("with amendments" in browser(cy).get(page).text) == amended
    assert Duellist.objects.filter(name="Di").exists() != amended
    assert boss.get(f"{page}amend/").url == page


def test_declining_needs_a_reason_which_the_player_sees_as_text(submit, cy, organizer):
    boss, page, before = browser(organizer), f"/reports/{submit()}/", support.position()
    assert boss.post(f"{page}decline/", {"reason": " "}).context["form"].errors
    boss.post(f"{page}decline/", {"reason": "<b>Not ours</b>"})
    assert "&lt;b&gt;Not ours" in browser(cy).get(page).text
    assert "already been declined" in boss.post(page).text
    assert (support.position(), bool(submit())) == (before, True)


def test_only_its_sender_takes_it_back_and_only_while_it_waits(submit, cy, organizer):
    boss, player, page = browser(organizer), browser(cy), f"/reports/{submit()}/"
    assert boss.post(f"{page}withdraw/").status_code == 403
    assert "Taken back" in player.post(f"{page}withdraw/", follow=True).text
    assert "already been withdrawn" in boss.post(page).text
    boss.post(page := f"/reports/{submit()}/")
    assert "already been confirmed" in player.post(f"{page}withdraw/", follow=True).text


def test_the_api_submits_amends_declines_and_withdraws(season, cy, organizer):
    player, boss = signed_in(cy), signed_in(organizer)
    first, second, third = (player.post(API, BODY | {"name": n}).json() for n in "ABC")
    assert (first["status"], first["duellist"], first["duel"]) == ("waiting", "cy", None)
    assert boss.get(f"{API}?status=waiting&championship=spring").json()["count"] == 3
    done = boss.post(f"{API}{first['id']}/confirm/", {"sheet": first["sheet"]}).json()
    assert (done["status"], done["duel"], done["amended"]) == ("confirmed", "spring-a", False)
    assert support.table(season) == CONFIRMED
    declined = boss.post(f"{API}{second['id']}/decline/", {"reason": "Twice"}).json()
    assert player.get(f"{API}{second['id']}/").json() == declined
    assert player.post(f"{API}{third['id']}/withdraw/").json()["status"] == "withdrawn"
    id = player.post(API, BODY).json()["id"]
    assert boss.post(f"{API}{id}/confirm/", {"round": "3"}).json()["amended"]
    assert (support.duel("Late").round, support.duel("Late").played_on) == ("3", DAY)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"sheet": [{"duellist": "ada", "place": 1}]}, ("refused", "sheet")),
        ({"sheet": [{"name": "Cy", "shots": 1, "hits": 2}]}, ("refused", "sheet.0.hits")),
        ({"sheet": [{"name": "Cy"}, {"duellist": "cy"}]}, ("refused", "sheet.1.duellist")),
        ({"name": "Opener", "round": "1", "played_on": "2036-03-01"}, ("refused", "name")),
        ({"name": "waiting"}, ("refused", "name")),
        ({"played_on": None}, ("null", "played_on")),
    ],
)
def test_a_sheet_is_checked_when_it_is_sent(submit, cy, change, error):
    submit("Waiting")
    assert errors(signed_in(cy).post(API, BODY | change)) == (400, [error])
    assert Report.objects.count() == 1


def test_it_takes_an_approved_claim(season):
    hopeful = support.account("hopeful")
    assert signed_in(hopeful).post(f"{V1}/claims/", {"duellist": "cy"}).status_code == 201
    assert signed_in(hopeful).post(API, BODY).status_code == 403
    assert browser(hopeful).get(f"{SPRING}report/").status_code == 403
    assert f"{SPRING}report/" not in browser(hopeful).get(SPRING).text
    assert APIClient().post(API, BODY).status_code == 401


def test_nobody_else_sees_or_answers_it(submit, cy, club):
    id = submit()
    support.found_club(support.caller(rival := support.account("rival")), name="Iron City")
    for outsider in (rival, support.official(club, "referee"), support.player("Ada")):
        api, client = signed_in(outsider), browser(outsider)
        assert api.get(API).json()["count"] == 0
        assert id not in client.get("/reports/").text
        assert "waiting" not in client.get(SPRING).text
        answers = [api.get(f"{API}{id}/"), client.get(f"/reports/{id}/")]
        for verb in ("confirm", "withdraw"):
            answers.append(api.post(f"{API}{id}/{verb}/"))
        answers.append(api.post(f"{API}{id}/decline/", {"reason": "No"}))
        for more in ("", "amend/", "decline/", "withdraw/"):
            answers.append(client.post(f"/reports/{id}/{more}", {"reason": "No"}))
        assert {answer.status_code for answer in answers} == {404}
    for answer in (operations.confirm_report, partial(operations.decline_report, reason="No")):
        with pytest.raises(Forbidden):
            answer(support.caller(cy), report=id)
    assert Report.objects.get().is_waiting


def test_a_closed_championship_takes_and_confirms_none(submit, season, cy):
    id = submit()
    close_championship(OPERATOR, championship=season.id)
    for refused in (partial(submit, "B"), partial(operations.confirm_report, OPERATOR, report=id)):
        with pytest.raises(Refused, match="closed"):
            refused()
    assert (Report.objects.get().is_waiting, Duellist.objects.count()) == (True, 3)
    assert browser(cy).get(f"{SPRING}report/").url == SPRING


def test_a_name_that_changes_hands_does_not_move_a_reported_result(submit, club):
    id, cy = submit(), support.duellist("Cy")
    rename_duellist(OPERATOR, duellist=cy.id, name="Cyrus")
    rename_duellist(OPERATOR, duellist=support.duellist("Bo").id, name="Cy")
    di = register_duellist(OPERATOR, club=club.id, name="Di")
    operations.confirm_report(OPERATOR, report=id)
    assert (support.duel("Late").winner, Report.objects.get().amended) == (cy, False)
    assert support.duellist("Di").id == di


def test_an_account_can_have_only_so_many_waiting(submit, cy):
    sent = [submit(f"Duel {n}") for n in range(limits.WAITING_REPORTS)]
    with pytest.raises(Refused, match="10 reports waiting"):
        submit()
    operations.withdraw_report(support.caller(cy), report=sent[0])
    assert submit()


def test_a_draft_takes_no_report_and_is_answered_as_if_unknown(cy, club):
    id = create_championship(OPERATOR, club=club.id, name="Secret", phase=Phase.OPEN)
    api, player, body = signed_in(cy), browser(cy), BODY | {"championship": "secret"}
    page = api.post(API, body).json()["page"]
    edit_championship(OPERATOR, championship=id, phase=Phase.DRAFT)
    assert errors(api.post(API, body)) == errors(api.post(API, BODY | {"championship": "none"}))
    for path in (page, "/championships/secret/report/", "/reports/?championship=secret"):
        assert player.get(path).status_code == 404, path
    assert ("Secret" in player.get("/reports/").text, api.get(API).json()["count"]) == (False, 0)
    with pytest.raises(Refused, match="is a draft"):
        operations.submit_report(
            support.caller(cy), championship=id, heading=Heading("B", "", DAY), lines=[]
        )


class TestHeats:
    ROUND = "/championships/cup/rounds/1/"
    FORM = "/championships/cup/report/?round=1&heat=Heat%20A"

    @pytest.fixture
    def drawn(self, cy, club):
        programme = Programme(
            time_zone="Pacific/Auckland",
            setting=Setting(starts=datetime(2036, 2, 1, 9)),
            stages=(PlannedRound("Heats", heat_size=2),),
        )
        id = create_championship(OPERATOR, club=club.id, name="Cup", programme=programme)
        register_duellist(OPERATOR, club=found_club(OPERATOR, name="Iron City"), name="Di")
        enter_duellists(OPERATOR, championship=id, names=["Ada", "Bo", "Cy", "Di [di]"])
        draw_round(OPERATOR, championship=id, number=1, seed=1)
        ada, bo, cy, di = (support.duellist(name).id for name in ("Ada", "Bo", "Cy", "Di"))
        heats = [Seats("Heat A", (di, cy)), Seats("Heat B", (ada, bo))]
        seat_round(OPERATOR, championship=id, number=1, heats=heats)
        return id

    @pytest.fixture
    def published(self, drawn):
        take_step(OPERATOR, championship=drawn, number=1, step="publish")
        return drawn

    def send(self, player, **changes):
        places = {"place_0": "2", "place_1": "1"}
        return player.post(self.FORM, as_shown(player, self.FORM) | places | changes)

    def test_a_seated_player_reports_from_the_rounds_page(self, published, cy, organizer):
        player, boss = browser(cy), browser(organizer)
        shown = player.get(self.ROUND).text
        assert shown.count("Report result") == 1
        assert self.FORM.replace("&", "&amp;") in shown
        assert "Report result" not in Client().get(self.ROUND).text
        assert player.get(self.FORM).context["form"].initial == {
            "round": "Heats",
            "duel": "Heat A",
            "date": DAY,
            "duellist_0": "Di",
            "duellist_1": "Cy",
        }
        page = self.send(player).url
        rival = browser(support.player("Di"))
        assert [page in one.get(self.ROUND).text for one in (player, boss, rival)] == [1, 1, 0]
        boss.post(f"{page}amend/", as_shown(boss, f"{page}amend/"))
        heat = player.get(self.ROUND).context["round"].heats[0]
        assert (heat.state, heat.duel.winner.name) == ("finished", "Cy")
        assert (Report.objects.get().amended, Duellist.objects.count()) == (False, 4)

    def test_it_must_match_the_heat_when_sent_and_when_confirmed(self, published, cy):
        player = browser(cy)
        assert "seated in Heat A" in self.send(player, duellist_0="Ada").text
        assert "no unplayed heat" in self.send(player, duel="Heat Z").text
        self.send(player)
        take_step(OPERATOR, championship=published, number=1, step="take-back")
        with pytest.raises(Refused, match="is a draft"):
            operations.confirm_report(OPERATOR, report=Report.objects.get().id)

    def test_a_second_report_of_a_heat_points_to_the_duel(self, published, cy, organizer):
        first, second = (self.send(browser(one)).url for one in (cy, support.player("Di")))
        (boss := browser(organizer)).post(first)
        assert "has been recorded since" in boss.get(second).text
        assert "already recorded" in boss.post(second).text

    def test_the_form_does_not_show_a_draft_draw(self, drawn, cy):
        player = browser(cy)
        assert "Report result" not in player.get(self.ROUND).text
        initial = player.get(self.FORM).context["form"].initial
        assert initial == {"round": "Heats", "date": DAY, "duellist_0": "Cy"}

    def test_its_page_keeps_the_venues_clock(self, published, cy):
        page = self.send(player := browser(cy)).url
        Report.objects.update(sent_at=datetime(2036, 2, 1, 20, tzinfo=UTC))
        assert "Sent on 2 Feb 2036" in player.get(page).text


@pytest.mark.postgresql
@pytest.mark.usefixtures("committing")
class TestOnPostgreSQL:
    def test_organizers_confirming_at_once_make_one_duel(self, submit):
        confirm = partial(operations.confirm_report, OPERATOR, report=submit())
        # Under different names, so that nothing but the report's lock can stop the others.
        headings = (Heading(f"Late {n}", played_on=DAY) for n in range(5))
        outcomes = support.together(*(partial(confirm, heading=one) for one in headings))
        assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Refused"] * 4 + ["str"]
        assert (Duel.objects.count(), Duellist.objects.count()) == (3, 4)

    def test_a_double_click_gets_one_answer(self, submit, organizer):
        id, caller = submit(), support.caller(organizer, "click")
        click = partial(operations.confirm_report, caller, report=id)
        assert (support.together(*[click] * 4), Duel.objects.count()) == ([id] * 4, 3)

    def test_a_report_is_confirmed_or_taken_back_but_never_both(self, submit, cy):
        for n in range(5):
            id = submit(f"Late {n}")
            outcomes = support.together(
                partial(operations.confirm_report, OPERATOR, report=id),
                partial(operations.withdraw_report, support.caller(cy), report=id),
            )
            assert outcomes.count(id) == 1
        assert Duel.objects.count() == 2 + Report.objects.filter(status="confirmed").count()

    def test_reports_sent_at_once_keep_to_the_limit(self, submit, monkeypatch):
        monkeypatch.setattr(limits, "WAITING_REPORTS", 2)
        support.together(*(partial(submit, f"Duel {n}") for n in range(5)))
        assert Report.objects.count() == 2


def test_a_date_far_from_the_other_duels_is_remarked_on(cy, organizer):
    assert signed_in(cy).post(API, BODY).json()["caution"] == ""
    far = signed_in(cy).post(API, BODY | {"name": "Far", "played_on": "2063-02-01"}).json()
    assert "more than a year after the championship's latest duel" in far["caution"]
    assert "Check the date" in browser(organizer).get(far["page"]).text
