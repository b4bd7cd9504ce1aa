"""Writing a file without ever spoiling one that matters."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

EMPTY_SITE = "This site is empty, so nothing was written. Check DUELMASTER_HOME and DATABASE_URL."
DRAFT_PREFIX = ".draft-"
# These may be empty or absent at the moment, so their names are all that marks them.
_DATABASE_NAMES = ("db.sqlite3", "*-wal", "*-shm", "*-journal")
_NAMES_IN_HOME = ("*_key", "*.lock", "address", "beat-schedule*", "backups", "backups/*")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A private file, written beside its place and then moved, so a failure spoils no older one."""
    target = path.resolve()
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise CommandError(f"{path} must be a file in a folder that exists.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=DRAFT_PREFIX) as folder:
        draft = Path(folder, target.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    _sync_folder(target.parent)


@contextmanager
def replacing_copy(
    path: Path, noun: str, is_earlier: Callable[[BinaryIO], bool]
) -> Iterator[BinaryIO]:
    """For a path that somebody typed. It may hold nothing but an earlier copy of this site."""
    refuse_site_file(path)
    with replacing(path) as file:
        yield file
        # Asked last, so that a damaged log is named as the cause, and not the good copy.
        if has_contents(path):
            with path.open("rb") as older:
                if not is_earlier(older):
                    raise CommandError(
                        f"{path} is not an earlier {noun} of this site, so it was kept. "
                        "Choose another name, or check DUELMASTER_HOME and DATABASE_URL."
                    )


def has_contents(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def refuse_site_file(path: Path) -> None:
    target = path.resolve()
    if _has_site_name(target) or _is_linked_to_site(target):
        raise CommandError(f"{path} is one of the site's own files. Choose another name.")


def _has_site_name(target: Path) -> bool:
    # In lower case, since Windows and macOS take DB.SQLITE3 for the same file.
    if any(fnmatch(target.name.lower(), name) for name in _DATABASE_NAMES):
        return True
    if not target.is_relative_to(settings.HOME):
        return False
    inside = target.relative_to(settings.HOME).as_posix().lower()
    return any(fnmatch(inside, name) for name in _NAMES_IN_HOME)


def _is_linked_to_site(target: Path) -> bool:
    files = [*settings.HOME.glob("*"), *settings.HOME.glob("backups/*")]
    own = [file for file in files if _has_site_name(file)]
    if connection.vendor == "sqlite":
        own.append(Path(connection.settings_dict["NAME"]))
    for file in own:
        with suppress(FileNotFoundError):
            if target.samefile(file):
                return True
    return False


def _sync_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows and some network drives cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
