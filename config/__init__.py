"""Settings, URLs, the Celery app, the `duelmaster` command, and the site's look."""

# Imported with the settings, so that every task is bound to this app.
from config.celery import app as celery_app

__all__ = ["celery_app"]
