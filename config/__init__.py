"""Settings, the ASGI and Celery apps, the `duelmaster` command, and serving."""

# Imported with the settings, so that every task is bound to this app.
from config.celery import app as celery_app

__all__ = ["celery_app"]
