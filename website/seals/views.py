"""The page that lists a contest's unsealings, where an official unseals it or seals it again."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from eventlog.errors import Forbidden
from eventlog.operations import Caller
from tournaments.duels.seals import operations
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals, unsealings_in
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.kit.callers import caller_of, signed_in
from website.kit.championships import visible
from website.kit.declared_forms import form_for
from website.kit.forms import form_page

Model = type[Championship] | type[Duel]


@never_cache
def seal(request: HttpRequest, slug: str, model: Model) -> HttpResponse:
    row, caller = _found(request, slug, model), caller_of(request)
    contest, seals = SealedContest.of(row), Seals(caller)
    official = operations.is_official(caller, contest)
    if request.method == "POST" and not official:
        raise Forbidden(operations.NOT_AN_OFFICIAL)

    def unseal(caller: Caller, data: dict[str, Any]) -> str:
        operations.unseal_designs(caller, contest=contest, reason=data["reason"])
        return _next_page(request) or request.path

    return form_page(
        request,
        form_for(operations.unseal_designs),
        unseal,
        initial={"reason": "To run the console" if contest.duel else "To check the cars"},
        template="seals/seal.html",
        up=row,
        contest=contest,
        is_sealed=official and seals.is_sealed(contest),
        unsealings=unsealings_in(contest),
        next=_next_page(request),
    )


@require_POST
@signed_in
def seal_again(request: HttpRequest, slug: str, model: Model) -> HttpResponse:
    contest = SealedContest.of(_found(request, slug, model))
    operations.seal_designs(caller_of(request), contest=contest)
    messages.success(request, "Your rivals' designs are sealed from you again.")
    return redirect(contest.get_absolute_url())


def _found(request: HttpRequest, slug: str, model: Model) -> Championship | Duel:
    return visible(request, slug) if model is Championship else get_object_or_404(Duel, slug=slug)


def _next_page(request: HttpRequest) -> str:
    asked = request.GET.get("next", "")
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, allowed_hosts=None)
    return asked if is_ours else ""
