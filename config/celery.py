import gc
import os
from typing import Any

from celery import Celery
from celery.signals import worker_init, worker_process_init, worker_shutdown

from config import write_ahead

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

LONGEST_QUEUE = 1_000


class BoundedCelery(Celery):
    """With no worker, Redis would keep every task. A sweep finds the work of those dropped here."""

    def send_task(self, *args: Any, **options: Any) -> Any:
        with self.producer_or_acquire(options.get("producer")) as producer:
            options["producer"] = producer
            sent = super().send_task(*args, **options)
            broker: Any = producer.connection
            if broker.transport.driver_type == "redis":
                with broker.default_channel.conn_or_acquire() as redis:
                    # The newest tasks are at the head of the list.
                    redis.ltrim(self.conf.task_default_queue, 0, LONGEST_QUEUE - 1)
        return sent


app = BoundedCelery("duelmaster")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_init.connect
def _leave_held_tasks(**kwargs: object) -> None:
    """A worker that loses Redis would try to put its tasks back there, and can die of it.

    None needs putting back: a sweep finds the same work.
    """
    from kombu.transport.virtual import Channel

    Channel.do_restore = False


@worker_process_init.connect
def _spare_loaded_code(**kwargs: object) -> None:
    """As in the web server, a full collection would walk it all in the middle of a task."""
    gc.freeze()


@worker_shutdown.connect
def _leave_database_whole(**kwargs: object) -> None:
    write_ahead.fold_in()
