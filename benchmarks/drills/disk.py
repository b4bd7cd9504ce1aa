"""Takes the space away from one site's SQLite database, and from nothing else."""

import errno
import resource
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

_SIZE = "128m"
# Room for SQLite's index of its log, but not for a page of the database beyond it.
_FILE_LIMIT = 32 * 1024


class Disk:
    """A small tmpfs if mounting is allowed, or else a limit on the size of a process's files."""

    def __init__(self, folder: Path, mount: bool) -> None:
        folder.mkdir()
        self._folder = folder
        command = ["mount", "-t", "tmpfs", "-o", f"size={_SIZE},mode=700", "drill", str(folder)]
        allowed = mount and shutil.which("mount")
        self._mounted = (
            bool(allowed) and not subprocess.run(command, capture_output=True).returncode
        )
        self.method = "a full tmpfs" if self._mounted else "RLIMIT_FSIZE"

    def fill(self, processes: Iterable[int]) -> None:
        if not self._mounted:
            return _limit(processes, _FILE_LIMIT)
        assert self._folder.is_mount(), "this would fill a real disk"
        with (self._folder / "ballast").open("ab", buffering=0) as ballast:
            try:
                while True:
                    ballast.write(bytes(2**20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
        return None

    def free(self, processes: Iterable[int]) -> None:
        if self._mounted:
            (self._folder / "ballast").unlink(missing_ok=True)
        else:
            _limit(processes, None)

    def close(self) -> None:
        if self._mounted:
            subprocess.run(["umount", "--lazy", self._folder], check=True)


def _limit(processes: Iterable[int], size: int | None) -> None:
    for id in processes:
        _, most = resource.prlimit(id, resource.RLIMIT_FSIZE)
        resource.prlimit(id, resource.RLIMIT_FSIZE, (most if size is None else size, most))
