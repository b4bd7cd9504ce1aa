"""`duelmaster X` and `python manage.py X`."""

import io
import os
import sys
from tempfile import TemporaryDirectory

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    if sys.argv[1:2] != ["check_archive"]:
        return _run()
    # Whoever checks an archive may have no site, and must not be left with one.
    with TemporaryDirectory() as home:
        os.environ.update(DUELMASTER_HOME=home, DATABASE_URL="")
        return _run()


def _run() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A redirected stream would otherwise take the system's code page, and fail on a name.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        import config.settings  # noqa: F401 (for a plain message if a setting is wrong)
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Duelmaster cannot start: {error}")
    execute_from_command_line(["duelmaster", *sys.argv[1:]])
