"""Behind a proxy, with and without settings."""

import pytest
from axes.models import AccessAttempt
from django.test import Client

from tests import support
from website.accounts import throttles

SIGN_IN = "/account/sign-in/"
SIGNED_IN, LOCKED = 302, 429


@pytest.fixture(autouse=True)
def _ada(db):
    support.account("ada")


def browser(forwarded=None, peer="127.0.0.1"):
    headers = {} if forwarded is None else {"X-Forwarded-For": forwarded}
    return Client(REMOTE_ADDR=peer, headers=headers)


def sign_in(client, password=support.PASSWORD):
    return client.post(SIGN_IN, {"username": "ada", "password": password}).status_code


@pytest.mark.parametrize(
    ("stranger", "owner", "peer", "bind"),
    [
        ("192.0.2.1", "192.0.2.2", "127.0.0.1", ""),
        ("192.0.2.1", "192.0.2.2", "::ffff:127.0.0.1", ""),
        ("192.0.2.1", "192.0.2.2", "172.18.0.1", "127.0.0.1"),
        (None, None, "127.0.0.1", ""),
        ("unknown", "unknown", "::1", ""),
    ],
)
def test_behind_a_local_proxy_a_stranger_locks_out_nobody_else(
    settings, stranger, owner, peer, bind
):
    settings.DOCKER_BIND = bind
    guesser = browser(stranger, peer)
    for _ in range(60):
        sign_in(guesser, "wrong")
    assert (sign_in(guesser), sign_in(browser(owner, peer))) == (LOCKED, SIGNED_IN)


@pytest.mark.parametrize(
    ("proxies", "peer", "bind"),
    [(None, "192.168.1.7", ""), (None, "192.168.1.7", "0.0.0.0"), (0, "127.0.0.1", "")],
)
def test_a_direct_client_cannot_claim_an_address_or_https(settings, proxies, peer, bind):
    settings.PROXIES, settings.DOCKER_BIND = proxies, bind
    for number in range(5):
        sign_in(browser(f"192.0.2.{number}", peer), "wrong")
    assert sign_in(browser("192.0.2.99", peer)) == LOCKED
    page = browser(peer=peer).get(SIGN_IN, headers={"X-Forwarded-Proto": "https"})
    assert not page.wsgi_request.is_secure()


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (None, "192.0.2.1:51234", "192.0.2.1"),
        (1, "192.0.2.1:51234", "192.0.2.1"),
        (1, "[2001:db8::1]:443", "2001:db8::1"),
        (1, "2001:DB8::1", "2001:db8::1"),
        (1, "fe80::1%eth0", "fe80::1"),
        (None, "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        (2, "198.51.100.9, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
    ],
)
def test_the_address_is_the_one_that_the_first_proxy_saw(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    assert sign_in(browser(forwarded), "wrong") == 200
    assert AccessAttempt.objects.get().ip_address == address


@pytest.mark.parametrize("forwarded", ["", ",", "unknown", "[]", "192.0.2.999:1", "x" * 300])
def test_a_header_with_no_address_breaks_nothing(settings, forwarded):
    settings.PROXIES = 1
    assert (sign_in(browser(forwarded), "wrong"), sign_in(browser(forwarded))) == (200, SIGNED_IN)


@pytest.mark.parametrize(("proxies", "outcome"), [(None, LOCKED), (1, SIGNED_IN)])
def test_guesses_run_out_where_addresses_may_be_made_up(settings, proxies, outcome):
    settings.PROXIES = proxies
    for number in range(50):
        sign_in(browser(f"192.0.2.{number}"), "wrong")
    assert sign_in(browser("192.0.2.99")) == outcome


def test_so_do_other_forms(monkeypatch):
    monkeypatch.setattr(throttles.NewAccounts, "rate", "1/hour")
    tries = [browser(f"192.0.2.{n}").post("/account/sign-up/").status_code for n in range(11)]
    assert tries == [200] * 10 + [429]


def send_form(origin, **headers):
    client = Client(enforce_csrf_checks=True, headers=headers)
    token = client.get(SIGN_IN).cookies["csrftoken"].value
    typed = {"username": "ada", "password": support.PASSWORD, "csrfmiddlewaretoken": token}
    return client.post(SIGN_IN, typed, headers={"Origin": origin})


def test_a_local_proxy_that_does_https_needs_no_count(settings):
    settings.ALLOWED_HOSTS = ["*"]
    headers = {"Host": "duels.example.org", "X-Forwarded-Proto": "https"}
    assert send_form("https://duels.example.org", **headers).status_code == SIGNED_IN


def test_a_missing_public_address_is_named(client):
    form = send_form("https://duels.example.org", Host="127.0.0.1:8000")
    page = client.get("/", headers={"Host": "duels.example.org"})
    assert (form.status_code, page.status_code) == (403, 400)
    for response in (form, page):
        assert "set DUELMASTER_URL to its public address" in response.text
        assert "expired" not in response.text


def test_a_form_over_plain_http_is_pointed_to_the_https_address(settings):
    settings.SITE_URL, settings.CSRF_COOKIE_SECURE = "https://duels.example.org", True
    client = Client(enforce_csrf_checks=True)
    plain = client.post(SIGN_IN, headers={"Origin": "http://testserver"})
    assert "Open it at https://duels.example.org/" in plain.text
    assert "That form has expired" in client.post(SIGN_IN).text
