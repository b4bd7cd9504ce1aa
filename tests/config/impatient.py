"""The real settings, for a `serve` that gives up on a silent body in two seconds."""

from config.settings import *  # noqa: F403

BODY_PAUSE_SECONDS = 2
