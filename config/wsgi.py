import gc
import sys
from importlib import import_module

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from config.connections import close_with_thread

connection_created.connect(close_with_thread)
application = get_wsgi_application()


def with_sweeper() -> WSGIHandler:
    """What `serve` runs. The thread starts here, after the server has forked."""
    from config import sweeper

    # A writer gives up the interpreter at each statement, with the database locked. By default it
    # would then wait 5 ms for it, every time, behind any thread that is drawing a page.
    sys.setswitchinterval(0.0002)
    # Each full collection would walk all the loaded code, and stop every request for 200 ms.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    sweeper.start()
    return application
