"""A real web server, worker, beat and Redis: the same commands that docker-compose.yml runs."""

import pytest

from tests import support
from tests.processes import eventually


@pytest.fixture
def site(new_site, redis_server):
    site = new_site(REDIS_URL=redis_server.url)
    site.run("verify")
    token = site.token()
    site.write = lambda path, **body: site.api(path, body, token)
    site.read = lambda path: site.api(path, token=token)
    # The web server would stand in for absent workers after a while. Here it must not.
    site.env["DUELMASTER_WORKER_GRACE"] = "3600"
    site.serve()
    site.write("clubs/", name="Tin Town")
    site.write("championships/", club="tin-town", name="Spring", rule={"places": ["5"]})
    return site


def win(site, duel):
    site.write("duels/", championship="spring", name=duel, sheet=[{"name": "Ada", "place": 1}])


def figures(site):
    table = site.api("championships/spring/standings/")["results"]
    handbook = site.api("duellists/ada/")["handbook"]
    return table and handbook and (table[0]["points"], handbook["wins"])


def test_a_worker_is_nudged_and_runs_imports_with_no_beat(site):
    win(site, "One")
    assert not figures(site)
    site.start("worker")
    assert eventually(lambda: figures(site)) == ("5", "1")

    job = site.write("imports/", club="tin-town", championship="Spring", cells=support.SEASON)["id"]
    eventually(lambda: site.read(f"imports/{job}/")["state"] == "ready")
    site.write(f"imports/{job}/confirm/")
    eventually(lambda: site.read(f"imports/{job}/")["state"] == "done")
    assert figures(site) == ("10", "2")


def test_writes_succeed_with_redis_frozen_or_stopped_and_tables_catch_up(site, redis_server):
    site.start("worker")
    site.start("beat")
    win(site, "One")
    eventually(lambda: figures(site) == ("5", "1"))

    redis_server.freeze()
    win(site, "Two")
    redis_server.stop()
    win(site, "Three")
    job = site.write("imports/", club="tin-town", championship="Fall", cells=support.SEASON)["id"]
    assert b"behind the latest results" in site.get("/championships/spring/")

    redis_server.start()
    eventually(lambda: figures(site) == ("15", "3"), seconds=120)
    eventually(lambda: site.read(f"imports/{job}/")["state"] == "ready")
    assert "Verified" in site.run("verify").stdout


def test_serve_stands_in_for_workers_that_never_come(new_site, redis_server):
    site = new_site(REDIS_URL=redis_server.url, DUELMASTER_WORKER_GRACE="1")
    site.serve()
    token = site.token()
    site.api("clubs/", {"name": "Tin Town"}, token)
    site.api("duels/", {"club": "tin-town", "name": "One", "sheet": [{"name": "Ada"}]}, token)
    assert eventually(lambda: site.api("duellists/ada/")["handbook"])["duels"] == 1
