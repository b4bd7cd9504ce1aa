from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()


def with_sweeper() -> WSGIHandler:
    """What `serve` runs. The thread starts here, after the server has forked."""
    from config import sweeper

    sweeper.start()
    return application
