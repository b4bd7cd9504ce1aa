"""The editor's page, and the worked example beside it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules_engine.core.figures import plain
from rules_engine.duel.play import LEFT_ON_EXIT, spelt_out
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.example import NAMES, example_duel
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scoring.checks import USUAL_METHODS
from tournaments.duels.scoring.shown import DuelView, worded
from website.kit.forms import Act, form_page
from website.scales.editor import ScaleForm


def editor_page(
    request: HttpRequest, scale: Scale, save: Act, view: DuelView | None = None, **context: Any
) -> HttpResponse:
    made: list[ScaleForm] = []

    def make_form(*args: Any, **kwargs: Any) -> ScaleForm:
        made.append(ScaleForm(scale, *args, **kwargs))
        return made[0]

    plays = (name for name in (*scale.plays(), *LEFT_ON_EXIT.values()) if name != "award")
    response = form_page(
        request,
        make_form,
        save,
        template="scales/edit.html",
        uses_htmx=True,
        scenario=scenario_of(scale.staging).name,
        plays=map(spelt_out, plays),
        methods=map(spelt_out, USUAL_METHODS),
        **_example(scale, view),
        **context,
    )
    if made[0].dropped_notes and not made[0].errors:
        messages.info(
            request,
            f"These notes were about the scale as shipped, so yours leaves them out: {scale.about}",
        )
    return response


def example_part(request: HttpRequest, scale: Scale, view: DuelView | None = None) -> HttpResponse:
    """What the form would give if it were saved. Nothing is."""
    form = ScaleForm(scale, request.POST)
    form.full_clean()
    context = _example(form.typed, view) if form.typed else {"problems": form.problems}
    return render(request, "scales/_example.html", context)


def _example(scale: Scale, view: DuelView | None) -> dict[str, Any]:
    sample = example_duel(scale)
    told = sample.told()[len(NAMES) - 1 :]
    return {
        "sample": [worded(sample.scoreboard, one, NAMES) for one in told],
        "rescored": _rescored(scale, view) if view else [],
    }


def _rescored(scale: Scale, view: DuelView) -> list[tuple[int | None, str, str, str]]:
    now = {placing.entrant.duellist: placing.score for placing in view.played.placings()}
    return [
        (place, view.names[entrant.duellist], plain(now[entrant.duellist]), plain(score))
        for entrant, place, score, _ in view.played.placings(scale)
    ]
