from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from duellists.clubs import roles
from duellists.models.claims import acts_for, played_by
from duellists.models.clubs import Duty
from eventlog.operations import Caller
from rules_engine.championship.programmes.proceedings import CarCheck
from rules_engine.championship.running import entering
from rules_engine.core.errors import Problem, Refused
from tournaments.championships.entries import operations
from tournaments.championships.entries.applications import applicants
from tournaments.championships.entries.listing import entrant_called, entrants, name_book_of
from tournaments.championships.entries.models import Application
from tournaments.championships.entries.operations import EntryChange, Seeding
from tournaments.championships.entries.players import will_play
from tournaments.championships.entries.rosters import read_roster
from tournaments.championships.programmes.showing import ShownProgramme
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals
from tournaments.garages.queries import designs_by_entrant
from tournaments.results.models.championships import Championship
from website.duels.names import checked_names
from website.entries.throttle import SignUps
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.championships import championship_version, frame, visible
from website.kit.declared_forms import with_fields_of
from website.kit.forms import PlainForm, form_page, refusal_as_message

_VISITOR = "visitor"
_CHANGES = {
    "in": ("Check in", EntryChange(checked_in=True)),
    "out": ("Undo check-in", EntryChange(checked_in=False)),
    "passed": ("Car passed", EntryChange(car=CarCheck.PASSED)),
    "amended": ("Car amended", EntryChange(car=CarCheck.AMENDED)),
    "stock": ("Given a stock car", EntryChange(car=CarCheck.STOCK)),
    "unchecked": ("Car not checked", EntryChange(car=CarCheck.UNCHECKED)),
    "admit": ("Admit, or undo withdrawal", EntryChange(status="entered")),
    "withdraw": ("Withdraw", EntryChange(status="withdrawn")),
    "no-show": ("No-show", EntryChange(status="no-show")),
}
_OUTCOMES = {
    operations.APPLIED: "Thank you. Your name will appear here when an organizer approves it.",
    "entered": "You are entered.",
    "waiting": "It is full, so you are on the waiting list.",
}
_NEXT = " Home will tell you when to submit a car, and where you duel."
_TO_CLAIM = " To become that duellist's player, choose “This is me” on its profile."


@public_page(championship_version)
def entrants_page(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    context, showing = frame(request, championship, "entrants"), ShownProgramme(championship, False)
    rows, may = entrants(showing), context["may"]
    changes = {
        key: label for key, (label, c) in _CHANGES.items() if may["run"] or c.car is not None
    }
    context |= {
        "rows": rows,
        "placed": sum(row.entry.holds_place for row in rows),
        "present": sum(row.entry.holds_place and row.entry.checked_in for row in rows),
        "waiting": sum(bool(row.queue) for row in rows),
        "changes": changes if may["rule"] and not championship.closed else {},
        "own": set(acts_for(caller_of(request).id).values_list("id", flat=True)),
    }
    context["sealed"] = Seals(caller_of(request)).is_sealed(SealedContest.of(championship))
    context["designs"] = designs_by_entrant(caller_of(request), championship)
    if may["run"]:
        applications = Application.objects.filter(championship=championship.id)
        context["applicants"] = applicants(championship, applications.select_related("player"))
        context["left"] = entering.places_left(showing.flow.proceedings)
    return render(request, "entries/entrants.html", context)


@signed_in
@require_POST
def act(request: HttpRequest, slug: str) -> HttpResponse:
    """A row's own button is `verb duellist`. The bar's applies to every ticked row.

    A sign-up's is `verb number`, and then the slug of the duellist whom it means, if that is known.
    """
    id, caller = visible(request, slug).id, caller_of(request)
    verb, _, one = (request.POST.get("do") or request.POST.get("change", "")).partition(" ")
    one, _, meant = one.partition(" ")
    with refusal_as_message(request):
        is_number = one.isdecimal() and len(one) < 10
        if verb in ("approve-all", "decline-all") and is_number:
            _decide_all(request, id, int(one), approve=verb == "approve-all")
        elif verb in ("approve", "decline") and is_number:
            operations.decide_application(
                caller,
                championship=id,
                application=int(one),
                approve=verb == "approve",
                duellist=meant,
            )
        elif verb in _CHANGES:
            duellists, change = (
                [one] if one else request.POST.getlist("duellist"),
                _CHANGES[verb][1],
            )
            operations.change_entries(caller, championship=id, duellists=duellists, change=change)
    anchor = f"#e{one}" if one.isalnum() and verb == "in" else ""
    return redirect(reverse("entrants", args=[slug]) + anchor)


def _decide_all(request: HttpRequest, championship: str, through: int, approve: bool) -> None:
    operations.decide_applications(
        caller_of(request), championship=championship, through=through, approve=approve
    )
    if Application.objects.filter(championship=championship, id__lte=through).exists():
        messages.info(request, "The sign-ups that are left need an answer each.")


@with_fields_of(operations.enter_duellists)
class RosterForm(PlainForm):
    names = forms.CharField(
        strip=False,
        widget=forms.Textarea({"rows": 8, "autocapitalize": "words", "autofocus": True}),
        help_text="One a line, or paste a spreadsheet's column. New names join the roster.",
    )
    field_order = ("names",)

    def show(self, problem: Problem) -> None:
        where = f"Line {problem.row}: " if problem.row else ""
        self.add_error("names", where + problem.message)


@signed_in
def add_entrants(request: HttpRequest, slug: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)

    def enter(caller: Caller, data: dict[str, Any]) -> str:
        typed = read_roster(data.get("names", ""))
        data["names"] = checked_names(request, championship.club_id, championship.id, typed)
        operations.enter_duellists(caller, championship=championship.id, **data)
        return reverse("entrants", args=[slug])

    return form_page(
        request,
        RosterForm,
        enter,
        initial={"checked_in": championship.phase == "running"},
        title="Add entrants",
        lead="A walk-in, or the whole roster. A name is enough.",
        submit="Enter them",
        up=championship,
    )


@with_fields_of(operations.sign_up)
class SignUpForm(PlainForm):
    own = forms.TypedChoiceField(
        label="If this duellist is new, who plays it?",
        choices=[(True, "I do"), (False, "Someone else")],
        coerce=lambda chosen: chosen == "True",
        required=False,
        empty_value=None,
        help_text="Its player submits its car, reports its results and sees its next duel on Home.",
    )


def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    proceedings = ShownProgramme(championship, False).flow.proceedings
    own = played_by(caller_of(request).id).first()
    own_name = own and name_book_of(championship.club_id, championship.id).written(own)

    def enter(caller: Caller, data: dict[str, Any]) -> str:
        name = data["name"]
        if championship.takes_sign_ups:
            # Only public names are offered, and anyone could have typed one of those in full.
            [name] = checked_names(request, championship.club_id, championship.id, [name])
        if not SignUps().allow_request(request, None):  # type: ignore[arg-type]
            raise Refused("Too many have signed up from here this hour. Ask an organizer.")
        caller = caller if caller.id else Caller(_VISITOR)
        outcome = operations.sign_up(
            caller, championship=championship.id, name=name, own=data["own"]
        )
        if outcome.was_listed and not (own and name == own_name):
            raise Refused("That name is on the list already. If it is not you, add to it.", "name")
        told = _OUTCOMES[outcome.status]
        if data["own"]:
            told += _NEXT if will_play(caller, championship, name) else _TO_CLAIM
        messages.success(request, told)
        return reverse("entrants", args=[slug])

    left = entering.places_left(proceedings)
    organizes = roles.may(caller_of(request), Duty.ORGANIZE, championship.club_id)
    return form_page(
        request,
        SignUpForm,
        enter,
        initial={"name": own_name, "own": not organizes},
        template="entries/sign_up.html",
        title="Sign up",
        submit="Join the waiting list" if left == 0 else "Sign up",
        up=championship,
        left=left,
        own=own,
    )


@with_fields_of(operations.Seeding)
class SeedForm(PlainForm):
    joins = forms.ChoiceField(label="Starts in", required=False)


@signed_in
def seed(request: HttpRequest, slug: str, duellist: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    row = entrant_called(ShownProgramme(championship, True), duellist)

    def make_form(*args: Any, **kwargs: Any) -> SeedForm:
        form, later = SeedForm(*args, **kwargs), championship.programme.after_cuts()
        choices = [("", "The first round"), *((stage.key, stage.title) for stage in later)]
        form.fields["joins"].choices = choices  # type: ignore[attr-defined]
        return form

    def save(caller: Caller, data: dict[str, Any]) -> str:
        asked: dict[str, Any] = {
            "duellists": [row.duellist.id],
            "change": EntryChange(seeding=Seeding(**data)),
        }
        operations.change_entries(caller, championship=championship.id, **asked)
        return reverse("entrants", args=[slug])

    return form_page(
        request,
        make_form,
        save,
        initial=vars(row.entry),
        title=f"Seed {row.duellist}",
        lead="A champion can skip the heats, and start after a cut.",
        up=championship,
    )
