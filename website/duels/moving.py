"""The page on which a duel is moved."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from duellists.models.clubs import Duty
from eventlog import store
from eventlog.operations import Caller
from tournaments.duels import moving
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.kit.callers import permitted, signed_in
from website.kit.forms import PlainForm, form_page, name_field, version_field

_ALONE = "No championship"


class MoveForm(PlainForm):
    championship = forms.ChoiceField(
        required=False, help_text="One of the club's. A closed one or a draft takes no duel."
    )
    round = name_field("Round", required=False, help_text="Such as 3, or Final.")
    duel = name_field("Duel", help_text="To fill a drawn heat, give it that heat's name.")
    version = version_field()

    def __init__(self, *args: Any, row: Duel, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hosts = Championship.public().filter(club=row.club_id)
        offered = hosts.filter(closed=None) | hosts.filter(id=row.championship_id)
        choices = [*((one.id, one.name) for one in offered), ("", _ALONE)]
        self.fields["championship"].choices = choices  # type: ignore[attr-defined]


@signed_in
def move_duel(request: HttpRequest, slug: str) -> HttpResponse:
    row = permitted(request, Duty.ORGANIZE, Duel, slug)
    history = store.load(DUEL, row.id)

    def move(caller: Caller, data: dict[str, Any]) -> Duel:
        if "back" in request.POST:
            moving.move_duel_back(caller, duel=row.id, version=data["version"])
        else:
            to = moving.Place(data["championship"] or None, data["round"], data["duel"])
            moving.move_duel(caller, duel=row.id, to=to, version=data["version"])
        moved = Duel.objects.get(id=row.id)
        where = ", ".join(map(str, filter(None, [moved.championship, moved.round_title])))
        messages.success(request, f"{moved} is now in {where or 'no championship'}.")
        return moved

    former = moving.former_place(history)
    return form_page(
        request,
        partial(MoveForm, row=row),
        move,
        initial={
            "championship": row.championship_id or "",
            "round": row.round,
            "duel": row.name,
            "version": history.version,
        },
        template="duels/move.html",
        title="Move this duel",
        lead="Its results, rulings and protests go with it. It gets an address that fits, and "
        "links to the old one still work. You can move it back.",
        submit="Move duel",
        up=row,
        former=former,
        former_host=former and Championship.objects.filter(id=former.championship).first(),
        has_designs=bool(history.state.fight and row.championship_id),
    )
