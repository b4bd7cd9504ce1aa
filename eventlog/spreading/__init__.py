"""Spreads the work of `rebuild` and `verify` over Celery workers, or this machine's cores."""
