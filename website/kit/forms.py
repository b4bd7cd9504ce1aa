"""Forms that call an operation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Protocol

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from eventlog.chain import sha256
from eventlog.errors import Conflict, Forbidden
from eventlog.operations import Caller
from rules_engine.core import limits
from rules_engine.core.errors import Problem, Refused
from rules_engine.core.slips import Slip
from website.kit.callers import caller_of, unsent_form
from website.kit.questions import MustAsk, NameQuestion, asking, files_in
from website.kit.slips import SlipsFound, as_mended, meant_in


class Linked(Protocol):
    def get_absolute_url(self) -> str: ...


# Calls the operation. Answers with a page, or with where to go next.
Act = Callable[[Caller, dict[str, Any]], HttpResponse | Linked | str]


class PlainForm(forms.Form):
    def show(self, problem: Problem) -> None:
        """Put a refusal beside the field that caused it."""
        self.add_error(self.field_of(problem), problem.message)

    def field_of(self, problem: Problem) -> str | None:
        return problem.field if problem.field in self.fields else None

    def mark(self, slip: Slip) -> tuple[Slip, str | None]:
        """Draws the eye to the field that holds it, and gives its name."""
        if field := self.field_of(slip):
            self.fields[field].widget.attrs["aria-invalid"] = "true"
        return slip, field


def name_field(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NAME_LENGTH, **options)


def text_field(label: str, *, required: bool = False, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 4, "maxlength": limits.TEXT_LENGTH})
    return forms.CharField(label=label, required=required, widget=widget, **options)


def date_field(label: str, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


def tick_field(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def version_field() -> forms.IntegerField:
    return forms.IntegerField(widget=forms.HiddenInput)


class WallClockField(forms.DateTimeField):
    """A time on the venue's clock, which the framework would otherwise take for its own."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        try:
            return datetime.fromisoformat(value.strip()) if value else None
        except ValueError as error:
            raise forms.ValidationError("Write a time like 2036-07-26 10:00.") from error


def form_page(
    request: HttpRequest,
    make_form: Callable[..., PlainForm],
    act: Act,
    *,
    initial: Mapping[str, Any] | None = None,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or carry it out. A refusal or a question shows it again, as it was typed."""
    posted = request.method == "POST"
    data = as_mended(request) if posted else unsent_form(request)
    files = files_in(request)
    form = make_form(initial=initial) if data is None else make_form(data, files, initial=initial)
    status = 200
    questions: Sequence[NameQuestion] = ()
    if form.is_bound and not posted:
        form.add_error(None, "You had been signed out, so this is not saved yet. Send it again.")
    elif form.is_valid():
        try:
            outcome = act(caller_of(request, command_key(request)), form.cleaned_data)
            return outcome if isinstance(outcome, HttpResponse) else redirect(outcome)
        except Forbidden:
            raise
        except MustAsk as stop:
            questions = stop.questions
        except SlipsFound as stop:
            context["slips"] = [form.mark(slip) for slip in stop.slips]
        except Conflict as conflict:
            status = 409
            form.data["version"] = (initial or {}).get("version")  # type: ignore[index]
            form.add_error(None, f"{conflict} Look at it in a new tab; save again to overwrite.")
        except Refused as refusal:
            for problem in refusal.problems:
                form.show(problem)
    context |= {
        "form": form,
        "asking": asking(request, questions, files),
        "meant": meant_in(request),
    }
    return render(request, template, context, status=status)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """For a button with no form to show again."""
    try:
        yield
    except Forbidden:
        raise
    except Refused as refusal:
        messages.error(request, str(refusal))


def notice(request: HttpRequest, title: str, text: str, status: int = 200) -> HttpResponse:
    return render(request, "notice.html", {"title": title, "text": text}, status=status)


def command_key(request: HttpRequest) -> str | None:
    """A double click is one command. Going back, changing something and saving is another."""
    if "command" not in request.POST:
        return None
    files = [(name, file.name, file.size) for name, file in request.FILES.items()]  # type: ignore[union-attr]
    return sha256(ascii((request.path, sorted(request.POST.lists()), files)).encode())
