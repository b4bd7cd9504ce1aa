from typing import Any

from django.core.management import CommandParser

from duellists.models.clubs import Club
from duellists.models.naming import find
from eventlog import summaries
from eventlog.management.base import SiteCommand
from eventlog.operations import OPERATOR
from tournaments.imports.undoing import finding, operations
from tournaments.imports.undoing.reversal import Outcome


class Command(SiteCommand):
    help = "Take back a championship's latest import. Run again, it takes back the one before."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--championship", required=True, metavar="NAME")
        parser.add_argument("--club", metavar="NAME", help="if two clubs have one of that name")
        parser.add_argument("--dry-run", action="store_true", help="say what would change")
        parser.add_argument(
            "--restore", action="store_true", help="bring back the import that was last undone"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        club = find(Club.objects.all(), options["club"]).id if options["club"] else None
        if options["restore"]:
            found = finding.next_to_restore(options["championship"], club)
            act, did, would = operations.restore_import, "Restored", "Would restore"
        else:
            found = finding.next_to_undo(options["championship"], club)
            act, did, would = operations.undo_import, "Undid", "Would undo"
        if options["dry_run"]:
            outcome = operations.foresee(OPERATOR, found.id)
        else:
            outcome = act(OPERATOR, id=found.id) or Outcome()
            summaries.catch_up()
        for sentence in outcome.others:
            self.note(sentence)
        for reason in outcome.staying:
            self.note(f"Stays: {reason}")
        what = f"the import of {found.filename}" if found.filename else "the import"
        verb = would if options["dry_run"] else did
        self.stdout.write(f"{verb} {what} into {found.into}: {outcome.summary()}.")
