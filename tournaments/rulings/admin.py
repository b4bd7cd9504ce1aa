"""The referee's desk. Its forms call operations; no row here is ever saved."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from duellists.accounts.models import Account
from duellists.careers.models import ResultLine
from duellists.clubs.roles import Duty, clubs_where
from duellists.roster.models import Duellist
from duellists.web.callers import caller_of
from duellists.web.forms import PlainForm, form_page, text_field
from eventlog.admin import ReadOnlyAdmin
from eventlog.operations import Caller
from rules_engine.sheets import Status
from tournaments.models import Championship, Duel, Ruling
from tournaments.rulings import operations


class ReasonForm(PlainForm):
    reason = text_field("Reason", required=True, help_text="This is public, and permanent.")


class DisqualifyForm(ReasonForm):
    duellist = forms.ChoiceField()
    field_order = ("duellist", "reason")

    def __init__(self, lines: QuerySet[ResultLine], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        entrants = Duellist.objects.filter(id__in=lines.values("duellist"))
        names = [entrant.name for entrant in entrants]
        choices = [
            (e.id, e.name if names.count(e.name) == 1 else f"{e.name} [{e.slug}]") for e in entrants
        ]
        self.fields["duellist"] = forms.ChoiceField(choices=[("", "Choose…"), *choices])


class DeskAdmin(ReadOnlyAdmin):
    """Shows an official the rows of their own clubs, each with one thing to do to it."""

    verb = "disqualify"

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows, caller = super().get_queryset(request), caller_of(request)
        if caller.is_administrator:
            return rows
        return rows.filter(club__in=clubs_where(caller.id, Duty.RULE))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._rule_view)
        key = "int" if self.model is Ruling else "slug"
        return [path(f"<{key}:pk>/{self.verb}/", view, name=self._url_name), *super().get_urls()]

    @admin.display(description="Rule")
    def rule_link(self, row: Any) -> str:
        url = reverse(f"admin:{self._url_name}", args=[row.pk])
        return format_html('<a class="button" href="{}">{}…</a>', url, self.verb.capitalize())

    def rule(self, request: HttpRequest, row: Any) -> HttpResponse:
        raise NotImplementedError

    def ruling_page(
        self,
        request: HttpRequest,
        make_form: Callable[..., PlainForm],
        decide: Callable[..., str],
        **context: Any,
    ) -> HttpResponse:
        def act(caller: Caller, data: dict[str, Any]) -> str:
            ruling = Ruling.listed().get(number=decide(caller, **data))
            self.message_user(request, f"{ruling}: {ruling.decision}.")
            return reverse("admin:tournaments_ruling_changelist")

        context |= self.admin_site.each_context(request) | {"opts": self.opts, "verb": self.verb}
        return form_page(request, make_form, act, template="admin/ruling_form.html", **context)

    @property
    def _url_name(self) -> str:
        return f"{self.opts.model_name}_{self.verb}"

    def _rule_view(self, request: HttpRequest, pk: Any) -> HttpResponse:
        return self.rule(request, get_object_or_404(self.get_queryset(request), pk=pk))


class ChampionshipAdmin(DeskAdmin):
    list_display = ("name", "club", "rule_link")
    list_select_related = ("club",)
    search_fields = ("name", "sort_name", "club__name")
    fields = ("name", "club", "about", "rule_link")

    def rule(self, request: HttpRequest, row: Championship) -> HttpResponse:
        lines = ResultLine.objects.filter(championship=row.id)
        return self.ruling_page(
            request,
            lambda *args, **kwargs: DisqualifyForm(lines, *args, **kwargs),
            lambda caller, **data: operations.disqualify_from_championship(
                caller, championship=row.id, **data
            ),
            title=f"Disqualify from {row}",
            effect="The duellist loses their rank. Every duel's result stands, and so do their "
            "points and statistics. The ruling can be overturned.",
        )


class DuelAdmin(DeskAdmin):
    list_display = ("name", "championship", "round", "played_on", "rule_link")
    list_select_related = ("championship",)
    search_fields = ("name", "sort_name", "championship__name")
    fields = ("name", "club", "championship", "round", "played_on", "rule_link")

    def rule(self, request: HttpRequest, row: Duel) -> HttpResponse:
        lines = ResultLine.objects.filter(duel=row.id).exclude(status=Status.DNS)
        return self.ruling_page(
            request,
            lambda *args, **kwargs: DisqualifyForm(lines, *args, **kwargs),
            lambda caller, **data: operations.disqualify_from_duel(caller, duel=row.id, **data),
            title=f"Disqualify from {row}",
            effect="The duellist loses their place and points in this duel, and those behind move "
            "up one. Shots, kills and deaths stay, everyone's. The ruling can be overturned.",
        )


class RulingAdmin(DeskAdmin):
    verb = "overturn"
    list_display = ("number", "decision", "reason", "standing", "rule_link")
    list_display_links = ("number", "decision")
    list_select_related = ("duellist", "duel", "championship")
    search_fields = ("reason", "duellist__name", "duel__name", "championship__name")
    fields = ("number", "decision", "reason", "made_by", "recorded_at", "standing", "rule_link")

    @admin.display(description="Rule")
    def rule_link(self, row: Ruling) -> str:
        return super().rule_link(row) if row.in_force else ""

    def standing(self, ruling: Ruling) -> str:
        return "In force" if ruling.in_force else f"Overturned by ruling {ruling.overturned_by}"

    def made_by(self, ruling: Ruling) -> str:
        return str(Account.objects.filter(pk=ruling.official).first() or ruling.official)

    def rule(self, request: HttpRequest, row: Ruling) -> HttpResponse:
        return self.ruling_page(
            request,
            ReasonForm,
            lambda caller, **data: operations.overturn(caller, ruling=row.number, **data),
            title=f"Overturn ruling {row.number}",
            effect=f"“{row.decision}.” Every figure goes back to what it would be without this "
            "ruling. It stays in the public record, beside the overturn.",
        )
