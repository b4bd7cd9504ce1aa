from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from duellists.clubs.models import Club
from duellists.naming import called
from eventlog import summaries
from eventlog.management.base import SiteCommand
from eventlog.operations import OPERATOR
from rules_engine import limits
from tournaments.championships.models import Championship
from tournaments.imports.operations import import_results
from tournaments.imports.planning import Target, plan_import
from tournaments.imports.preview import Preview
from tournaments.sheets.duels import CHOICES
from tournaments.sheets.files import rule_from_file, scale_from_file
from tournaments.sheets.questions import Options
from tournaments.sheets.readers import READERS

DEFAULT_CLUB = "Independents"


class Command(SiteCommand):
    help = "Read a results sheet (CSV, TSV or XLSX). All of it goes in, or none."
    sheet = "results"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--championship", required=True, metavar="NAME", help="made if new")
        parser.add_argument(
            "--club",
            metavar="NAME",
            help=f"made if new; default: the championship's, the only one, or {DEFAULT_CLUB}",
        )
        parser.add_argument("--rules", type=Path, metavar="TOML", help="the table rule")
        parser.add_argument("--dry-run", action="store_true", help="say what would change")
        for name, choices in CHOICES.items():
            flag = f"--{name.replace('_', '-')}"
            parser.add_argument(flag, choices=choices, default="", help="if the sheet is ambiguous")

    def handle(self, *args: Any, **options: Any) -> None:
        rule = rule_from_file(_read(options["rules"])) if options["rules"] else None
        scale = scale_from_file(_read(options["scale"])) if options.get("scale") else None
        championship = options["championship"]
        target = Target(options["club"] or _host(championship), championship, rule, scale)
        reading = Options(**{name: options[name] for name in CHOICES})
        with self.progress_bars() as progress:
            sheet = READERS[self.sheet](_read(options["file"]), reading, progress)
            if options["dry_run"]:
                plan = plan_import(OPERATOR, target, sheet, progress)
            else:
                plan = import_results(OPERATOR, target, sheet, progress=progress)
                summaries.catch_up()
        self._report(plan.preview, options["dry_run"])

    def _report(self, preview: Preview, dry_run: bool) -> None:
        for note in preview.notes:
            self.note(f"Note: {note}")
        for correction in preview.corrections:
            self.note(f"Correction to {correction.duel}: {'; '.join(correction.changes)}.")
        if preview.restates_rule:
            self.note("The table rule is replaced.")
        verb = "Would import" if dry_run else "Imported"
        self.stdout.write(
            f"{verb} into {preview.championship} ({preview.club}) {preview.summary()}"
        )


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.UPLOAD_BYTES + 1)


def _host(championship: str) -> str:
    if found := called(Championship.objects.all(), championship):
        return found.club_id
    clubs = list(Club.objects.all()[:2])
    return clubs[0].id if len(clubs) == 1 else DEFAULT_CLUB
