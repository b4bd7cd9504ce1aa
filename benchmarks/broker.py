"""python -m benchmarks.broker: how long a write takes while Redis is up, frozen and stopped."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.processes import RedisServer, Site, eventually

WRITES = 10


def time_writes(site: Site, token: str, state: str) -> None:
    seconds = []
    for number in range(WRITES):
        duel = {"championship": "cup", "name": f"{state} {number}", "sheet": [{"name": "Ada"}]}
        started = time.perf_counter()
        site.api("duels/", duel | {"another": True}, token)
        seconds.append(time.perf_counter() - started)
    print(f"| Redis {state} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        redis = RedisServer("redis-server", folder)
        redis.start()
        site = Site(Path(folder, "site"), REDIS_URL=redis.url, DUELMASTER_WORKER_GRACE="3600")
        try:
            with closing(site):
                drill(site, redis)
        finally:
            redis.stop()


def drill(site: Site, redis: RedisServer) -> None:
    site.serve()
    site.start("worker")
    site.start("beat")
    token = site.token()
    site.api("clubs/", {"name": "Club"}, token)
    site.api("championships/", {"club": "club", "name": "Cup"}, token)
    eventually(lambda: not site.stale())
    print("| A write, with | Median, s | Slowest, s |\n|---|--:|--:|")
    time_writes(site, token, "up")
    redis.freeze()
    time_writes(site, token, "frozen")
    redis.stop()
    time_writes(site, token, "stopped")
    redis.start()
    started = time.perf_counter()
    eventually(lambda: not site.stale(), seconds=120)
    waited = time.perf_counter() - started
    duels = site.api("championships/cup/standings/")["results"][0]["duels"]
    print(f"The table had {duels} of {3 * WRITES} duels {waited:.1f} s after Redis came back.")


if __name__ == "__main__":
    main()
