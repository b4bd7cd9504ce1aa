import secrets
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import asdict

from duellists.clubs.roles import duties
from duellists.models.clubs import Club, Duty
from eventlog import store, visibility
from eventlog.errors import Forbidden
from eventlog.operations import Caller
from rules_engine.duel.scoring.placing import Call
from tournaments.duels.scoring import operations, passes
from tournaments.duels.scoring.ending import ending_now
from tournaments.duels.scoring.models import ScoringPass
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.duels.forms import heading_initial, repeat_answer
from website.duels.names import likenesses
from website.kit.addresses import for_phones
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.declared_forms import form_for
from website.kit.forms import form_page, refusal_as_message
from website.kit.qr_codes import code_for
from website.programmes.starting import heat_to_start
from website.push.responses import page_response
from website.push.roles import by_session, role_check
from website.roster.asking import ask_about
from website.scales.drafts import Draft, draft_in, forget_draft, keep_draft
from website.scales.forms import ChooseScaleForm
from website.scoring.forms import CloseForm, SettingsForm, StartForm
from website.scoring.installing import manifest
from website.watching.feeds import as_json, duel_feed


@signed_in
def start(request: HttpRequest, slug: str, within: type[Club | Championship]) -> HttpResponse:
    parent: Any = permitted(request, Duty.SCORE, within, slug)
    club, championship = (parent.id, None) if within is Club else (parent.club_id, parent.id)
    heat = heat_to_start(request, parent)
    draft = draft_in(request, club)
    if draft and draft.back != request.get_full_path():
        draft = None
    scales = {"club": club, "planned": heat.scale, "draft": draft and draft.scale}
    if "edit_scale" in request.POST and (editor := _to_scale_editor(request, **scales)):
        return editor

    planned = {"date": heat.today, "entrants": "\n".join(heat.names)} | heat.initial

    def begin(caller: Caller, data: dict[str, Any]) -> str:
        typed = [name for name, _ in data["entrants"]]
        meant = ask_about(request, likenesses(club, championship, typed))
        data["entrants"] = [(meant.get(name, name), team) for name, team in data["entrants"]]
        data["repeat"] = repeat_answer(request)
        id = operations.start_duel(caller, club=club, championship=championship, **data)
        forget_draft(request)
        return reverse("console", args=[Duel.objects.get(id=id).slug])

    return form_page(
        request,
        partial(StartForm, **scales, programmed=bool(championship)),
        begin,
        initial=draft.typed if draft and draft.typed else planned,
        template="scoring/start.html",
        title="Score a duel live",
        submit="Start",
        up=parent,
    )


def _to_scale_editor(request: HttpRequest, club: str, **scales: Any) -> HttpResponse | None:
    """What has been typed waits in the session. None if the chosen scale cannot be read."""
    chooser = ChooseScaleForm(request.POST, request.FILES, club=club, **scales)
    if not chooser.is_valid():
        return None
    typed = {name: request.POST.get(name, "") for name in (*StartForm.base_fields, "ruleset")}
    keep_draft(request, Draft(club, chooser.cleaned_data["scale"], request.get_full_path(), typed))
    return redirect("draft_scale", Club.objects.get(id=club).slug)


@never_cache
@signed_in
def console(request: HttpRequest, slug: str) -> HttpResponse:
    return _console(request, permitted(request, Duty.SCORE, Duel, slug))


@require_safe
def console_events(request: HttpRequest, slug: str) -> HttpResponseBase:
    """The referee's console listens to this too."""
    duel = permitted(request, Duty.SCORE, Duel, slug)
    role = role_check(by_session(request), duel.club_id)
    return page_response(request, duel_feed(duel, as_json), role)


@never_cache
def pass_console(request: HttpRequest, secret: str) -> HttpResponse:
    _, duel = _pass_holder(secret)
    return _console(request, duel, secret)


@require_safe
def pass_events(request: HttpRequest, secret: str) -> HttpResponseBase:
    holder, duel = _pass_holder(secret)
    role = role_check(lambda: holder, duel.club_id, duel.id)
    return page_response(request, duel_feed(duel, as_json), role)


@never_cache
@require_safe
def console_manifest(request: HttpRequest, slug: str) -> HttpResponse:
    return manifest(permitted(request, Duty.SCORE, Duel, slug), reverse("console", args=[slug]))


@never_cache
@require_safe
def pass_manifest(request: HttpRequest, secret: str) -> HttpResponse:
    return manifest(_pass_holder(secret)[1], reverse("pass_console", args=[secret]))


def _pass_holder(secret: str) -> tuple[Caller, Duel]:
    held = ScoringPass.valid().filter(id=ScoringPass.id_of(secret)).first()
    if held is None:
        raise Forbidden(passes.LAPSED)
    with visibility.unlimited():
        duel = get_object_or_404(Duel, id=held.duel)
    holder = Caller(held.actor)
    passes.require_scorer(holder, duel.club_id, duel.id)
    visibility.admit(duel.club_id)
    return holder, duel


def _console(request: HttpRequest, duel: Duel, secret: str = "") -> HttpResponse:
    if secret:
        events = reverse("pass_events", args=[secret])
    else:
        events = reverse("console_events", args=[duel.slug])
    setup: dict[str, Any] = {"duel": duel.id, "events": events, "pass": secret}
    setup |= {"api": f"/api/v1/live/{duel.slug}/", "worker": reverse("console_worker")}
    # By this a console can tell whether it is the copy that its browser has kept.
    setup["drawing"] = secrets.token_hex(8)
    view = _view(duel)
    fight = view.history.state.fight
    setup |= {"live": view.live(), "full_depth": bool(fight and not fight.dropped)}
    context = {"duel": duel, "setup": setup, "by_pass": bool(secret), "fight": fight}
    return render(request, "scoring/console.html", context)


@signed_in
def close(request: HttpRequest, slug: str) -> HttpResponse:
    duel = permitted(request, Duty.SCORE, Duel, slug)
    view = _view(duel)
    if not duel.is_open:
        return redirect(duel)

    ending = ending_now(view)

    def end(caller: Caller, data: dict[str, Any]) -> Duel:
        operations.close_duel(caller, duel=duel.id, **data)
        return duel

    standing = view.standing(if_called=Call())
    return form_page(
        request,
        partial(CloseForm, standing, len(ending["held"])),
        end,
        initial={"version": view.history.version},
        template="scoring/close.html",
        title="End the duel",
        up=duel,
        standing=standing,
        ending=ending,
        doubts=view.doubts(),
        unsettled=fight.unsettled() if (fight := view.history.state.fight) else "",
        may=duties(caller_of(request), duel.club_id),
    )


@signed_in
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    duel = permitted(request, Duty.SCORE, Duel, slug)
    view = _view(duel)

    def amend(caller: Caller, data: dict[str, Any]) -> Duel:
        operations.amend_duel(caller, duel=duel.id, **data)
        return duel

    return form_page(
        request,
        SettingsForm,
        amend,
        initial=heading_initial(view.history.state.heading) | asdict(view.played.switches),
        template="scoring/settings.html",
        title="Duel settings",
        up=duel,
        may=duties(caller_of(request), duel.club_id),
    )


@never_cache
@signed_in
def scoring_passes(request: HttpRequest, slug: str) -> HttpResponse:
    duel = permitted(request, Duty.SCORE, Duel, slug)

    def issue(caller: Caller, data: dict[str, Any]) -> str:
        passes.issue_pass(caller, duel=duel.id, **data)
        return request.path

    site = for_phones(request)
    valid = ScoringPass.valid().filter(duel=duel.id)
    issued = [(one, *code_for(request, one.get_absolute_url())[:2]) for one in valid]
    return form_page(
        request,
        form_for(passes.issue_pass),
        issue,
        template="scoring/passes.html",
        duel=duel,
        issued=issued,
        site=site,
    )


@signed_in
@require_POST
def act(
    request: HttpRequest, slug: str, operation: Any, then: str, **arguments: Any
) -> HttpResponse:
    """A button that is one operation on a duel."""
    duel = get_object_or_404(Duel, slug=slug)
    with refusal_as_message(request):
        operation(caller_of(request), duel=duel.id, **arguments)
    return redirect(then, slug)


def _view(duel: Duel) -> DuelView:
    return DuelView(store.load(DUEL, duel.id))
