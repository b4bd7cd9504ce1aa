import shutil
from dataclasses import replace

import pytest
from django.db import transaction

from tests.security import scene


@pytest.fixture(autouse=True)
def _with_feeds_that_end(feeds_that_end):
    """These tests read every route."""


@pytest.fixture(scope="module")
def _built(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield scene.build()
        transaction.set_rollback(True)


@pytest.fixture
def site(_built, db, settings, tmp_path):
    """One small site for the whole module. Each test's changes are rolled back."""
    settings.API_RATES = {"anonymous": "1000000/second", "account": "1000000/second"}
    settings.SENDS_EMAIL = True
    # No rollback would take a backup away.
    shutil.copytree(settings.HOME / "backups", tmp_path / "backups")
    settings.HOME = tmp_path
    # WhiteNoise's setting for tests. Without it, each new client lists every static file.
    settings.WHITENOISE_AUTOREFRESH = True
    return replace(_built, values=dict(_built.values), sessions=dict(_built.sessions))
