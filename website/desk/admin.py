from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, re_path, reverse

from duellists.clubs.roles import within_duty
from duellists.models.clubs import Duty
from duellists.models.naming import fold
from duellists.roster.hiding import everyone_hidden
from eventlog.errors import Forbidden, NotFound
from eventlog.operations import Caller
from rules_engine.duel.rulings import ruling as declared
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_record import Overturned
from tournaments.duels.scoring.removing_plays import removing_plays_in
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.strikes import rulings_on
from tournaments.results.standings.queries import table_of
from tournaments.rulings.protests.models import Protest
from tournaments.rulings.protests.operations import dismiss_protest
from website.desk.case import DeskCase, on_desk
from website.desk.log import ReadOnlyAdmin
from website.desk.models import Club
from website.desk.pages import desk_url, ruling_page
from website.kit.callers import caller_of
from website.kit.declared_forms import form_for
from website.kit.forms import form_page
from website.protests.in_hand import protest_in_hand
from website.watching.replay import result_lines


def _shows(row: Any, fields: Iterable[str], words: list[str]) -> bool:
    texts = (reduce(lambda at, name: getattr(at, name, ""), f.split("__"), row) for f in fields)
    shown = fold(" ".join(map(str, texts)))
    return all(word in shown for word in words)


class DeskAdmin(ReadOnlyAdmin):
    """Shows an official the rows of their own clubs, each with the rulings that it can take."""

    rulings: Sequence[type[declared.Ruling]] = ()
    club_path = "club"

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = getattr(self.model, "listed", self.model._default_manager.all)()
        return within_duty(rows, caller_of(request), Duty.RULE, self.club_path)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Finding a text by the part that is hidden would fill in its blank."""
        found, repeats = super().get_search_results(request, queryset, search_term)
        if not (search_term and everyone_hidden()):
            return found, repeats
        words, fields = fold(search_term.replace('"', " ")).split(), self.search_fields
        unseen = [row.pk for row in found if not _shows(row, fields, words)]
        return found.exclude(pk__in=unseen), repeats

    def get_urls(self) -> list[URLPattern]:
        verbs = "|".join(kind.BUTTON.verb for kind in self.rulings)
        route = rf"^(?P<pk>\w+)/(?P<verb>{verbs})/$"
        view, name = self.admin_site.admin_view(self._rule), f"{self.opts.model_name}_rule"
        return [*([re_path(route, view, name=name)] if verbs else []), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST":
            raise Forbidden("Nothing here can be edited. Make a ruling.")
        row, protest = self.row(request, object_id), protest_in_hand(request)
        context = {"title": str(row), "row": row, "protest": protest, **self.details(row)}
        return render(request, f"desk/{self.opts.model_name}.html", self.frame(request) | context)

    def details(self, row: Any) -> dict[str, Any]:
        case = DeskCase(row)
        docket = Ruling.listed().filter(stream=case.scope.id)
        return {"offered": case.buttons(), "docket": docket}

    def row(self, request: HttpRequest, pk: str) -> Any:
        if (row := self.get_object(request, pk)) is None:
            raise NotFound(f"None of your clubs has such a {self.opts.verbose_name}.")
        return row

    def frame(self, request: HttpRequest) -> dict[str, Any]:
        return self.admin_site.each_context(request) | {"opts": self.opts}

    def _rule(self, request: HttpRequest, pk: str, verb: str) -> HttpResponse:
        kind = next(kind for kind in self.rulings if kind.BUTTON.verb == verb)
        return ruling_page(request, self.row(request, pk), kind, self.frame(request))


@admin.register(Duel)
class DuelAdmin(DeskAdmin):
    list_display = ("name", "championship", "round", "played_on", "state")
    list_select_related = ("championship",)
    search_fields = ("name", "sort_name", "championship__name")
    rulings = on_desk(Level.DUEL)

    def state(self, duel: Duel) -> str:
        states = {"Void": duel.voided_by, "Flagged": duel.flagged, "Tied": duel.tied}
        return next((s for s in states if states[s]), "Live" if duel.is_open else "Ended")

    def details(self, row: Duel) -> dict[str, Any]:
        case, timeline = DeskCase(row), []
        if case.played:
            slots = case.played.timeline()
            removals = {one.entry: one for one in removing_plays_in(row, case.played)}
            for slot, entry in zip(slots, DuelView(case.history).timeline(slots), strict=True):
                play = {**entry, "removal": removals.get(slot.entry)}
                timeline.append((play, case.buttons_on(slot)))
        return {
            "offered": case.buttons(),
            "lines": result_lines(case.history),
            "docket": rulings_on(case.history),
            "timeline": timeline,
        }


@admin.register(Championship)
class ChampionshipAdmin(DeskAdmin):
    list_display = ("name", "club")
    list_select_related = ("club",)
    search_fields = ("name", "sort_name", "club__name")
    rulings = on_desk(Level.CHAMPIONSHIP)

    def details(self, row: Championship) -> dict[str, Any]:
        table = table_of(row)
        more: dict[str, Any] = {"standings": table.duellists[:100], "duels": table.duels.values()}
        return super().details(row) | more


@admin.register(Club)
class ClubAdmin(DeskAdmin):
    list_display = ("name", "town")
    search_fields = ("name", "sort_name")
    rulings = on_desk(Level.CLUB)
    club_path = "id"


@admin.register(Ruling)
class RulingAdmin(DeskAdmin):
    list_display = ("number", "decision", "reason", "standing")
    list_display_links = ("number", "decision")
    search_fields = ("typed_reason", "duellist__name", "duel__name", "championship__name")
    rulings = (Overturned,)

    def standing(self, ruling: Ruling) -> str:
        return "In force" if ruling.in_force else f"Overturned by ruling {ruling.overturned_by}"

    def details(self, row: Ruling) -> dict[str, Any]:
        return {"docket": [row]}


@admin.register(Protest)
class ProtestAdmin(DeskAdmin):
    list_display = ("duellist", "duel", "grounds", "status")
    list_filter = ("status",)
    search_fields = ("typed_grounds", "duellist__name", "duel__name")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._dismiss)
        return [path("<slug:pk>/dismiss/", view, name="protest_dismiss"), *super().get_urls()]

    def details(self, row: Protest) -> dict[str, Any]:
        case = DeskCase(row.duel)
        slots = case.played.timeline() if row.duel and case.played else []
        named = [slot for slot in slots if slot.entry == row.entry]
        return {"play": DuelView(case.history).timeline(named)[0] if named else None}

    def _dismiss(self, request: HttpRequest, pk: str) -> HttpResponse:
        row = self.row(request, pk)

        def dismiss(caller: Caller, data: dict[str, Any]) -> str:
            dismiss_protest(caller, protest=row.id, **data)
            messages.success(request, "The protest is dismissed.")
            return reverse("admin:index")

        context: dict[str, Any] = self.frame(request) | {"row": row, "back": desk_url(row)}
        template, title = "desk/dismiss.html", "Dismiss the protest"
        form = form_for(dismiss_protest)
        return form_page(request, form, dismiss, template=template, title=title, **context)
