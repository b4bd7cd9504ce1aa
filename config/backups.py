"""A whole site in one zip file: the log, the tables that are not made from it, and the key."""

import io
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any, BinaryIO, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core import serializers
from django.core.management.color import no_style
from django.core.serializers.base import DeserializationError
from django.db import connection, transaction
from django.db.models import Model

from duellists.accounts.models import Account
from eventlog.archive import export_log, import_log
from eventlog.database import batched, execute, snapshot
from eventlog.models import Receipt
from eventlog.progress import Progress, unwatched
from eventlog.streams import KINDS
from eventlog.summaries import SUMMARIES
from rules_engine.errors import Refused

_LOG, _TABLES, _KEY = "log.jsonl", "tables.jsonl", "secret_key"


def ordinary_tables() -> list[type[Model]]:
    """Whatever `rebuild` cannot make, so that a new table is backed up unasked."""
    derived = {model for kind in KINDS.values() for model in kind.tables}
    derived |= {summary.model for summary in SUMMARIES.values()}
    own = (apps.get_app_config(app).get_models() for app in ("duellists", "tournaments"))
    tables = (model for model in chain(*own) if model._meta.managed and not model._meta.proxy)
    return [*(model for model in tables if model not in derived), Receipt]


def back_up(file: BinaryIO, progress: Progress = unwatched) -> int:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, snapshot():
        with archive.open(_LOG, "w", force_zip64=True) as log:
            total = export_log(cast(BinaryIO, log), progress)
        with _text(archive.open(_TABLES, "w", force_zip64=True)) as tables:
            serializers.serialize("jsonl", _rows(), stream=tables)
        archive.writestr(_KEY, settings.SECRET_KEY)
    return total


def restore(file: BinaryIO, progress: Progress = unwatched) -> tuple[int, str]:
    """Into an empty site, whole or not at all. Returns the number of events, and the key."""
    try:
        with ZipFile(file) as archive, transaction.atomic():
            if missing := {_LOG, _TABLES, _KEY} - set(archive.namelist()):
                raise BadZipFile(f"it has no {min(missing)}")
            if Account.objects.exists():
                raise Refused("This site already has accounts. A backup needs an empty site.")
            with archive.open(_LOG) as log:
                total = import_log(log, progress)
            with _text(archive.open(_TABLES)) as tables:
                _load(tables)
            return total, archive.read(_KEY).decode()
    except (BadZipFile, DeserializationError, EOFError, UnicodeDecodeError, zlib.error) as error:
        raise Refused(f"This is not a whole file that backup wrote: {error}.") from error


def _rows() -> Iterator[Model]:
    for model in ordinary_tables():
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
