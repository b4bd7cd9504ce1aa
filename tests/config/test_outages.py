import sqlite3

import pytest
from django.db import OperationalError

from tests import support
from tests.website.test_api import signed_in


def failing(code):
    def append(*args, **kwargs):
        cause = sqlite3.OperationalError()
        cause.sqlite_errorcode = code
        raise OperationalError from cause

    return append


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (sqlite3.SQLITE_IOERR_WRITE, 503, "may be full"),
        (sqlite3.SQLITE_BUSY, 503, "not answering"),
        (sqlite3.SQLITE_ERROR, 500, "rror"),
    ],
)
def test_an_outage_is_a_503_and_the_same_form_then_saves(
    client, organizer, monkeypatch, code, status, words
):
    api, form = signed_in(organizer), {"name": "Tin Town", "command": "one"}
    client.force_login(organizer)
    api.raise_request_exception = client.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("eventlog.store.append", failing(code))
        answer = api.post("/api/v1/clubs/", {"name": "Tin Town"})
        page = client.post("/clubs/new/", form)
    assert (answer.status_code, page.status_code, support.position()) == (status, status, 0)
    assert words in answer.json()["errors"][0]["detail"]
    assert ("send what you typed again" in page.text, "Retry-After" in answer) == (
        status == 503,
    ) * 2
    assert "Sign in" not in page.text
    assert client.post("/clubs/new/", form).url == "/clubs/tin-town/"
