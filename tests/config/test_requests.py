"""Slow, chunked and broken requests, sent to a real `serve` over loopback."""

import http.client
import json
import select
import socket
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from config.bodies import patience
from tests.processes import Site, children, eventually

CHUNKED = "Transfer-Encoding: chunked"
CLUB = b'{"name": "Cut Short"}'
MB = 2**20


def served(folder, **environment):
    with closing(Site(folder / "site", **environment)) as site:
        site.serve()
        site.secret = site.token()
        yield site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    yield from served(tmp_path_factory.mktemp("requests"))


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    yield from served(folder, DJANGO_SETTINGS_MODULE="tests.config.impatient")


def connect(site):
    return socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])), timeout=25)


def begin(site, path, framing, body=b""):
    """A POST that has sent its headers and this much of its body."""
    phone = connect(site)
    head = [
        f"POST /api/v1/{path} HTTP/1.1",
        "Host: localhost",
        framing,
        "Content-Type: application/json",
    ]
    head.append(f"Authorization: Bearer {site.secret}")
    phone.sendall("\r\n".join(head).encode() + b"\r\n\r\n" + body)
    return phone


def chunks(*parts):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in parts)


def answer(phone):
    with phone, closing(http.client.HTTPResponse(phone)) as response:
        response.begin()
        return response.status, json.load(response)


def position(site):
    return json.loads(site.get("/healthz"))["position"]


def test_half_sent_posts_hold_up_nobody(site):
    with ExitStack() as room:
        phones = [
            room.enter_context(begin(site, "clubs/", "Content-Length: 16", b'{"name": '))
            for _ in range(40)
        ]
        assert site.api("clubs/", {"name": "Tin Town"}, site.secret)["slug"] == "tin-town"
        assert b"Tin Town" in site.get("/clubs/")
        # They are all still waited for.
        phones[0].sendall(b'"Late"}')
        assert answer(phones[0])[1]["slug"] == "late"


def test_a_chunked_body_arrives_whole(site):
    body = chunks(b'{"name": "Chu', b'nk Town"', b" " * MB, b"}", b"")
    status, club = answer(begin(site, "clubs/", CHUNKED, body))
    assert (status, club.get("name")) == (201, "Chunk Town")


@pytest.mark.parametrize(
    ("framing", "body"),
    [
        (f"Content-Length: {len(CLUB) + 1}", CLUB),
        (CHUNKED, chunks(CLUB)),
        (CHUNKED, chunks(CLUB) + b"9\r\n  "),
        (CHUNKED, chunks(CLUB) + b"not a size\r\n"),
    ],
)
def test_a_body_that_is_cut_short_saves_nothing_though_it_reads_well(site, framing, body):
    before = position(site)
    with begin(site, "clubs/", framing, body) as phone:
        position(site)  # By now the server has the first part.
        phone.shutdown(socket.SHUT_WR)
        assert not phone.recv(100).startswith(b"HTTP/1.1 2")
    site.api("clubs/", {"name": f"After {before}"}, site.secret)
    assert b"Cut Short" not in site.get("/api/v1/clubs/")


def test_the_size_limit_holds_whether_or_not_a_length_is_stated(site):
    over = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1
    stated = begin(site, "clubs/", f"Content-Length: {over}")
    endless = begin(site, "clubs/", CHUNKED, chunks(CLUB.ljust(over)))
    for status, body in (answer(stated), answer(endless)):
        assert (status, body["errors"][0]["code"]) == (413, "too_large")


@pytest.mark.parametrize("framing", ["Content-Length: 99", CHUNKED])
def test_a_body_that_stalls_is_refused_and_its_connection_closed(impatient, framing):
    with begin(impatient, "clubs/", framing, chunks(CLUB)) as phone:
        everything = phone.makefile("rb").read()
    assert everything.startswith(b"HTTP/1.1 408")
    assert b"Cut Short" not in impatient.get("/api/v1/clubs/")


def test_a_steady_body_may_take_longer_than_any_pause(impatient):
    phone = begin(impatient, "clubs/", CHUNKED, chunks(b'{"name": "Slow Lane"'))
    for _ in range(16):
        phone.sendall(chunks(b" " * 4096))
        time.sleep(0.2)
    phone.sendall(chunks(b"}", b""))
    assert answer(phone)[0] == 201


def test_a_weak_signal_is_waited_for_and_a_trickle_is_not():
    # 20 MB at 64 kbit/s, and a byte every ten seconds.
    assert patience(20 * MB, seconds=20 * MB / 8_000) == 30
    assert patience(4, seconds=40) < 0


def holding_the_write_lock(site):
    if url := site.env["DATABASE_URL"]:
        holder = psycopg.connect(url)
        holder.execute("SELECT * FROM eventlog_counter FOR UPDATE")
    else:
        holder = sqlite3.connect(site.home / "db.sqlite3")
        holder.execute("BEGIN IMMEDIATE")
    return closing(holder)


def test_a_write_that_finds_no_thread_is_turned_away_and_never_made(impatient):
    bodies = [b'{"name": "Queue %d"}' % n for n in range(settings.WRITING_THREADS + 1)]
    with holding_the_write_lock(impatient):
        phones = [begin(impatient, "clubs/", CHUNKED, chunks(body, b"")) for body in bodies]
        [last], _, _ = select.select(phones, [], [], 25)
        status, refusal = answer(last)
        assert (status, "too busy" in refusal["errors"][0]["detail"]) == (503, True)
        assert b"Queue" not in impatient.get("/clubs/")
    assert {answer(phone)[0] for phone in phones if phone is not last} == {201}
    assert impatient.get("/api/v1/clubs/").count(b'"name":"Queue') == settings.WRITING_THREADS


def test_a_form_that_stalls_gets_a_page(impatient):
    with connect(impatient) as phone:
        phone.sendall(b"POST /clubs/new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        assert b"<p>The request stopped arriving" in phone.makefile("rb").read()


def test_closing_a_duel_in_chunks_names_its_winner(site):
    def post(path, **body):
        return site.api(path, body, site.secret)

    post("clubs/", name="Arena")
    post("championships/", club="arena", name="Cup")
    entrants = [{"name": "Ada"}, {"name": "Bo"}, {"name": "Cy"}]
    post("live/", championship="cup", name="Heat", scale="kills", entrants=entrants)
    post("live/cup-heat/plays/", play="mobility_kill", duellist="ada", target="cy")
    body = chunks(b'{"winners": ["bo"],', b' "reason": "Ada left the arena."}', b"")
    assert answer(begin(site, "live/cup-heat/close/", CHUNKED, body))[0] in (200, 201)
    results = site.api("duels/cup-heat/")["results"]
    assert [line["duellist"] for line in results if line["place"] == 1] == ["bo"]


def test_a_request_that_moves_to_a_lane_is_answered_or_dropped_if_its_client_goes(site):
    largest = b'{"entrants": 2000, "heat_size": 40, "rounds": 60}'
    # Between them, these would keep the lane for minutes.
    with ExitStack() as room:
        for _ in range(30):
            room.enter_context(begin(site, "calc/draw/", CHUNKED, chunks(largest, b"")))
        position(site)
    assert site.api("calc/draw/", {"entrants": 4, "heat_size": 2})["sizes"] == [2, 2]
    assert site.get("/imports/example.xlsx").startswith(b"PK")
    assert "Traceback" not in site.web.log.read_text()


def test_files_and_odd_addresses_are_served_without_complaint(site):
    script = "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    assert site.get(f"/static/{script}") == Path(finders.find(script)).read_bytes()
    statuses = {b"/clubs/%ff/": b"404", b"/clubs/?q=%ff": b"200", b"/%00": b"400"}
    for address, status in statuses.items():
        with connect(site) as browser:
            browser.sendall(b"GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n" % address)
            assert browser.recv(100).split()[1] == status
    assert "Warning" not in site.web.log.read_text()


@pytest.mark.postgresql
def test_a_crowd_of_waiting_writes_takes_few_threads_and_connections_and_pages_go_on(site):
    def waiting():
        sessions = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        return watcher.execute(f"{sessions} AND wait_event_type = 'Lock'").fetchone()[0]

    def threads():
        return sum(len(list(Path(f"/proc/{pid}/task").iterdir())) for pid in children(site.web))

    url, bodies = site.env["DATABASE_URL"], [b'{"name": "Crowd %d"}' % n for n in range(60)]
    with psycopg.connect(url, autocommit=True) as watcher, holding_the_write_lock(site):
        phones = [begin(site, "clubs/", CHUNKED, chunks(body, b"")) for body in bodies]
        eventually(lambda: waiting() >= settings.WRITING_THREADS)
        assert b"Crowd" not in site.get("/clubs/")
        assert waiting() == settings.WRITING_THREADS
        assert threads() < len(phones)
    assert [answer(phone)[0] for phone in phones] == [201] * 60


@pytest.mark.postgresql
def test_a_request_outlives_the_loss_of_the_pools_connections(new_site):
    site = new_site()
    site.serve()
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as other:
        other.execute(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert position(site) == 0
