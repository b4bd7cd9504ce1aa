from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import dumpdata

from eventlog.files import has_contents, refuse_site_file


class Command(dumpdata.Command):
    """Django's own would write over any file, even the database that it is reading."""

    def handle(self, *app_labels: str, **options: Any) -> None:
        if options["output"]:
            path = Path(options["output"])
            refuse_site_file(path)
            if has_contents(path):
                raise CommandError(f"{path} already exists. Choose another name.")
        super().handle(*app_labels, **options)
