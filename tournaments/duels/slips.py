"""Holds a sheet against its championship, to find what is probably a slip."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from duellists.models.roster import Duellist
from eventlog import store
from rules_engine.core.slips import Slip
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.slips import about_date, about_places
from rules_engine.duel.stream import Heading
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL


def slips_in_sheet(
    championship: str | None, heading: Heading, lines: Sequence[SheetLine]
) -> list[Slip]:
    return [*_about_places(lines), *about_date(heading.played_on, season_of(championship))]


def slips_in_correction(duel: Duel, heading: Heading, lines: Sequence[SheetLine]) -> list[Slip]:
    """Places or a date that the correction leaves as they were are not asked about again."""
    stored = store.load(DUEL, duel.id).state
    settled = {slip.key for slip in about_places(stored.lines)}
    slips = [slip for slip in _about_places(lines) if slip.key not in settled]
    if heading.played_on != stored.heading.played_on:
        slips += about_date(heading.played_on, season_of(duel.championship_id, besides=duel.id))
    return slips


def _about_places(lines: Sequence[SheetLine]) -> list[Slip]:
    """A program or a stored report gives a duellist as `[slug]`, which no sentence should."""
    if not about_places(lines):
        return []
    rows = Duellist.objects.filter(slug__in=[line.duellist.strip("[]") for line in lines])
    names = {f"[{row.own_slug}]": row.name for row in rows}
    named = [replace(line, duellist=names.get(line.duellist, line.duellist)) for line in lines]
    return about_places(named)


def season_of(championship: str | None, besides: str = "") -> set[date]:
    """The days on which a championship has been played, or is planned to be."""
    if not (championship and (row := Championship.objects.filter(id=championship).first())):
        return set()
    duels = Duel.objects.filter(championship=championship).exclude(id=besides).order_by()
    played = duels.values_list("played_on", flat=True).distinct()
    return set(filter(None, played)) | {starts.date() for starts in row.programme.planned_starts}
