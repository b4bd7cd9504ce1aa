from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules_engine.core.errors import Refused
from website.calculators.forms import QUESTIONS


@require_safe
def calculators(request: HttpRequest, slug: str = "to-hit") -> HttpResponse:
    """The question is in the address, so that a usual shot can be bookmarked."""
    if slug not in QUESTIONS:
        raise Http404
    question, shown = QUESTIONS[slug], None
    form = question(request.GET if request.GET.keys() & question(None).fields.keys() else None)
    if form.is_valid():
        try:
            shown = form.answer(form.cleaned_data)
        except Refused as refusal:
            form.show(refusal.problems[0])
    tabs = [(key, one.title) for key, one in QUESTIONS.items()]
    context = {"form": form, "shown": shown, "slug": slug, "tabs": tabs}
    return render(request, "calculators/calculators.html", context)
