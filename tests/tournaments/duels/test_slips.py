"""A page asks about a likely slip before saving. The API and an import save it, and say so."""

from datetime import date

import pytest
from bs4 import BeautifulSoup

from duellists.clubs.operations import describe_club, grant_role
from duellists.models.clubs import ClubRole
from eventlog.operations import OPERATOR
from rules_engine.people.clubs import Role
from tests import support
from tests.security.forms import own_form
from tests.tournaments.careers.identity.conftest import ok
from tests.website.test_api import V1, signed_in
from tournaments.careers.profiles.profile import Profile
from tournaments.championships.reports.models import Report

SEASON = "date,duel,duellist,place\n2036-03-01,Opener,Ada,1\n2036-03-01,Opener,Bo,2\n"
NEW = "/championships/spring/duels/new/"
BEYOND = "Ada has place 11, but the sheet has only 3 entrants. Nobody is first"
FAR = "8 March 2063 is far from the rest of this championship, which is played on 1 March 2036."


@pytest.fixture
def olive(client, club, organizer):
    others = ("Tex Halloran,3", "Di,4", "Ed,5")
    support.load(SEASON + "".join(f"2036-03-01,Opener,{line}\n" for line in others))
    client.force_login(organizer)
    return client


def typed(places, day="2036-03-08", names=("Ada", "Bo", "Cy")):
    form = {"duel": "Second", "date": day, "kind": "arena"}
    # The first line is left empty, as a line of the form need not be that line of the sheet.
    for row, (name, place) in enumerate(zip(names, places, strict=True), 1):
        form |= {f"duellist_{row}": name, f"place_{row}": place}
    return form


def press(client, page, label):
    """Sends a page's form again as a browser would, by the button with this label."""
    soup = BeautifulSoup(page.text, "html.parser")
    [button] = [one for one in soup.select("main button") if one.text.strip() == label]
    data = {name: [value] for name, value in own_form(page).items()}
    data["meant"] = [one["value"] for one in soup.select("input[name=meant]")]
    if button.get("name"):
        data.setdefault(button["name"], []).append(button["value"])
    return client.post(page.wsgi_request.path, data)


def test_a_slip_is_mended_on_the_spot_and_nothing_typed_is_lost(olive):
    position = support.position()
    page = olive.post(NEW, typed((11, 2, 3), "2063-03-08") | {"kills_2": "4"})
    assert (BEYOND in page.text, FAR in page.text, support.position()) == (True, True, position)
    page = press(olive, page, "Give Ada place 1")
    assert (BEYOND in page.text, FAR in page.text, support.position()) == (False, True, position)
    assert press(olive, page, "Make it 8 March 2036").status_code == 302
    duel = support.duel("Second")
    assert (duel.winner.name, duel.played_on) == ("Ada", date(2036, 3, 8))
    assert support.duellist("Bo").results.get(duel=duel.id).kills == 4


def test_an_answer_outlasts_the_next_question_but_covers_no_other_slip(olive):
    page = olive.post(NEW, typed((11, 2, 3), names=("Ada", "Cy", "Tex Haloran")))
    key = BeautifulSoup(page.text, "html.parser").select_one("button[name=meant]")["value"]
    assert "has place 12" in olive.post(NEW, typed((12, 2, 3)) | {"meant": key}).text
    page = press(olive, page, "It is right as it is")
    assert press(olive, page, "Yes, Tex Halloran").status_code == 302
    assert support.duel("Second").winner is None


def test_a_correction_is_asked_only_about_what_it_changes(olive, organizer):
    sheet = [{"name": "Ada", "place": 5}, {"name": "Bo", "place": 9}]
    body = {"championship": "spring", "name": "Away", "played_on": "2063-03-08", "sheet": sheet}
    path = f"/duels/{ok(signed_in(organizer).post(f'{V1}/duels/', body))['slug']}/correct/"
    assert olive.post(path, own_form(olive.get(path)) | {"arena": "Pit"}).status_code == 302
    page = olive.post(path, own_form(olive.get(path)) | {"place_0": "1", "date": "2063-03-09"})
    assert "Bo has place 9" in page.text
    assert "9 March 2063 is far" in page.text


def test_a_player_is_asked_and_so_is_the_organizer_who_confirms(olive, organizer):
    olive.force_login(support.player("Ada"))
    page = olive.post("/championships/spring/report/", typed((11, 2, 3)))
    assert (BEYOND in page.text, Report.objects.count()) == (True, 0)
    path = press(olive, page, "It is right as it is").url
    olive.force_login(organizer)
    page = olive.post(path)
    assert BEYOND in page.text
    assert "Give Ada place 1" not in page.text
    page = olive.post(f"{path}amend/", own_form(olive.get(f"{path}amend/")))
    press(olive, page, "Give Ada place 1")
    assert support.duel("Second").winner.name == "Ada"


def test_the_api_saves_as_it_did_and_reports_its_slips(olive, organizer):
    sheet = [{"duellist": slug, "place": place} for slug, place in (("ada", 3), ("bo", 2))]
    body = {"championship": "spring", "name": "X", "played_on": "2063-03-08", "sheet": sheet}
    api = signed_in(organizer)
    places, day = ok(api.post(f"{V1}/duels/", body))["slips"]
    assert (places["field"], places["row"], places["detail"][:15]) == (
        "place",
        1,
        "Ada has place 3",
    )
    assert day == {"detail": FAR, "field": "played_on", "row": None}
    sheet[0]["place"] = 1
    assert ok(api.put(f"{V1}/duels/spring-x/", body))["slips"] == []


def test_an_import_notes_them(olive):
    rows = (f"2063-03-08,Second,{line}\n" for line in ("Ada,11", "Bo,2", "Cy,3"))
    notes = support.run_import("date,duel,duellist,place\n" + "".join(rows)).preview.notes
    assert notes[-2:] == [f"In “Second”: {BEYOND}, so nobody would win.", f"In “Second”: {FAR}"]


def test_a_mistyped_ledger_invents_no_skill(olive, club, organizer):
    describe_club(OPERATOR, club=club.id, campaign=True)
    line = {"account": "Csh", "amount": "500", "reason": "Salvage", "day": "2036-03-02"}
    before = Profile(support.duellist("Ada")).ledgers.balances
    page = olive.post("/duellists/ada/ledgers/add/", line)
    assert "it would be a new skill" in page.text
    assert press(olive, page, "I meant Cash").status_code == 302
    after = Profile(support.duellist("Ada")).ledgers.balances
    assert after == before | {"cash": before["cash"] + 500}
    [slip] = ok(signed_in(organizer).post(f"{V1}/careers/ada/lines/", line))["slips"]
    assert slip["field"] == "account"


def test_revoking_a_role_is_asked_first(olive, club, organizer):
    path = f"/clubs/tin-town/officials/{organizer.pk}/organizer/revoke/"
    assert "A club needs an organizer" in olive.post(path, follow=True).text
    other = support.account("pat")
    for role in (Role.ORGANIZER, Role.SCORER):
        grant_role(OPERATOR, club=club.id, username="pat", role=role)
    theirs = f"/clubs/tin-town/officials/{other.pk}/scorer/revoke/"
    assert "pat would no longer have" in olive.post(theirs).text
    assert ClubRole.objects.count() == 3
    assert "pat no longer has" in olive.post(theirs, {"meant": "role scorer"}, follow=True).text
    page = olive.post(path)
    assert "Only another organizer, or an administrator, could appoint you again." in page.text
    assert ClubRole.objects.count() == 2
    press(olive, page, "Give it up")
    assert list(ClubRole.objects.values_list("account", flat=True)) == [other.pk]
