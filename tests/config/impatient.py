"""The real settings, for a `serve` that gives up waiting after two seconds."""

from config.settings import *  # noqa: F403

BODY_PAUSE_SECONDS = QUEUE_SECONDS = 2
