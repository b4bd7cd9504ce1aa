"""`duelmaster X` and `python manage.py X`."""

import io
import os
import signal
import sys
from tempfile import TemporaryDirectory

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import connections

from config import home, write_ahead

# Any of these would join the demo to the real site.
_REAL_SITE_SETTINGS = (
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "DUELMASTER_SECRET_KEY",
    "DUELMASTER_URL",
)


def main() -> None:
    if _asks_for_demo(sys.argv[1:]) and not os.environ.get("DUELMASTER_HOME"):
        _set_demo_apart()
    if sys.argv[1:2] != ["check_archive"]:
        return _run()
    # Whoever checks an archive may have no site, and must not be left with one.
    with TemporaryDirectory() as scratch:
        os.environ.update(DUELMASTER_HOME=scratch, DATABASE_URL="")
        return _run()


def _asks_for_demo(arguments: list[str]) -> bool:
    """Read before the settings are. Any flag may be shortened, as --demo may to --dem."""
    flags = (argument for argument in arguments if len(argument) > len("--"))
    return arguments[:1] == ["serve"] and any("--demo".startswith(flag) for flag in flags)


def _set_demo_apart() -> None:
    os.environ["DUELMASTER_HOME"] = str(home.for_demo())
    for name in _REAL_SITE_SETTINGS:
        if os.environ.pop(name, ""):
            print(f"The demo is a site of its own, so it does not use {name}.", file=sys.stderr)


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
    _exit_tidily_on_signals()
    try:
        execute_from_command_line(["duelmaster", *sys.argv[1:]])
    finally:
        connections.close_all()
        write_ahead.fold_in()


def _exit_tidily_on_signals() -> None:
    """By default these end Python on the spot. Windows has no SIGHUP, and nohup ignores it."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, frame: sys.exit(128 + received))
