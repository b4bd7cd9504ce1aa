import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db import transaction
from django.utils import timezone

from duellists.accounts import links
from duellists.models.accounts import Account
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


def token_works(client, token):
    answer = client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token.secret}"})
    return answer.status_code == 200


@pytest.mark.parametrize("way", ["change", "reset"])
def test_a_new_password_ends_the_accounts_tokens(client, db, way):
    ada, bo = (Account.objects.create_user(name, "old-tires-1") for name in ("ada", "bo"))
    hers, his = (account.tokens.create(name="Script") for account in (ada, bo))
    sign_in(client, "ada", "old-tires-1")
    assert token_works(client, hers)
    if way == "change":
        passwords = {"old_password": "old-tires-1", "new_password1": NEW, "new_password2": NEW}
        client.post("/account/password/", passwords)
    else:
        choose_password(client, links.reset_path(Account.objects.get(pk=ada.pk)))
    assert (token_works(client, hers), token_works(client, his)) == (False, True)


def made_on_a_copy(make):
    """A copy has the same key and accounts, but the live site has none of what it writes."""
    with transaction.atomic():
        link = make()
        transaction.set_rollback(True)
    return link


def test_a_link_made_on_a_copy_does_not_open_the_live_site(client, db):
    ada = Account.objects.create_user("ada", "old-tires-1")
    choose_password(client, made_on_a_copy(lambda: links.reset_path(ada)))
    ada.refresh_from_db()
    assert ada.check_password("old-tires-1")
    assert client.post(made_on_a_copy(links.setup_path), details("forger")).status_code == 404
