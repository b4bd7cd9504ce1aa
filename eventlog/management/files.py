import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from django.contrib.auth import get_user_model
from django.core.management import CommandError

from eventlog import counters


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A private file, written beside its place and then moved, so a failure spoils no older one."""
    target = path.resolve()
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise CommandError(f"{path} must be a file in a folder that exists.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def replacing_backup(path: Path) -> AbstractContextManager[BinaryIO]:
    """A mistyped data folder makes a new site, which must not replace the real one's copy."""
    unused = not (counters.read(counters.POSITION) or get_user_model().objects.exists())
    if unused and path.is_file() and path.stat().st_size:
        raise CommandError(
            f"This site is empty, so {path} was kept. Check DUELMASTER_HOME and DATABASE_URL."
        )
    return replacing(path)
