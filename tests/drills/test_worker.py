import os
import signal
import sys
from contextlib import closing

from celery import Celery

from tests.conftest import lacking, program
from tests.processes import RedisServer, Site, children, eventually


def test_a_worker_outlives_a_broker_that_dies_while_it_holds_a_task(tmp_path):
    if sys.platform != "linux":
        lacking("needs Linux")
    broker = RedisServer(program("redis-server"), tmp_path)
    broker.start()

    def send():
        with Celery(broker=broker.url, set_as_current=False) as app:
            return app.send_task("eventlog.refresh").id

    def logs(text):
        eventually(lambda: text in (log := worker.log.read_text()) or "Unrecoverable" in log)
        assert "Unrecoverable" not in worker.log.read_text()

    try:
        with closing(Site(tmp_path / "site", REDIS_URL=broker.url)) as site:
            worker = site.start("worker", CELERY_WORKER_LOGLEVEL="INFO")
            logs(f"[{send()}] succeeded")
            # A task is acknowledged only when one of these takes it.
            for id in (pool := children(worker)):
                os.kill(id, signal.SIGSTOP)
            try:
                logs(f"[{send()}] received")
                broker.stop()
                logs("Connection to broker lost")
            finally:
                for id in pool:
                    os.kill(id, signal.SIGCONT)
            broker.start()
            logs(f"[{send()}] succeeded")
    finally:
        broker.stop()
