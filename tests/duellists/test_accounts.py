import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.utils import timezone

from duellists.accounts import links
from duellists.models import Account
from tests import support

NEW = "a-new-set-of-tires"


def details(username):
    return {"username": username, "password1": NEW, "password2": NEW}


def sign_in(client, username, password):
    return client.post("/account/sign-in/", {"username": username, "password": password})


def choose_password(client, link):
    form = client.get(link, follow=True).request["PATH_INFO"]
    return client.post(form, {"new_password1": NEW, "new_password2": NEW})


def test_the_first_administrators_link_works_once(client, db):
    link = links.setup_path()
    assert client.post(link[:-2] + "/", details("forger")).status_code == 404
    assert client.post(link, details("boss")).url == "/clubs/new/"
    assert client.post(link, details("second")).status_code == 404
    assert list(Account.objects.values_list("username", "is_superuser")) == [("boss", True)]


def test_signing_up_gives_no_rights_and_names_differ_by_more_than_case(client, db):
    client.post("/account/sign-up/", details("Zoë") | {"is_superuser": "on"})
    assert not Account.objects.get().is_staff
    assert "taken" in client.post("/account/sign-up/", details("ZOË")).text
    assert sign_in(client, "zoë", NEW).url == "/account/"


def test_sign_up_can_be_closed(client, db, settings):
    settings.OPEN_SIGN_UP = False
    assert client.post("/account/sign-up/", details("zed")).status_code == 403


def test_five_wrong_passwords_lock_that_account_out_for_a_while(client, organizer):
    for username in ("olive", "Olive", "OLIVE", "olivE", "oLive"):
        sign_in(client, username, "wrong")
    locked = sign_in(client, "olive", support.PASSWORD)
    assert (locked.status_code, "Locked out" in locked.text) == (429, True)
    assert (
        sign_in(client, support.account("neighbour").username, support.PASSWORD).status_code == 302
    )
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(client, "olive", support.PASSWORD).status_code == 302


def test_a_password_is_reset_by_e_mail_once(client, db, settings, mailoutbox):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://duels.example.org"
    support.account("ada", email="ada@example.org")
    client.post("/account/reset/", {"email": "ADA@example.org"})
    link = re.search(r"https://duels\.example\.org(\S+)", mailoutbox[0].body)[1]
    assert "A new password for ada" in client.get(link, follow=True).text
    assert choose_password(client, link).status_code == 302
    assert Account.objects.get().check_password(NEW)
    assert "no longer good" in client.get(link, follow=True).text


@pytest.mark.parametrize("by", ["command", "admin site"])
def test_with_no_e_mail_an_administrator_makes_the_link(client, organizer, by):
    assert "sends no e-mail" in client.get("/account/reset/").text
    if by == "command":
        printed = support.command("reset_link", "OLIVE")
    else:
        client.force_login(support.account("boss", is_superuser=True))
        chosen = {"action": "make_reset_links", "_selected_action": organizer.pk}
        printed = client.post("/admin/duellists/account/", chosen, follow=True).text
        client.logout()
    choose_password(client, re.search(r"/account/reset/[\w/-]+", printed)[0])
    assert Account.objects.get(username="olive").check_password(NEW)


def test_tokens_are_made_and_revoked_on_the_account_page(client, organizer):
    client.force_login(organizer)
    token = client.post("/account/tokens/new/", {"name": "Laptop"}).context["token"]
    page = client.get("/account/").text
    assert ("Laptop" in page, token.secret in page) == (True, False)
    client.post(f"/account/tokens/{token.id}/revoke/")
    assert not organizer.tokens.exists()
