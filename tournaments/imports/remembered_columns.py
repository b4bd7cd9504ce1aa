"""A club's choices of columns, kept for its next sheet with the same headings."""

from collections.abc import Collection
from functools import partial

import msgspec

from duellists.models.clubs import Club
from duellists.models.naming import called
from tournaments.imports.models import ColumnChoices, PastImport
from tournaments.imports.sheets.questions import Interview, Options

_MOST_KEPT = 20


def interview_for(club: str, options: Options) -> Interview:
    """`club` is a name, slug or id, of a club that may not exist yet."""
    host = called(Club.objects.all(), club)
    return Interview(options, partial(_recall, host.id if host else ""))


def remember_columns(club: str, interview: Interview, taught_by: str = "") -> None:
    """Only what the user chose is kept. Our own guesses are made afresh for each sheet."""
    for tab in interview.tabs:
        chosen = {column.key.casefold(): column.field for column in tab.columns if column.chosen}
        headings = sorted(column.key.casefold() for column in tab.columns if column.heading)
        if chosen and headings and chosen != _recall(club, headings):
            texts = {"headings_json": _json(headings), "fields_json": _json(chosen)}
            ColumnChoices.objects.create(club=club, taught_by=taught_by, **texts)
    surplus = ColumnChoices.objects.filter(club=club).values_list("id", flat=True)[_MOST_KEPT:]
    ColumnChoices.objects.filter(id__in=list(surplus)).delete()


def _recall(club: str, headings: Collection[str]) -> dict[str, str]:
    """A sheet may have gained columns since, as a wide one does with each duel."""
    undone = PastImport.objects.filter(club=club, undone__isnull=False).values("id")
    for choices in ColumnChoices.objects.filter(club=club).exclude(taught_by__in=undone):
        if set(msgspec.json.decode(choices.headings_json)) <= set(headings):
            return msgspec.json.decode(choices.fields_json, type=dict[str, str])
    return {}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
