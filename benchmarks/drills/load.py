"""Clients that write and read through HTTP, and remember what they were told."""

import http.client
import itertools
import json
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from benchmarks.drills.rigs import CHAMPION, CLUB, CUP, PATIENCE, WIN_POINTS, Rig
from tests.processes import eventually

NO_ANSWER = 0
_RETRY_SECONDS = 0.25
# A championship holds 2,000.
_MOST_NEWCOMERS = 1500
# The same pair meets again and again, which the site would take for one duel typed twice.
REMATCH = {"another": True}


@dataclass(frozen=True)
class Write:
    """A request, the events that it must leave, and what it gives the champion."""

    key: str
    path: str
    body: dict[str, Any]
    events: tuple[str, ...]
    points: int = 0


def scorer(name: str) -> Iterator[Write]:
    for number in itertools.count():
        duel, entrants = f"{name}-{number}", [{"name": "Ada"}, {"name": "Bo"}]
        start = {"championship": CUP, "name": duel, "scale": "kills", "entrants": entrants}
        yield Write(duel, "live/", start | REMATCH, STARTED)
        for play in ("mobility_kill", "award"):
            made = {"play": play, "duellist": CHAMPION}
            made |= {"amount": "1"} if play == "award" else {"target": "bo"}
            tap = {"id": f"{duel}-{play}", "play": made}
            yield Write(f"{duel}-{play}", f"live/{CUP}-{duel}/taps/", tap, TAPPED)
        yield Write(f"{duel}-close", f"live/{CUP}-{duel}/close/", {}, CLOSED, WIN_POINTS)


def clerk(name: str) -> Iterator[Write]:
    for number in itertools.count():
        rival = f"Newcomer {number % _MOST_NEWCOMERS}"
        sheet = [{"name": "Ada", "place": 1}, {"name": rival, "place": 2}]
        body = {"championship": CUP, "name": f"{name} {number}", "sheet": sheet}
        events = (*(NEWCOMER if number < _MOST_NEWCOMERS else ()), *RECORDED)
        yield Write(f"{name}-{number}", "duels/", body | REMATCH, events, WIN_POINTS)


def referee(name: str) -> Iterator[Write]:
    body = {"kind": "points_adjusted", "club": CLUB, "championship": CUP, "duellist": CHAMPION}
    body |= {"points": "1", "reason": "For style"}
    for number in itertools.count():
        yield Write(f"{name}-{number}", "rulings/", body, RULED, 1)


STARTED = ("duel.opened", "duel.scoring_began", "duel.play_recorded", "duel.play_recorded")
TAPPED = ("duel.play_recorded",)
CLOSED = ("duel.closed",)
NEWCOMER = ("duellist.registered",)
RECORDED = ("duel.opened", "duel.sheet_recorded")
RULED = ("ruling.points_adjusted",)


class Load:
    """Each client has one request out at a time, and repeats a write until it is acknowledged."""

    def __init__(self, rig: Rig, seconds: float, scorers: int) -> None:
        self.rig = rig
        self.acknowledged: list[Write] = []
        # The commands in the log that are not the clients'.
        self.others: set[str] = set()
        # Answers that were not the one asked for, by status, and answers that were plain wrong.
        self.setbacks: Counter[int] = Counter()
        self.faults: list[str] = []
        self.is_quick = not seconds
        self._seconds = seconds
        self._changed = threading.Condition()
        self._open = self._ended = False
        self._busy = 0
        scripts = [scorer(f"table{number}") for number in range(scorers)]
        scripts += [clerk("sheet"), referee("ruling")]
        clients = [*map(self._writer, scripts), self._reader()]
        self._steps = [0] * len(clients)
        for client in enumerate(clients):
            threading.Thread(target=self._drive, args=client, daemon=True).start()

    @contextmanager
    def pressing(self) -> Iterator[None]:
        """The clients are at work from before the block until its end."""
        self._set(True)
        try:
            self.flow()
            yield
        finally:
            self._set(False)

    def burst(self) -> None:
        with self.pressing():
            pass
        self.drain()

    def flow(self) -> None:
        """Wait until every client has been served again."""
        before = list(self._steps)
        self.linger()
        with self._changed:
            served = self._changed.wait_for(
                lambda: self.faults or all(map(int.__gt__, self._steps, before)), PATIENCE
            )
        assert served, f"a client was never served: {dict(self.setbacks)}"

    def linger(self) -> None:
        """Only the long form stays in a state for longer than it must."""
        time.sleep(self._seconds)

    def drain(self) -> None:
        eventually(lambda: not self._busy, PATIENCE)

    def close(self) -> None:
        self._ended = True
        self._set(True)

    def ask(
        self, path: str, write: Write | None = None, rig: Rig | None = None
    ) -> tuple[int, bytes]:
        headers, port = {}, (rig or self.rig).port
        if write:
            headers = {"Authorization": f"Bearer {self.rig.token}", "Idempotency-Key": write.key}
            headers["Content-Type"] = "application/json"
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        try:
            body = json.dumps(write.body) if write else None
            connection.request("POST" if write else "GET", path, body, headers)
            response = connection.getresponse()
            status, content = response.status, response.read()
            if status == 503 and not (response.getheader("Retry-After") and b"again" in content):
                self.faults.append(f"{path} gave a 503 with no advice.")
        except (OSError, http.client.HTTPException):
            status, content = NO_ANSWER, b""
        finally:
            connection.close()
        if not 200 <= status < 300:
            with self._changed:
                self.setbacks[status] += 1
        return status, content

    def write(self, write: Write) -> None:
        if self._insist(f"/api/v1/{write.path}", write) is not None:
            self.acknowledged.append(write)

    def _insist(self, path: str, write: Write | None = None) -> bytes | None:
        while not self._ended:
            status, content = self.ask(path, write)
            if 200 <= status < 300:
                return content
            if status != NO_ANSWER and status < 500:
                self.faults.append(f"{path} answered {status}: {content[:200]!r}")
                break
            time.sleep(_RETRY_SECONDS)
        return None

    def _writer(self, script: Iterator[Write]) -> Iterator[None]:
        for write in script:
            self.write(write)
            yield

    def _reader(self) -> Iterator[None]:
        """The load only ever adds, so a page that shows less than before is not whole."""
        most = (0, 0)
        while True:
            page = self._insist(f"/championships/{CUP}/")
            if page and not (b"/duellists/ada/" in page and page.rstrip().endswith(b"</html>")):
                self.faults.append("The championship's page was not whole.")
            if content := self._insist(f"/api/v1/championships/{CUP}/standings/?page_size=1"):
                table = json.loads(content)
                seen = (table["count"], champions_points(table))
                if any(map(int.__lt__, seen, most)):
                    self.faults.append(f"The table's rows and points fell from {most} to {seen}.")
                most = seen
            yield

    def _drive(self, number: int, client: Iterator[None]) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._ended or self._may_go(number))
                if self._ended:
                    return
                self._busy += 1
            try:
                next(client)
            finally:
                with self._changed:
                    self._busy -= 1
                    self._steps[number] += 1
                    self._changed.notify_all()

    def _may_go(self, number: int) -> bool:
        """In the quick form no client runs far ahead, which would cost time and prove no more."""
        return self._open and (not self.is_quick or self._steps[number] <= min(self._steps) + 1)

    def _set(self, is_open: bool) -> None:
        with self._changed:
            self._open = is_open
            self._changed.notify_all()


def champions_points(table: dict[str, Any]) -> int:
    return sum(int(row["points"]) for row in table["results"] if row["duellist"] == CHAMPION)
