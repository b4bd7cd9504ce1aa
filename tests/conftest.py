import os
import shutil

import pytest
from django.core.cache import caches
from django.db import connection
from hypothesis import settings

from duellists.models.clubs import Club
from tests import support
from tests.processes import Site

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def lacking(reason):
    (pytest.fail if os.environ.get("TEST_NO_SKIPS") else pytest.skip)(reason)


def program(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    return lacking(f"needs {names[0]} on the PATH")


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgresql") and connection.vendor != "postgresql":
        lacking("needs PostgreSQL: set TEST_DATABASE_URL")


@pytest.fixture(autouse=True)
def _empty_caches():
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def committing(transactional_db):
    """A database on which transactions really commit."""
    yield
    # The triggers would refuse the clean-up, which puts them back when it is done.
    support.drop_triggers()


@pytest.fixture
def organizer(db):
    return support.account("olive")


@pytest.fixture
def club(organizer):
    return Club.objects.get(id=support.found_club(support.caller(organizer), name="Tin Town"))


@pytest.fixture
def season(club):
    return support.load(support.SEASON, rule=support.RULE)


@pytest.fixture
def new_site(tmp_path):
    """Makes sites that run as real processes, each with its own database."""
    sites = []

    def make(**environment):
        sites.append(Site(tmp_path / f"site-{len(sites)}", **environment))
        return sites[-1]

    yield make
    for site in sites:
        site.close()
