"""HTTPS behind a proxy, plain HTTP on a LAN, and the throttles on accounts."""

import io
import runpy

import pytest
from django.core.management import call_command
from django.test import Client

from duellists.models.accounts import Account
from rules_engine.core import limits
from tests import support
from website.accounts import throttles


@pytest.fixture
def deploy(monkeypatch, settings, db):
    """Reads the real settings again, in this environment."""

    def apply(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(f"DUELMASTER_{name}", value)
        for name, value in runpy.run_module("config.settings").items():
            if name.startswith(
                ("SECURE_", "SESSION_", "CSRF_", "ALLOWED_HOSTS", "SITE_URL", "PROXIES")
            ):
                setattr(settings, name, value)

    return apply


def sign_in(origin, **headers):
    headers |= {"Host": origin.partition("//")[2], "Origin": origin}
    client = Client(enforce_csrf_checks=True, headers=headers)
    token = client.get("/account/sign-in/").cookies["csrftoken"].value
    typed = {"username": support.account("ada").username, "password": support.PASSWORD}
    response = client.post("/account/sign-in/", typed | {"csrfmiddlewaretoken": token})
    assert response.url == "/account/"
    return response


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
def test_behind_https_the_deployment_checks_pass_and_plain_http_is_sent_on(deploy, client):
    deploy(URL="https://duels.example.org", PROXIES="1")
    out = io.StringIO()
    call_command("check", deploy=True, tags=["security"], fail_level="WARNING", stdout=out)
    assert "no issues (0 silenced)" in out.getvalue()
    plain = client.get("/clubs/?q=a", headers={"Host": "localhost"})
    assert (plain.status_code, plain.url) == (301, "https://duels.example.org/clubs/?q=a")
    assert client.get("/healthz", headers={"Host": "127.0.0.1:8000"}).status_code == 200
    stranger = {"Host": "other.example.org", "X-Forwarded-Proto": "https"}
    assert client.get("/", headers=stranger).status_code == 400
    response = sign_in("https://duels.example.org", **{"X-Forwarded-Proto": "https"})
    assert response["Strict-Transport-Security"].startswith("max-age=15552000")
    assert all(response.cookies["sessionid"][flag] for flag in ("secure", "httponly", "samesite"))


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
def test_plain_http_works_on_a_lan(deploy):
    deploy(HOSTS="*")
    response = sign_in("http://table.example.org:8000")
    assert "Strict-Transport-Security" not in response
    assert not response.cookies["sessionid"]["secure"]


def test_one_address_makes_only_so_many_accounts(client, db, monkeypatch):
    monkeypatch.setattr(throttles.NewAccounts, "rate", "2/hour")

    def sign_up(number, address="192.0.2.1"):
        typed = dict.fromkeys(("password1", "password2"), support.PASSWORD)
        claimed = {"X-Forwarded-For": f"127.0.1.{number}"}
        typed["username"] = f"new{number}"
        return (
            Client(REMOTE_ADDR=address)
            .post("/account/sign-up/", typed, headers=claimed)
            .status_code
        )

    assert [sign_up(number) for number in range(3)] == [302, 302, 429]
    assert (Account.objects.count(), client.get("/account/sign-up/").status_code) == (2, 200)
    assert sign_up(3, "192.0.2.2") == 302


def test_resets_cannot_flood_a_mailbox(client, db, settings, mailoutbox):
    settings.SENDS_EMAIL = True
    support.account("ada", email="ada@example.org")
    for _ in range(limits.RESETS_AN_HOUR + 1):
        last = client.post("/account/reset/", {"email": "ada@example.org"})
    assert (last.status_code, len(mailoutbox)) == (429, limits.RESETS_AN_HOUR)
    assert 3_500 < int(last["Retry-After"]) <= 3_601


def test_one_password_cannot_be_tried_on_every_account(client, db, monkeypatch):
    monkeypatch.setattr(throttles.SignIns, "rate", "2/hour")
    tries = (client.post("/account/sign-in/", {"username": n, "password": "x"}) for n in "abc")
    assert [response.status_code for response in tries] == [200, 200, 429]


def test_a_device_left_signed_in_gives_few_guesses(client, organizer):
    client.force_login(organizer)
    for _ in range(limits.GUESSES_AN_HOUR):
        assert client.post("/account/password/", {"old_password": "x"}).status_code == 200
    right = {"password": support.PASSWORD}
    assert client.post("/account/delete/", right).status_code == 429
    assert client.post("/api/v1/me/delete/", right, "application/json").status_code == 429
    assert client.post("/admin/password_change/").url == "/account/password/"
