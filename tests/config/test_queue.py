from contextlib import closing

import pytest
from redis import Redis

from tests.conftest import program
from tests.processes import RedisServer, eventually

LONGEST = 1_000


@pytest.fixture
def broker(tmp_path):
    server = RedisServer(program("redis-server"), tmp_path)
    server.start()
    yield server
    server.stop()


def test_with_no_worker_neither_writes_nor_beat_lengthen_the_queue_for_ever(broker, new_site):
    site = new_site(migrated=True, REDIS_URL=broker.url)
    site.python(f"from eventlog.tasks import nudge\nfor _ in range({LONGEST + 50}): nudge()")
    with closing(Redis.from_url(broker.url)) as redis:
        assert redis.llen("celery") == LONGEST
        site.start("beat")
        eventually(lambda: b"sweep_imports" in b"".join(redis.lrange("celery", 0, 1)))
        eventually(lambda: redis.llen("celery") == LONGEST)
        assert [key for key in redis.scan_iter() if b"binding" not in key] == [b"celery"]
