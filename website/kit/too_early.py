"""The page for someone who looks back to before a championship or a circuit was recorded."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from duellists.models.naming import Named
from eventlog import store
from eventlog.streams import StreamKind
from website.kit.chosen_table import asked_for


def too_early(request: HttpRequest, kind: StreamKind[Any], subject: Named) -> HttpResponse | None:
    """None if the reader asks for the present, or for a moment at which it existed."""
    as_of = asked_for(request).as_of
    if as_of is None or as_of >= (first := store.first_position(kind, subject.id)):
        return None
    context = {"subject": subject, "first": first, "began": store.time_at(first)}
    return render(request, "standings/too_early.html", context)
