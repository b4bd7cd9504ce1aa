"""The page on which a design is written, for a garage or for check-in."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from website.garages.forms import WorkshopForm
from website.kit.forms import Act, form_page

_WORKSHOP = "garages/workshop.html"


def workshop(
    request: HttpRequest,
    make_form: Callable[..., WorkshopForm],
    save: Act | None,
    initial: dict[str, Any] | None = None,
    **context: Any,
) -> HttpResponse:
    """Every button but the one that saves shows the figures, and stores nothing."""
    posted = request.method == "POST"
    if save and (not posted or request.POST.get("step") == "save"):
        return form_page(request, make_form, save, initial=initial, template=_WORKSHOP, **context)
    form = make_form(request.POST.copy() if posted else None, initial=initial)
    form.is_valid()
    return render(request, _WORKSHOP, {"form": form, **context})
