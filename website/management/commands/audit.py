from typing import Any

from django.core.management import CommandError, CommandParser

from duellists.models.naming import find
from eventlog import store
from eventlog.management.base import SiteCommand
from eventlog.models import StoredEvent
from rules_engine.duel.arena.events import VehicleFielded
from tournaments.duels.arena.secrecy import OFFICIAL
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.arena.shown import FightView
from website.arena.shown_log import FightLog


class Command(SiteCommand):
    help = "Decide each full-depth action again with its own dice, and list those that differ."
    prints_a_report = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("duel", nargs="?", help="a name, slug or id (default: every duel)")

    def handle(self, *args: Any, **options: Any) -> None:
        fielded = StoredEvent.objects.filter(type=VehicleFielded.TYPE)
        streams = fielded.order_by().values_list("stream", flat=True).distinct()
        ids = [stream.removeprefix(DUEL.stream("")) for stream in streams]
        duels = Duel.objects.filter(id__in=ids).order_by("opened")
        chosen = [find(duels, options["duel"], " at full depth")] if options["duel"] else [*duels]
        found = sum(map(self._audit, chosen))
        audited = f"Duels audited: {len(chosen):,}. Actions that differ: {found:,}."
        if found:
            raise CommandError(audited)
        self.note(audited)

    def _audit(self, duel: Duel) -> int:
        view = FightView(store.load(DUEL, duel.id), OFFICIAL)
        rows = FightLog(view).differences(view.fight.audit())
        for row in rows:
            line = "{slug}, entry {entry} (turn {turn}, phase {phase}): {text} {doubt}"
            self.stdout.write(line.format(slug=duel.slug, **row))
        return len(rows)
