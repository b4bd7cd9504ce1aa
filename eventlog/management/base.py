"""What every `duelmaster` command shares."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import rich.progress
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock
from rich.console import Console

from eventlog import showing
from eventlog.progress import Progress
from rules_engine.core.errors import Refused

_DAMAGED_FILE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class SiteCommand(BaseCommand):
    """Migrates on first use, and turns a refusal into a plain message and a non-zero exit."""

    uses_database = True
    # What it prints may be passed on, so it reads through the screen as a page does.
    prints_a_report = False
    requires_system_checks = ()
    suppressed_base_arguments = {  # noqa: RUF012 (Django declares it as an instance variable)
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.uses_database:
                migrate_if_needed()
            with showing.through(showing.FOR_REPORTS[0]() if self.prints_a_report else None):
                return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        except DatabaseError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF not in _DAMAGED_FILE:
                raise
            raise CommandError(
                f"{connection.settings_dict['NAME']} is damaged: {error}. Move the data folder "
                "aside, and restore the newest file in its backups folder."
            ) from error
        except BrokenPipeError:
            # The reader, such as `head`, has all it wants.
            sys.stdout = None
        except OSError as error:
            raise CommandError(f"{error.filename or 'Error'}: {error.strerror}.") from error

    def note(self, message: str) -> None:
        self.stderr.write(message, style_func=str)

    @contextmanager
    def progress_bars(self) -> Iterator[Progress]:
        """Bars on stderr: live in a terminal, and printed once at the end anywhere else."""
        bars: dict[str, rich.progress.TaskID] = {}
        console = Console(stderr=True)
        with rich.progress.Progress(console=console, redirect_stdout=False) as display:

            def show(stage: str, done: int, total: int) -> None:
                if total and stage not in bars:
                    bars[stage] = display.add_task(stage)
                if total:
                    display.update(bars[stage], completed=done, total=total)

            yield show


def migrate_if_needed() -> None:
    with FileLock(settings.HOME / "setup.lock"):
        executor = MigrationExecutor(connection)
        _refuse_later_release(executor.loader)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


def _refuse_later_release(loader: MigrationLoader) -> None:
    """This release would write rows without what a later one has added to them."""
    known = set(loader.disk_migrations)
    for migration in loader.disk_migrations.values():
        known.update(migration.replaces)
    unknown = loader.applied_migrations.keys() - known
    if any(app in loader.migrated_apps for app, _ in unknown):
        raise CommandError(
            "A later release has upgraded this site. Install that release, or restore the "
            "backup from before the upgrade into a new data folder."
        )
