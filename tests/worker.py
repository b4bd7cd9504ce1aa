"""With `--worker`, writes really commit, and a Celery worker behind Redis makes every summary."""

import os
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from django.db import connection

from config.celery import app
from eventlog import tasks
from eventlog.models import StaleMark
from tests.processes import RedisServer, Site, eventually

_SWEEP_SECONDS, _PATIENCE_SECONDS = 2, 120


class Worker:
    """One worker and its broker, on the tests' own database."""

    def __init__(self, redis_program, folder):
        self._stack = ExitStack()
        self.broker = RedisServer(redis_program, folder)
        self._folder = folder

    def __enter__(self):
        with ExitStack() as stack:
            self.broker.start()
            stack.callback(self.broker.stop)
            places = {"DATABASE_URL": _database(), "REDIS_URL": self.broker.url}
            site = Site(self._folder / "site", server="", **places)
            stack.enter_context(closing(site))
            self._process = site.start("worker", CELERY_WORKER_LOGLEVEL="INFO")
            eventually(lambda: " ready." in self._log(), _PATIENCE_SECONDS)
            app.conf.update(CELERY_BROKER_URL=self.broker.url)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def wait(self):
        """Until no mark is left. As under `beat`, a sweep finds any that a task passed over."""
        started = swept = time.monotonic()
        while StaleMark.objects.exists():
            now = time.monotonic()
            if now > started + _PATIENCE_SECONDS:
                # Not an assertion, which a write would log and pass over.
                pytest.fail(f"The worker did not catch up.\n{self._log()[-3000:]}")
            if now > swept + _SWEEP_SECONDS:
                tasks.send(tasks.refresh)
                swept = now
            time.sleep(0.02)
        if "Traceback" in self._log():
            pytest.fail(f"A task failed.\n{self._log()[-3000:]}")

    def _log(self):
        assert self._process.poll() is None, self._process.log.read_text()
        return self._process.log.read_text()


def _database():
    server = urlsplit(os.environ["TEST_DATABASE_URL"])
    return f"{server.scheme}://{server.netloc}/{connection.settings_dict['NAME']}?{server.query}"
