from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from duellists.models.aliases import one_profile_each
from duellists.models.roster import Duellist
from eventlog import store
from eventlog.errors import Forbidden
from eventlog.operations import Caller
from tournaments.duels.scoring.answers import ShownSlot
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from tournaments.rulings.protests import operations
from tournaments.rulings.protests.models import Protest
from website.kit.callers import caller_of, signed_in
from website.kit.declared_forms import with_fields_of
from website.kit.forms import PlainForm, form_page
from website.kit.paging import page_of


@with_fields_of(operations.lodge_protest)
class ProtestForm(PlainForm):
    duellist = forms.ChoiceField(label="On behalf of")
    entry = forms.TypedChoiceField(label="Against", coerce=int, empty_value=None, required=False)
    field_order = ("duellist", "entry")

    def __init__(
        self, own: Iterable[Duellist], plays: list[ShownSlot], *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        fields: Any = self.fields
        fields["duellist"].choices = [(duellist.id, duellist.name) for duellist in own]
        fields["entry"].choices = [("", "The result"), *((p["entry"], _label(p)) for p in plays)]


def _label(play: ShownSlot) -> str:
    return f"Turn {play['turn']}: {play['text']}" if play["turn"] else str(play["text"])


@signed_in
def lodge(request: HttpRequest, slug: str) -> HttpResponse:
    duel = get_object_or_404(Duel, slug=slug)
    history = store.load(DUEL, duel.id)
    if not (own := operations.protesters(caller_of(request).id, history.state)):
        raise Forbidden(operations.NO_STANDING)
    played = history.state.played
    plays = DuelView(history).timeline(played.timeline()) if played else []

    def send(caller: Caller, data: dict[str, Any]) -> str:
        operations.lodge_protest(caller, duel=duel.id, **data)
        messages.success(request, "Your protest is with the referees. Their answer will be here.")
        return reverse("protests")

    form = partial(ProtestForm, one_profile_each(own), plays)
    return form_page(request, form, send, title="Protest", submit="Send protest", up=duel)


@never_cache
@signed_in
def own_protests(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Protest.listed().filter(account=caller_of(request).id))
    return render(request, "protests/own.html", {"page": page})
