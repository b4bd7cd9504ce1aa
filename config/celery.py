import gc
import os

from celery import Celery
from celery.signals import worker_init, worker_process_init, worker_shutdown

from config import write_ahead

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("duelmaster")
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
