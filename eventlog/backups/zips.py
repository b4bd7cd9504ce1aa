"""A whole site in one zip file: the log, the tables that are not made from it, and the key."""

import hashlib
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, BinaryIO, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core import serializers
from django.core.management.color import no_style
from django.core.serializers.base import DeserializationError
from django.db import connection, transaction
from django.db.models import Model

from eventlog import showing
from eventlog.archive import export_log, import_log, is_earlier_export
from eventlog.database import batched, execute, snapshot
from eventlog.models import Receipt, StoredEvent
from eventlog.progress import Progress, unwatched
from eventlog.streams import KINDS
from eventlog.summaries import SUMMARIES
from rules_engine.core.errors import Refused

_LOG, _TABLES, _KEY, _DIGEST = "log.jsonl", "tables.jsonl", "secret_key", "digest"
_UNREADABLE = (BadZipFile, DeserializationError, EOFError, UnicodeDecodeError, zlib.error)


def ordinary_tables(schema: Apps = apps) -> list[type[Model]]:
    """Whatever `rebuild` cannot make, so that a new table is backed up unasked.

    Before an upgrade, `schema` has the models as the database still holds them.
    """
    derived = {model for kind in KINDS.values() for model in kind.tables}
    derived |= {model for summary in SUMMARIES.values() for model in summary.tables}
    owners = [apps.get_app_config(label) for label in settings.BACKED_UP_APPS]
    models: list[type[Model]] = [model for owner in owners for model in owner.get_models()]
    models.append(Receipt)
    tables = [model for model in models if model._meta.managed and not model._meta.proxy]
    left_out = {*derived, *map(apps.get_model, settings.LEFT_OUT_OF_BACKUPS)}
    labels = [model._meta.label for model in tables if model not in left_out]
    stored = {model._meta.label: model for model in schema.get_models()}
    return [stored[label] for label in labels if label in stored]


def site_is_empty() -> bool:
    """Asks for no column, so it can be asked of any release's database."""
    made = connection.introspection.table_names()
    models: tuple[type[Model], ...] = (StoredEvent, get_user_model())
    return not any(model._base_manager.exists() for model in models if model._meta.db_table in made)


@showing.as_stored()
def back_up(
    file: BinaryIO, progress: Progress = unwatched, *, schema: Apps = apps, checked: bool = True
) -> int:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, snapshot():
        with archive.open(_LOG, "w", force_zip64=True) as log:
            total = export_log(cast(BinaryIO, log), progress, checked=checked)
        with _text(archive.open(_TABLES, "w", force_zip64=True)) as tables:
            serializers.serialize("jsonl", _rows(ordinary_tables(schema)), stream=tables)
        archive.writestr(_KEY, settings.SECRET_KEY)
        archive.writestr(_DIGEST, _site_digest(schema))
    return total


def is_current(path: Path, schema: Apps = apps) -> bool:
    """Whether nothing has changed since this backup was made."""
    try:
        with ZipFile(path) as archive, snapshot():
            return archive.read(_DIGEST) == _site_digest(schema)
    except (*_UNREADABLE, KeyError):
        return False


def is_earlier_backup(file: BinaryIO) -> bool:
    """A site made by `import_log` has the same log, so the accounts must be this site's too."""
    try:
        with ZipFile(file) as archive, archive.open(_LOG) as log, archive.open(_TABLES) as tables:
            rows = (json.loads(line) for line in tables)
            theirs = {
                row["pk"] for row in rows if row["model"] == get_user_model()._meta.label_lower
            }
            if theirs and theirs.isdisjoint(get_user_model().objects.values_list("pk", flat=True)):
                return False
            return is_earlier_export(log)
    except (*_UNREADABLE, KeyError, TypeError, ValueError):
        return False


def restore(file: BinaryIO, progress: Progress = unwatched) -> tuple[int, str]:
    """Into an empty site, whole or not at all. Returns the number of events, and the key."""
    try:
        with ZipFile(file) as archive, transaction.atomic():
            if missing := {_LOG, _TABLES, _KEY} - set(archive.namelist()):
                raise BadZipFile(f"it has no {min(missing)}")
            if get_user_model().objects.exists():
                raise Refused("This site already has accounts. A backup needs an empty site.")
            with archive.open(_LOG) as log:
                total = import_log(log, progress)
            with _text(archive.open(_TABLES)) as tables:
                _load(tables)
            return total, archive.read(_KEY).decode()
    except _UNREADABLE as error:
        raise Refused(f"This is not a whole file that backup wrote: {error}.") from error


def _site_digest(schema: Apps) -> bytes:
    """Differs once anything in a backup would. Receipts are many, and mostly follow the log."""
    last_event = StoredEvent.objects.order_by("position").values_list("hash", flat=True).last()
    digest = hashlib.sha256(f"{last_event} {settings.SECRET_KEY}".encode())
    tables = [
        model for model in ordinary_tables(schema) if model._meta.label != Receipt._meta.label
    ]
    for row in _rows(tables):
        digest.update(serializers.serialize("jsonl", [row]).encode())
    return digest.hexdigest().encode()


def _rows(tables: list[type[Model]]) -> Iterator[Model]:
    for model in tables:
        yield from model._default_manager.order_by("pk").iterator(100)


def _load(tables: IO[str]) -> None:
    for batch in batched(serializers.deserialize("jsonl", tables), 100):
        # Receipts are many. The rest are saved as they were, which bulk_create would date anew.
        Receipt.objects.bulk_create(row.object for row in batch if isinstance(row.object, Receipt))
        for row in batch:
            if not isinstance(row.object, Receipt):
                row.save()
    for sql in connection.ops.sequence_reset_sql(no_style(), ordinary_tables()):
        execute(sql)


def _text(member: Any) -> io.TextIOWrapper:
    return io.TextIOWrapper(member, "utf-8", newline="\n")
