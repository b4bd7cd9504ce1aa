"""Giving profiles their neutral names."""

from django.db.models import Q

from duellists.models.naming import Slugs
from duellists.models.roster import Duellist
from duellists.models.tombstones import Tombstone
from duellists.roster.name_book import NameBook, names_of
from eventlog.operations import Writer
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from rules_engine.people import identity
from rules_engine.people.duellists import DuellistState
from tournaments.careers.identity import traces
from tournaments.championships.entries.models import Application
from tournaments.results.models.championships import Championship


def hide(writer: Writer, histories: list[History[DuellistState]], kin: list[str]) -> None:
    homes = Duellist.objects.filter(id__in=kin).values_list("club", flat=True)
    clubs = {*homes, *traces.clubs_naming(kin)}
    slugs = Slugs(Duellist)
    for history in histories:
        if not history.state.hidden:
            name = identity.neutral_name(history.id)
            _respell_applications(Duellist.objects.get(id=history.id), name)
            hidden = identity.NameHidden(slugs.take(name), name, tuple(sorted(clubs)))
            writer.save(history.add([hidden]))
    writer.renamed()


def _respell_applications(duellist: Duellist, neutral: str) -> None:
    """A sign-up that awaits approval holds a name as typed. The neutral one finds the same id."""
    alike = Q(key__in=[*map(name_key, names_of(duellist, duellist.club_id))]) | Q(
        key__endswith=f"[{duellist.slug}]"
    )
    for application in Application.objects.filter(alike):
        if not (club := _club_of(championship := application.championship)):
            continue
        try:
            if NameBook(club, championship).resolve(application.name) != duellist.id:
                continue
        except Refused:
            # It could be a namesake's, so the organizer could not have approved it either.
            application.delete()
            continue
        application.delete()
        Application.objects.get_or_create(
            championship=championship, key=name_key(neutral), defaults={"name": neutral}
        )


def _club_of(championship: str) -> str | None:
    """A removed championship keeps its sign-ups, in case it is restored."""
    for rows in (Championship.objects, Tombstone.objects):
        if club := rows.filter(id=championship).values_list("club", flat=True).first():
            return str(club)
    return None
