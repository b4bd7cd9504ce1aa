from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client

from duellists.clubs.operations import grant_role
from duellists.models.accounts import Account, Token
from duellists.models.claims import Claim
from eventlog.operations import OPERATOR
from rules_engine.people.clubs import Role
from tests import support
from tests.tournaments.careers.identity.conftest import ok
from tests.tournaments.championships.programmes.conftest import refusal, sheet
from tests.tournaments.rulings.conftest import ruling
from tests.website.test_api import V1, signed_in
from tournaments.championships.reports.models import Report

RIGHT = {"password": support.PASSWORD}


def test_an_account_goes_and_its_results_and_rulings_stand(client, api, season, organizer):
    player, visitor = support.player("Ada"), Client()
    grant_role(OPERATOR, club=season.club_id, username=player.username, role=Role.REFEREE)
    own = signed_in(player)
    ok(ruling(own, "warned", duel="spring-1-opener", duellist="bo"))
    ok(own.post(f"{V1}/protests/", {"duel": "spring-1-opener", "duellist": "ada", "grounds": "No"}))
    report = {"championship": "spring", "played_on": "2036-05-01", "sheet": sheet(["Ada", "Bo"])}
    declined, _ = (ok(own.post(f"{V1}/reports/", report | {"name": n}))["id"] for n in "XY")
    ok(api.post(f"{V1}/reports/{declined}/decline/", {"reason": "No"}))
    Client().post("/account/sign-in/", {"username": "Plays-Ada", "password": "wrong"})
    Client().force_login(player)
    client.force_login(player)
    support.table(season)
    assert "plays-ada" in visitor.get("/rulings/1/").text
    assert "not your password" in client.post("/account/delete/", {"password": "wrong"}).text

    assert "account is deleted" in client.post("/account/delete/", RIGHT, follow=True).text
    assert not Account.objects.filter(pk=player.pk)
    assert [*Claim.objects.all(), *AccessAttempt.objects.all()] == []
    assert not any(session.get_decoded() for session in Session.objects.all())
    assert {row.account for row in season.club.roles.all()} == {organizer.pk}
    assert Token.objects.get().account == organizer
    assert Report.objects.get().id == declined
    assert support.table(season) == support.SEASON_TABLE
    assert "plays-ada" not in visitor.get("/rulings/1/").text
    client.force_login(organizer)
    for path in ("/reports/", f"/reports/{declined}/", "/protests/", "/admin/", "/duellists/ada/"):
        assert client.get(path).status_code == 200
    support.command("verify")


def test_the_last_organizer_and_the_last_administrator_must_stay(api, club):
    path, boss = f"{V1}/me/delete/", signed_in(support.account("boss", is_superuser=True))
    assert "last organizer of Tin Town" in refusal(api.post(path, RIGHT))
    assert "last administrator" in refusal(boss.post(path, RIGHT))
    support.official(club, "organizer")
    assert "not your password" in refusal(api.post(path, {"password": "wrong"}))
    assert api.post(path, RIGHT).status_code == 204
    assert api.get(f"{V1}/me/").status_code == 401
