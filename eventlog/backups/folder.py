"""The backups that the site keeps for itself, in `backups` in its data folder."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.utils import timezone
from filelock import BaseFileLock, FileLock

from eventlog.backups.zips import back_up, is_earlier_backup
from eventlog.errors import NotFound
from eventlog.files import DRAFT_PREFIX, replacing
from rules_engine.core.declaring import AsText, as_answer


class Reason(StrEnum):
    DAILY = "daily"
    UPGRADE = "upgrade"
    REQUESTED = "requested"
    # Made before an upgrade from a damaged log. It cannot be restored, but it loses nothing.
    DAMAGED = "damaged"


# Counted apart, so that no run of one kind pushes out another.
KEPT = {Reason.DAILY: 14, Reason.UPGRADE: 3, Reason.REQUESTED: 5, Reason.DAMAGED: 1}
_LABELS = {
    Reason.DAILY: "Daily",
    Reason.UPGRADE: "Before an upgrade",
    Reason.REQUESTED: "On request",
    Reason.DAMAGED: "Damaged log",
}
_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(Reason)})")


@as_answer("name", "made_at", "reason", "size")
@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    reason: Annotated[AsText[Reason], "daily, upgrade, requested or damaged."]
    size: Annotated[int, "In bytes."]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def label(self) -> str:
        return _LABELS[self.reason]


def path() -> Path:
    return Path(settings.HOME, "backups")


def lock() -> BaseFileLock:
    """Held while a backup is made. It keeps out other backups, and nothing else."""
    return FileLock(settings.HOME / "backups.lock")


def listed(reason: Reason | None = None) -> list[Backup]:
    """Newest first. Files with other names are somebody else's, and are left alone."""
    found = filter(None, map(_read, sorted(path().glob("*.zip"), reverse=True)))
    return [backup for backup in found if reason in (None, backup.reason)]


def named(name: str) -> Backup:
    for backup in listed():
        if backup.name == name:
            return backup
    raise NotFound("There is no such backup.")


def add(reason: Reason, schema: Apps = apps) -> Backup:
    """The caller holds the lock. Older backups go only once the new one is whole."""
    path().mkdir(mode=0o700, exist_ok=True)
    for abandoned in path().glob(f"{DRAFT_PREFIX}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    name = f"{timezone.now():{_TIME}}-{reason}"
    with replacing(path() / f"{name}.zip") as file:
        back_up(file, schema=schema, checked=reason != Reason.DAMAGED)
    new = named(name)
    for older in _surplus(new):
        _remove_if_superseded(older)
    return new


def _surplus(new: Backup) -> list[Backup]:
    others = [backup for backup in listed(new.reason) if backup != new]
    wanted = others
    if new.reason == Reason.DAILY:
        wanted = [backup for backup in others if backup.made_at.date() != new.made_at.date()]
    return [backup for backup in others if backup not in wanted[: KEPT[new.reason] - 1]]


def _remove_if_superseded(backup: Backup) -> None:
    """One that has events which the site has lost, or another site's, is the only copy of them."""
    # Windows cannot remove a file while it is being downloaded. The next backup will.
    with suppress(OSError):
        with backup.path.open("rb") as file:
            superseded = is_earlier_backup(file)
        if superseded:
            backup.path.unlink()


def _read(file: Path) -> Backup | None:
    if not (parts := _NAME.fullmatch(file.stem)):
        return None
    try:
        made_at = datetime.strptime(parts[1], _TIME).replace(tzinfo=UTC)
        return Backup(file, made_at, Reason(parts[2]), file.stat().st_size)
    except (ValueError, FileNotFoundError):
        return None
