import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.core.management import CommandError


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
