import pytest

from duellists.clubs.operations import found_club
from duellists.models import Club
from eventlog import summaries
from eventlog.models import StoredEvent
from eventlog.operations import OPERATOR
from tests import support
from tests.support import SEASON_TABLE, table
from tournaments.models import Ruling

DESK = "/admin/tournaments"


@pytest.fixture
def referee(client, club):
    client.force_login(referee := support.official(club, "referee"))
    return referee


def disqualify(client, scope, name="Bo", reason="Over budget"):
    path = f"{DESK}/{scope._meta.model_name}/{scope.id}/disqualify/"
    return client.post(path, {"duellist": support.duellist(name).id, "reason": reason}, follow=True)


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

    client.post(f"{DESK}/ruling/1/overturn/", {"reason": "Misread"})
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
    client.post(f"{DESK}/ruling/1/overturn/", {"reason": "Misread"})
    assert table(season) == SEASON_TABLE


def test_a_ruling_needs_a_reason_within_the_limit(client, season, referee):
    for reason in (" ", "x" * 4001):
        assert list(disqualify(client, season, reason=reason).context["form"].errors) == ["reason"]
    assert not Ruling.objects.exists()


def test_a_referee_sees_and_rules_in_their_own_clubs_only(client, season):
    elsewhere = Club.objects.get(id=found_club(OPERATOR, name="Iron City"))
    client.force_login(support.official(elsewhere, "referee"))
    assert "Spring" not in client.get(f"{DESK}/championship/").text
    assert disqualify(client, season).status_code == 404
    for path in ("/admin/eventlog/storedevent/", "/admin/duellists/account/"):
        assert client.get(path).status_code == 403


def test_a_scorer_cannot_enter_the_desk_and_a_visitor_is_asked_to_sign_in(client, club):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/account/sign-in/"
    client.force_login(support.official(club, "scorer"))
    assert client.get("/admin/", follow=True).status_code == 403


def test_the_log_can_be_searched_and_nothing_can_be_saved(client, season):
    client.force_login(support.account("boss", is_superuser=True))
    disqualify(client, season)
    summaries.catch_up()
    found = client.get("/admin/eventlog/storedevent/?q=budget").context["cl"].result_list
    assert [event.type for event in found] == ["ruling.disqualified"]
    for row in (StoredEvent.objects.first(), season, support.duel("Opener"), Ruling.objects.get()):
        base = f"/admin/{row._meta.app_label}/{row._meta.model_name}"
        assert client.get(f"{base}/?q=a").status_code == 200
        assert client.get(f"{base}/{row.pk}/change/").status_code == 200
        for path in (f"{base}/add/", f"{base}/{row.pk}/change/", f"{base}/{row.pk}/delete/"):
            assert client.post(path, {"post": "yes"}).status_code == 403
