import io
import threading
import zipfile
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from duellists.accounts.deletion import delete_account
from duellists.claims.operations import claim_duellist
from duellists.models.accounts import Account
from duellists.roster.operations import rename_duellist
from eventlog.backups.zips import back_up
from eventlog.operations import OPERATOR, Caller
from tests import support
from tests.tournaments.championships.programmes.conftest import HEATS
from tests.tournaments.mail.conftest import SITE, links
from tests.tournaments.needs.conftest import browser
from tests.website.test_api import V1, signed_in
from tournaments.careers.identity.operations import hide_name
from tournaments.championships.entries.operations import sign_up
from tournaments.mail import sending
from tournaments.mail.models import Confirmation, NextLook, SentNeed, Subscription


def later(smtp):
    """What a sweep sends once everyone is due again."""
    NextLook.objects.update(due_at=timezone.now())
    return swept(smtp)


def swept(smtp):
    smtp.taken.clear()
    sending.sweep(seconds=60)
    return list(smtp.taken)


def ask(account, address=None):
    typed = {"email": address or f"{account.username}@example.org", "wanted": "on"}
    return browser(account).post("/account/", typed, follow=True).text


def subscribe(smtp, account):
    ask(account)
    [message] = swept(smtp)
    assert Client().post(links(message)[0]).status_code == 200
    return account


def apply(cup, name):
    sign_up(Caller("visitor"), championship=cup.id, name=name)


@pytest.fixture
def cup(new_cup):
    cup = new_cup("AB", HEATS, phase="open")
    apply(cup, "Nell")
    return cup


def test_nothing_goes_to_an_address_until_its_owner_agrees(smtp, cup, organizer):
    browser(organizer).post("/account/", {"email": "olive@example.org"})
    assert (later(smtp), "Get these by e-mail" in browser(organizer).get("/").text) == ([], True)
    assert ("A link is on its way" in ask(organizer), smtp.taken) == (True, [])
    [message] = swept(smtp)
    assert (message["To"], "sign-up to approve" in message.get_content()) == (
        "olive@example.org",
        False,
    )
    link = links(message)[0]
    assert Client().get(link).status_code == 200
    assert later(smtp) == []
    Client().post(link)
    assert "1 sign-up to approve" in swept(smtp)[0].get_content()

    Account.objects.update(email="other@example.org")
    apply(cup, "Zed")
    assert (later(smtp), Client().post(link).status_code) == ([], 404)


def test_a_mistyped_address_is_not_written_to_and_a_link_lapses(smtp, organizer):
    ask(organizer, "olive@example.ogr")
    ask(organizer, "olive@example.org")
    [message] = swept(smtp)
    Confirmation.objects.update(sent_at=timezone.now() - timedelta(days=4))
    assert (message["To"], Client().post(links(message)[0]).status_code) == (
        "olive@example.org",
        404,
    )


def test_one_account_cannot_flood_a_strangers_address(smtp, organizer):
    sent = [(ask(organizer), len(swept(smtp))) for _ in range(6)]
    assert [count for _, count in sent] == [1, 1, 1, 1, 1, 0]
    assert "try tomorrow" in sent[-1][0]


def test_nor_can_many_accounts(smtp, db):
    sent = []
    for number in range(6):
        account = support.account(f"buy-pills-{number}")
        page = ask(account, "Stranger@example.org" if number % 2 else "stranger@example.org")
        sent += swept(smtp)
        account.delete()
    assert (len(sent), "has had 5 links" in page) == (5, True)
    assert not any("pills" in message.get_content() for message in sent)


def test_each_need_is_sent_once_and_several_go_together(smtp, cup, organizer):
    subscribe(smtp, organizer)
    claim_duellist(support.caller(support.account("pat")), duellist=support.duellist("A").id)
    [message] = swept(smtp)
    assert message["Subject"] == "Duelmaster: 2 things need you"
    pages = ["/championships/cup/entrants/#applications", "/clubs/tin-town/officials/#players", "/"]
    assert (links(message)[:-1], later(smtp)) == (pages, [])

    apply(cup, "Zed")
    assert swept(smtp) == []
    [message] = later(smtp)
    assert ("2 sign-ups" in message.get_content(), "pat" in message.get_content()) == (True, False)
    newest = cup.get("applications")["results"][-1]["id"]
    cup.post(f"applications/{newest}/decide", approve=False)
    assert later(smtp) == []


def test_the_link_in_a_message_stops_them_with_no_session(smtp, cup, organizer):
    subscribe(smtp, organizer)
    [message] = swept(smtp)
    stop, stranger = links(message)[-1], Client(enforce_csrf_checks=True)
    assert dict(message.raw_items())["List-Unsubscribe"].strip() == f"<{SITE}{stop}>"
    assert ("Stop it" in stranger.get(stop).text, Subscription.objects.get().wanted) == (True, True)
    assert stranger.post(stop[:-2] + "/").status_code == 404
    assert stranger.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    apply(cup, "Zed")
    assert later(smtp) == []
    ask(organizer)
    assert "2 sign-ups" in later(smtp)[0].get_content()


def test_the_api_has_the_choice(smtp, organizer, settings):
    api, path = signed_in(organizer), f"{V1}/me/email/"
    assert "needs an e-mail address" in api.put(path, {"wanted": True}).text
    Account.objects.update(email="olive@example.org")
    choice = {"available": True, "address": "olive@example.org", "confirmed": False}
    assert api.get(path).json() == choice | {"wanted": False}
    assert api.put(path, {"wanted": True}).json() == choice | {"wanted": True}
    assert len(swept(smtp)) == 1
    assert api.put(path, {"wanted": False}).json() == choice | {"wanted": False}
    settings.SENDS_EMAIL = False
    assert "sends no e-mail" in api.put(path, {"wanted": True}).text
    assert "by e-mail" not in browser(organizer).get("/").text


def test_a_dead_server_loses_nothing_and_is_not_tried_for_everyone(smtp, cup, organizer, caplog):
    ask(support.player("A"))
    smtp.stop()
    ask(organizer)
    assert (swept(smtp), swept(smtp), caplog.text.count("took nothing")) == ([], [], 1)
    smtp.start()
    for message in later(smtp):
        Client().post(links(message)[0])
    smtp.stop()
    assert swept(smtp) == []
    smtp.start()
    assert sorted(one["To"] for one in later(smtp)) == ["olive@example.org", "plays-a@example.org"]


def test_an_address_that_is_refused_holds_up_no_other(smtp, organizer):
    smtp.unknown.add("olive@example.org")
    ask(organizer)
    ask(support.account("pat"))
    assert [one["To"] for one in swept(smtp)] == ["pat@example.org"]
    smtp.unknown.clear()
    assert [one["To"] for one in later(smtp)] == ["olive@example.org"]


def test_names_stay_out_of_headers_and_a_hidden_one_out_of_all(smtp, new_cup):
    new_cup(["Ada", "Quist"], HEATS, venue="Quist's garage", setting={"starts": "2036-09-13T10:00"})
    subscribe(smtp, support.player("Ada"))
    odd = "Åda =?utf-8?q?x?= <b> Bcc: z@example.org"
    rename_duellist(OPERATOR, duellist=support.duellist("Ada").id, name=odd)
    hide_name(OPERATOR, duellist=support.duellist("Quist").id)
    [message] = swept(smtp)
    text = message.get_content()
    assert (f"{odd} needs a car" in text, "'s garage" in text, "Quist" in text) == (
        True,
        True,
        False,
    )
    assert (message.get_content_type(), "Bcc" in repr(message.items())) == ("text/plain", False)


def test_an_unapproved_club_is_kept_from_its_players(smtp, cup, club):
    subscribe(smtp, support.player("A"))
    type(club).objects.update(approved=False)
    assert swept(smtp) == []
    type(club).objects.update(approved=True)
    assert len(later(smtp)) == 1


def test_a_backup_holds_what_was_sent_and_a_deletion_leaves_nothing(smtp, cup):
    player = subscribe(smtp, support.player("A"))
    swept(smtp)
    back_up(file := io.BytesIO())
    tables = zipfile.ZipFile(file).read("tables.jsonl").decode()
    models = (Subscription, Confirmation, SentNeed, NextLook)
    assert [one._meta.label_lower in tables for one in models] == [True, True, True, False]
    NextLook.objects.all().delete()
    cup.seat(1)
    assert (swept(smtp), [one["Subject"] for one in swept(smtp)]) == (
        [],
        ["Duelmaster: 1 thing needs you"],
    )
    delete_account(support.caller(player))
    assert [one.objects.count() for one in models] == [0, 0, 0, 0]


def test_a_second_worker_leaves_what_the_first_is_sending(committing, smtp, cup, organizer):
    subscribe(smtp, organizer)
    sending_now, other_is_done = threading.Event(), threading.Event()
    smtp.taken.clear()
    smtp.meanwhile = lambda: (sending_now.set(), other_is_done.wait(5))

    def second():
        assert sending_now.wait(30)
        sending.sweep()
        other_is_done.set()

    assert (support.together(sending.sweep, second), len(smtp.taken)) == ([None, None], 1)
