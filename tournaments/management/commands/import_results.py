import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from duellists.models.clubs import Club
from duellists.models.naming import called
from eventlog.child_processes import usable_cores
from eventlog.management.base import SiteCommand
from eventlog.operations import OPERATOR
from eventlog.progress import Progress
from eventlog.spreading.catching_up import catch_up
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from tournaments.imports.operations import Source, import_results
from tournaments.imports.planning import DestinationNames, plan_import
from tournaments.imports.preview import ImportPreview
from tournaments.imports.remembered_columns import interview_for, remember_columns
from tournaments.imports.sheets.files import rule_from_file, scale_from_file
from tournaments.imports.sheets.questions import COLUMN, NOTATIONS, Options, Question, Unanswered
from tournaments.imports.sheets.readers import READERS
from tournaments.results.models.championships import Championship

DEFAULT_CLUB = "Independents"
# The summaries of fewer rows are done in about the time that it takes to start a process.
_ROWS_WORTH_A_PROCESS = 20_000


class Command(SiteCommand):
    help = "Read a results sheet (CSV, XLSX, ODS or XLS). All of it goes in, or none."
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
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=FIELD",
            help="say what a column holds, or ignore it; repeatable",
        )
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="KEY=CHOICE",
            help="answer a question that the import stopped at; repeatable",
        )
        for name, choices in NOTATIONS.items():
            parser.add_argument(
                _flag(name), choices=choices, default="", help="if the sheet is ambiguous"
            )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with self.progress_bars() as progress:
                preview = self._import(options, progress)
                # Only now, when the memory that the sheet took is free again.
                if not options["dry_run"]:
                    catch_up(_processes_for(preview.rows), progress)
            self._report(preview, options["dry_run"])
        except Unanswered as unanswered:
            lines = (line for question in unanswered.questions for line in _asked(question))
            advice = "Nothing was imported. Run it again with an answer to each question."
            raise Refused("\n".join([advice, *lines])) from unanswered

    def _import(self, options: dict[str, Any], progress: Progress) -> ImportPreview:
        rule = rule_from_file(_read(options["rules"])) if options["rules"] else None
        scale = scale_from_file(_read(options["scale"])) if options.get("scale") else None
        championship, file = options["championship"], options["file"]
        target = DestinationNames(options["club"] or _host(championship), championship, rule, scale)
        said = Options(options["date_order"], options["decimal_mark"], options["encoding"])
        interview = interview_for(target.club, said.told(options["column"], options["answer"]))
        sheet = READERS[self.sheet](_read(file), interview, file.name, progress)
        if options["dry_run"]:
            return plan_import(OPERATOR, target, sheet, progress).preview
        plan = import_results(OPERATOR, target, sheet, progress=progress, source=Source(file.name))
        remember_columns(plan.club, interview, plan.recorded_as)
        return plan.preview

    def _report(self, preview: ImportPreview, dry_run: bool) -> None:
        for note in preview.notes:
            self.note(f"Note: {note}")
        for correction in preview.corrections:
            self.note(f"Correction to {correction.duel}: {'; '.join(correction.changes)}.")
        if dry_run and preview.new_duel_names:
            self.note(f"New: {'; '.join(preview.new_duel_names)}.")
        if dry_run and preview.absent_duel_names:
            self.note(f"Not in this file, and left alone: {'; '.join(preview.absent_duel_names)}.")
        if preview.restates_rule:
            self.note("The table rule is replaced.")
        verb = "Would import" if dry_run else "Imported"
        into = preview.club if preview.opened_totals else f"{preview.championship} ({preview.club})"
        self.stdout.write(f"{verb} into {into} {preview.summary()}")


def _processes_for(rows: int) -> int:
    """One works out the ratings and the records, and a second has time for all the rest."""
    return min(2, usable_cores()) if rows >= _ROWS_WORTH_A_PROCESS else 1


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _asked(question: Question) -> Iterator[str]:
    """The question, and under it the option that gives each answer."""
    yield f"\n{question.text}"
    for answer, meaning in question.choices.items():
        if question.key == COLUMN or question.key in NOTATIONS:
            option = f"{_flag(question.key)} {shlex.quote(answer)}"
        else:
            option = f"--answer {shlex.quote(f'{question.key}={answer}')}"
        yield f"  {option:<36}  {meaning}"


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.UPLOAD_BYTES + 1)


def _host(championship: str) -> str:
    if found := called(Championship.objects.all(), championship):
        return found.club_id
    clubs = list(Club.objects.all()[:2])
    return clubs[0].id if len(clubs) == 1 else DEFAULT_CLUB
