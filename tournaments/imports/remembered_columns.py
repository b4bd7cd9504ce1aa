"""A club's choices of columns, kept for its next sheet with the same headings."""

from collections.abc import Collection
from functools import partial

import msgspec

from duellists.models.clubs import Club
from duellists.models.naming import called
from tournaments.imports.models import ColumnChoices
from tournaments.imports.sheets.questions import Interview, Options

_MOST_KEPT = 20


def interview_for(club: str, options: Options) -> Interview:
    """`club` is a name, slug or id, of a club that may not exist yet."""
    host = called(Club.objects.all(), club)
    return Interview(options, partial(_recall, host.id if host else ""))


def remember_columns(club: str, interview: Interview) -> None:
    """Only what the user chose is kept. Our own guesses are made afresh for each sheet."""
    for tab in interview.tabs:
        chosen = {column.key.casefold(): column.field for column in tab.columns if column.chosen}
        headings = sorted(column.key.casefold() for column in tab.columns if column.heading)
        if chosen and headings:
            alike = ColumnChoices.objects.filter(club=club, headings_json=_json(headings))
            alike.delete()
            alike.create(club=club, headings_json=_json(headings), fields_json=_json(chosen))
    surplus = ColumnChoices.objects.filter(club=club).values_list("id", flat=True)[_MOST_KEPT:]
    ColumnChoices.objects.filter(id__in=list(surplus)).delete()


def _recall(club: str, headings: Collection[str]) -> dict[str, str]:
    """A sheet may have gained columns since, as a wide one does with each duel."""
    for choices in ColumnChoices.objects.filter(club=club):
        if set(msgspec.json.decode(choices.headings_json)) <= set(headings):
            return msgspec.json.decode(choices.fields_json, type=dict[str, str])
    return {}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
