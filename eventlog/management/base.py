"""What every `duelmaster` command shares."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import rich.progress
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock
from rich.console import Console

from eventlog import showing
from eventlog.progress import Progress
from rules_engine.errors import Refused


class SiteCommand(BaseCommand):
    """Migrates on first use, and turns a refusal into a plain message and a non-zero exit."""

    uses_database = True
    # What it prints may be passed on, so it reads through the screen as a page does.
    prints_a_report = False
    requires_system_checks = ()
    suppressed_base_arguments = {  # noqa: RUF012 (Django declares it as an instance variable)
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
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
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
