from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from duellists.clubs import operations as clubs
from duellists.models.clubs import Club, Invitation
from duellists.roster import operations as roster
from eventlog.errors import Forbidden
from eventlog.operations import OPERATOR, Caller
from rules_engine.core.errors import Refused
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from rules_engine.people.clubs import Role
from tests import support
from tournaments.championships import operations as championships
from tournaments.duels import operations as duels
from tournaments.imports import jobs
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.results import read_results
from tournaments.rulings import operations as rulings


def writes(season):
    """Every operation on a club, under the least role that may use it."""
    club, duel, ada = (
        {"club": season.club_id},
        {"duel": support.duel("Opener").id},
        support.duellist("Ada"),
    )
    within, why = {"championship": season.id}, {"duellist": ada.id, "reason": "Why"}
    sheet = {"heading": Heading("New"), "lines": [SheetLine("Ada")]}
    csv = b"duel,duellist\nNew,Ada"
    return {
        "scorer": [
            (duels.record_duel, club | within | sheet),
            (roster.register_duellist, club | {"name": "Di"}),
        ],
        "referee": [
            (rulings.disqualify_from_duel, duel | why),
            (rulings.disqualify_from_championship, within | why),
            (rulings.overturn, {"ruling": 1, "reason": "Why"}),
        ],
        "organizer": [
            (duels.correct_duel, duel | sheet),
            (duels.remove_duel, {"slug": "spring-1-opener"}),
            (roster.rename_duellist, {"duellist": ada.id, "name": "Ida"}),
            (clubs.describe_club, club | {"town": "Gary"}),
            (clubs.grant_role, club | {"username": "olive", "role": Role.SCORER}),
            (clubs.revoke_role, club | {"account": "x", "role": Role.SCORER}),
            (clubs.invite, club | {"role": Role.SCORER}),
            (clubs.withdraw_invitation, club | {"invitation": "x"}),
            (championships.create_championship, club | {"name": "Cup"}),
            (championships.edit_championship, within | {"name": "Cup"}),
            (jobs.upload_sheet, club | {"championship": "Cup", "data": csv}),
            (
                import_results,
                {"target": DestinationNames(season.club_id, "Cup"), "sheet": read_results(csv)},
            ),
        ],
    }


def is_allowed(caller, operation, arguments):
    with transaction.atomic():
        try:
            operation(caller, **arguments)
        except Forbidden:
            return False
        transaction.set_rollback(True)
    return True


@pytest.mark.parametrize(
    ("who", "rank"),
    [
        ("anonymous", 0),
        ("player", 0),
        ("rival", 0),
        ("scorer", 1),
        ("referee", 2),
        ("organizer", 3),
    ],
)
def test_each_operation_checks_the_role_in_that_club(season, club, who, rank):
    bo = support.duellist("Bo")
    rulings.disqualify_from_championship(
        OPERATOR, championship=season.id, duellist=bo.id, reason="X"
    )
    if rank:
        caller = support.caller(support.official(club, who))
    else:
        caller = Caller("") if who == "anonymous" else support.caller(support.account(who))
    if who == "rival":
        clubs.found_club(caller, name="Iron City")
    for needed, operations in enumerate(writes(season).values(), 1):
        outcomes = {op.__name__: is_allowed(caller, op, arguments) for op, arguments in operations}
        assert outcomes == dict.fromkeys(outcomes, rank >= needed)


def test_a_role_in_one_club_cannot_record_into_anothers_championship(season):
    rival = support.caller(support.account("rival"))
    own = support.found_club(rival, name="Iron City")
    with pytest.raises(Refused, match="another club's"):
        duels.record_duel(
            rival, club=own, championship=season.id, heading=Heading("X"), lines=[SheetLine("Ada")]
        )


def test_the_last_organizer_cannot_step_down(client, club, organizer):
    client.force_login(organizer)
    path = f"/clubs/tin-town/officials/{organizer.pk}/organizer/revoke/"
    assert "needs an organizer" in client.post(path, follow=True).text
    support.official(club, "organizer")
    assert client.post(path, {"meant": "role organizer"}).url == "/clubs/tin-town/"
    assert not club.roles.filter(account=organizer.pk).exists()


@pytest.fixture
def link(client, club, organizer):
    client.force_login(organizer)
    page = client.post("/clubs/tin-town/officials/", {"role": "referee"}, follow=True)
    client.logout()
    return page.context["invitations"][0][1]


def test_an_invitation_lets_one_newcomer_in_even_with_sign_up_closed(client, link, settings):
    settings.OPEN_SIGN_UP = False
    client.post(
        link, {"username": "ref", "password1": support.PASSWORD, "password2": support.PASSWORD}
    )
    assert client.post(link).url == "/clubs/tin-town/"
    assert client.get("/admin/").status_code == 200
    client.logout()
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("cause", ["expired", "withdrawn", "sender removed"])
def test_an_invitation_lapses(client, link, club, organizer, cause):
    if cause == "expired":
        Invitation.objects.update(created_at=timezone.now() - timedelta(days=15))
    elif cause == "withdrawn":
        clubs.withdraw_invitation(OPERATOR, club=club.id, invitation=Invitation.objects.get().id)
    else:
        support.official(club, "organizer")
        clubs.revoke_role(OPERATOR, club=club.id, account=organizer.pk, role=Role.ORGANIZER)
    client.force_login(support.account("late"))
    assert client.post(link).status_code == 404
    assert not Club.objects.get().roles.filter(role="referee").exists()
