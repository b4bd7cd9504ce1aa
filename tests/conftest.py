import os
import shutil

import pytest
from django.core.cache import caches
from django.db import connection
from hypothesis import settings

from duellists.models.clubs import Club
from eventlog import tasks
from tests import support
from tests.listening import first_message_only
from tests.processes import Site
from tests.worker import Worker
from tournaments.results.standings import kept

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# What `--quick` runs: all of the rules, and the main paths through the log and the site.
QUICK = (
    "tests/test_layout.py",
    "tests/rules_engine",
    "tests/eventlog/test_codec.py",
    "tests/eventlog/test_store.py",
    "tests/eventlog/test_streams.py",
    "tests/eventlog/test_summaries.py",
    "tests/duellists",
    "tests/tournaments/careers/identity/test_merging.py",
    "tests/tournaments/championships/programmes/test_rounds.py",
    "tests/tournaments/imports/test_importing.py",
    "tests/tournaments/rulings/test_desk.py",
    "tests/website/test_api.py",
    "tests/website/test_pages.py",
    "tests/website/test_wording.py",
    "tests/website/arena/test_console.py",
    "tests/website/arena/test_secrecy.py",
    "tests/website/scoring/test_api.py",
    "tests/security/test_routes.py::test_every_route_has_a_rule_and_every_rule_a_route",
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run a subset, in about two minutes")
    parser.addoption(
        "--worker", action="store_true", help="commit to PostgreSQL, with a real Celery worker"
    )


def pytest_configure(config):
    if config.getoption("quick"):
        if config.getoption("file_or_dir"):
            raise pytest.UsageError("Give either --quick or the tests to run.")
        config.args = [str(config.rootpath / path) for path in QUICK]


def pytest_collection_modifyitems(config, items):
    if config.getoption("worker"):
        for item in items:
            item.add_marker(pytest.mark.postgresql)
            item.add_marker(pytest.mark.django_db(transaction=True), append=False)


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
    kept.forget()


@pytest.fixture
def committing(transactional_db):
    """A database on which transactions really commit."""
    yield
    # The triggers would refuse the clean-up, which puts them back when it is done.
    support.drop_triggers()


@pytest.fixture(scope="session")
def worker(django_db_setup, tmp_path_factory):
    with Worker(program("redis-server"), tmp_path_factory.mktemp("worker")) as running:
        yield running


@pytest.fixture(autouse=True)
def _on_a_worker(request):
    """Each write waits for the worker, so what a test then reads is never left to a race."""
    if not request.config.getoption("worker"):
        return
    worker, nudge = request.getfixturevalue("worker"), tasks.nudge
    request.getfixturevalue("committing")
    request.getfixturevalue("settings").REDIS_URL = worker.broker.url

    def nudge_and_wait():
        nudge()
        worker.wait()

    request.getfixturevalue("monkeypatch").setattr(tasks, "nudge", nudge_and_wait)


@pytest.fixture
def feeds_that_end(monkeypatch):
    first_message_only(monkeypatch)


@pytest.fixture
def organizer(db):
    return support.account("olive")


@pytest.fixture
def club(organizer):
    return Club.objects.get(id=support.found_club(support.caller(organizer), name="Tin Town"))


@pytest.fixture
def season(club):
    return support.load(support.SEASON, rule=support.RULE)


@pytest.fixture(scope="session")
def _migrated_file(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("migrated") / "site", server="")
    site.run("migrate")
    return site.home / "db.sqlite3"


@pytest.fixture
def new_site(tmp_path, request):
    """Makes sites that run as real processes, each with its own database.

    On SQLite, one that is `migrated` starts from a copy of empty tables, which saves two seconds.
    """
    sites = []

    def make(migrated=False, **environment):
        sites.append(site := Site(tmp_path / f"site-{len(sites)}", **environment))
        if migrated and not site.env["DATABASE_URL"]:
            site.home.mkdir(mode=0o700)
            shutil.copy(request.getfixturevalue("_migrated_file"), site.home)
        return site

    yield make
    for site in sites:
        site.close()
