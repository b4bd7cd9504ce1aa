import pytest
from django.test import Client

from tests.tournaments.championships.programmes.conftest import new_cup  # noqa: F401
from tests.website.test_api import V1, signed_in


def needs(account, kind=None):
    answer = signed_in(account).get(f"{V1}/me/needs/")
    assert answer.status_code == 200, answer.text
    return [one for one in answer.json()["results"] if kind in (None, one["kind"])]


def titles(account, kind=None):
    return [one["title"] for one in needs(account, kind)]


def browser(account):
    (client := Client()).force_login(account)
    return client


@pytest.fixture
def api(organizer):
    return signed_in(organizer)
