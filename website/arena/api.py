from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.duels.arena import operations
from tournaments.duels.arena.parties import entrant_finder
from tournaments.duels.arena.secrecy import require_referee
from tournaments.results.models.duels import Duel
from website.arena import serializers as shapes
from website.arena.fielding import Offers, design_of, offers
from website.arena.shown import viewed
from website.arena.shown_log import FightLog
from website.arena.shown_state import state_of
from website.kit import api


class Fights(api.Resource):
    """Duels at full depth. Each answer holds only what its reader may see."""

    queryset = Duel.objects.all()
    serializer_class = shapes.FightSerializer

    def retrieve(self, request: Request, slug: str) -> Response:
        """The arena as it stands, and the roll that is owed."""
        return self._state(self.get_object().id)

    @extend_schema(
        parameters=api.in_path("duellist"),
        responses=shapes.OfferSerializer(many=True),
        filters=False,
    )
    @action(["get"], True, r"vehicles/(?P<duellist>[-\w]+)")
    def offers(self, request: Request, slug: str, duellist: str) -> Response:
        """The designs that an entrant could field."""
        return self.page(self._offered(self._refereed(), duellist), shapes.OfferSerializer)

    @api.writes(shapes.FieldingSerializer, shapes.FightSerializer)
    @action(["post"], detail=True)
    def vehicles(self, request: Request, slug: str) -> Response:
        """Field a vehicle. The first takes the duel to full depth."""
        duel, given = self._refereed(), self.given(shapes.FieldingSerializer)
        choice, figures = given.pop("choice"), given.pop("rig", None) or given.pop("gamebook", None)
        offered = self._offered(duel, given["duellist"]) if choice else ()
        given["design"] = figures or design_of(offered, choice, given["design"])
        return self._state(operations.field_vehicle(self.caller, duel=duel.id, **given))

    @extend_schema(responses=shapes.LoggedSerializer(many=True), filters=False)
    @action(detail=True, url_path="actions")
    def log(self, request: Request, slug: str) -> Response:
        """Every action in order, in sentences."""
        view = viewed(self.get_object().id, self.caller)
        log = FightLog(view)
        return self.get_paginated_response(log.rows(self.paginate_queryset(log.known) or ()))

    @api.writes(shapes.ActSerializer, shapes.FightSerializer)
    @log.mapping.post
    def act(self, request: Request, slug: str) -> Response:
        """If the rolls do not see it through, it is left `pending`."""
        return self._run(operations.act, shapes.ActSerializer)

    @api.writes(api.Versioned, shapes.FightSerializer, api.in_path("entry"))
    @action(["post"], True, "actions/(?P<entry>[0-9]{1,9})/undo")
    def undo(self, request: Request, slug: str, entry: str) -> Response:
        return self._run(operations.undo_action, api.Versioned, entry=int(entry))

    @api.writes(shapes.RollsSerializer, shapes.FightSerializer)
    @action(["post"], detail=True)
    def rolls(self, request: Request, slug: str) -> Response:
        """Answer what the pending action owes."""
        return self._run(operations.answer_rolls, shapes.RollsSerializer)

    @api.writes(api.Versioned, shapes.FightSerializer)
    @action(["post"], True, "drop-action")
    def drop_action(self, request: Request, slug: str) -> Response:
        return self._run(operations.drop_action, api.Versioned)

    @api.writes(api.Versioned, shapes.FightSerializer)
    @action(["post"], True, "drop-to-plays")
    def drop_depth(self, request: Request, slug: str) -> Response:
        """Score the rest of the duel by plays alone. There is no way back."""
        return self._run(operations.drop_depth, api.Versioned)

    @extend_schema(responses=shapes.LoggedSerializer(many=True), filters=False)
    @action(detail=True)
    def audit(self, request: Request, slug: str) -> Response:
        """The actions that today's rules would decide differently, each with why as `doubt`."""
        view = viewed(self._refereed().id, self.caller)
        return self.page(FightLog(view).differences(view.fight.audit()), shapes.LoggedSerializer)

    def _refereed(self) -> Duel:
        duel: Duel = self.get_object()
        require_referee(self.caller, duel)
        return duel

    def _offered(self, duel: Duel, written: str) -> Offers:
        view = viewed(duel.id, self.caller)
        who = entrant_finder(view.history.state)(written, "duellist")
        return offers(view, duel, view.duellists[who], self.caller)

    def _run(self, operation: Callable[..., str], shape: Any, **more: Any) -> Response:
        given = self.given(shape) | more
        return self._state(operation(self.caller, duel=self.get_object().id, **given))

    def _state(self, duel: str) -> Response:
        view = viewed(duel, self.caller)
        return Response(shapes.FightSerializer(state_of(FightLog(view))).data)
