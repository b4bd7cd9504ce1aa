"""A heat becomes a duel through the usual forms, filled in from its seats and its setting."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from eventlog.errors import NotFound
from rules_engine.championship.running.flow import Flow
from rules_engine.duel.scale import Scale
from tournaments.championships.entries.listing import name_book_of
from tournaments.results.models.championships import Championship
from tournaments.results.standings.loading import played_so_far
from tournaments.results.venue_clock import day_of, today


@dataclass
class HeatToStart:
    today: date
    scale: Scale | None = None
    names: list[str] = field(default_factory=list)
    initial: dict[str, Any] = field(default_factory=dict)
    back: str = ""

    @property
    def sheet(self) -> dict[str, Any]:
        return self.initial | {f"duellist_{row}": name for row, name in enumerate(self.names)}


def heat_to_start(request: HttpRequest, parent: Club | Championship) -> HeatToStart:
    """From the `round` and, if it is drawn, the `heat` in the address."""
    if isinstance(parent, Club):
        return HeatToStart(parent.today)
    programme = parent.programme
    number = request.GET.get("round", "1" if len(programme.stages) == 1 else None)
    if number is None:
        return HeatToStart(today(programme), programme.setting.scale)
    flow = Flow(played_so_far(parent.id))
    if (card := next((card for card in flow.cards if str(card.number) == number), None)) is None:
        raise NotFound("The programme has no such round.")
    # Players come here too, and may not see a draft draw. Nobody can play one.
    heats = [] if card.draw and not card.published else card.heats
    heat = next((heat for heat in heats if heat.name == request.GET.get("heat")), None)
    setting = programme.setting_of(card.stage, heat.name if heat else "")
    day = day_of(flow, card, heat.name if heat else "")
    start = HeatToStart(day, setting.scale, back=reverse("round", args=[parent.slug, card.number]))
    start.initial = {"round": card.stage.name, "date": day}
    if heat:
        name_book, seated = (
            name_book_of(parent.club_id, parent.id),
            Duellist.objects.in_bulk(heat.seats),
        )
        # In the live form, a slash would part a name from a team.
        start.names = [
            f"[{one.slug}]" if " / " in one.name else name_book.written(one)
            for one in map(seated.__getitem__, heat.seats)
        ]
        start.initial["duel"] = heat.duel.name if heat.duel else card.duel_name(heat)
    return start
