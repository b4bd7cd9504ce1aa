from collections.abc import Callable
from dataclasses import replace as with_fields
from functools import partial
from types import MappingProxyType
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec.structs import replace
from rest_framework import permissions, status
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import action
from rest_framework.exceptions import NotAuthenticated
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.clubs.roles import require
from duellists.models.accounts import Token
from duellists.models.clubs import Duty
from duellists.roster.lookalikes import Likeness
from eventlog import store, visibility
from eventlog.operations import Caller
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_record import Reopened
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.stream import Heading
from tournaments.duels.scales.staging import for_duel
from tournaments.duels.scoring import operations, passes
from tournaments.duels.scoring.answers import Live
from tournaments.duels.scoring.ending import ending_now
from tournaments.duels.scoring.models import ScoringPass
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import make_ruling
from website.accounts.authentication import BearerAuthentication
from website.duels.names import likenesses
from website.duels.serializers import DuelSerializer, host_of, repeat_answer_in
from website.kit import api
from website.kit.api import ReasonSerializer
from website.kit.api_limits import whole_number_in
from website.push.responses import EVENT_STREAM, AnyAccept, api_response
from website.push.roles import by_session, by_token, role_check
from website.roster.asking import reporting
from website.scales.serializers import as_json
from website.scoring import serializers as shapes
from website.scoring.authentication import PassAuthentication
from website.watching import feeds

_SINCE = OpenApiParameter("since", int, description="If this is still the version, answers 204.")
_LAST_EVENT_ID = OpenApiParameter(
    "Last-Event-ID",
    location=OpenApiParameter.HEADER,
    description="If this is still the version, the stream begins with the next change.",
)
_EVENT = {
    "type": "object",
    "required": ["id", "data"],
    "properties": {
        "id": {"type": "string", "description": "The duel's version."},
        "data": {
            "type": "string",
            "contentMediaType": "application/json",
            "contentSchema": {"$ref": "#/components/schemas/Live"},
        },
    },
}


class Scoring(api.Resource):
    """Duels that are scored play by play."""

    queryset = Duel.objects.all()
    serializer_class = DuelSerializer
    authentication_classes = (BearerAuthentication, PassAuthentication, SessionAuthentication)
    # A pass is no account. Each operation checks its caller.
    permission_classes = (permissions.AllowAny,)
    field_names = MappingProxyType({"duel": "name", "date": "played_on"})
    rows_name = "entrants"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if isinstance(request.auth, ScoringPass) and visibility.hidden_owners():
            # The default manager leaves out the duel until its club has been admitted.
            own = Duel._base_manager.filter(id=request.auth.duel)
            if duel := own.filter(slug=kwargs.get("slug", "")).first():
                visibility.admit(duel.club_id)

    @property
    def caller(self) -> Caller:
        caller = super().caller
        if isinstance(self.request.auth, ScoringPass):
            return with_fields(caller, id=self.request.auth.actor)
        if not caller.id:
            raise NotAuthenticated
        return caller

    @api.writes(shapes.StartSerializer, {201: shapes.StartedSerializer})
    def create(self, request: Request) -> Response:
        """Start a duel."""
        caller, given = self.caller, self.given(shapes.StartSerializer)
        host = host_of(given)
        found = likenesses(**host, names=[entrant["name"] for entrant in given["entrants"]])
        id = operations.start_duel(
            caller,
            **host,
            repeat=repeat_answer_in(given),
            scale=given.pop("scale"),
            ruleset=given.pop("ruleset", None),
            entrants=[(entrant["name"], entrant["team"]) for entrant in given.pop("entrants")],
            switches=Switches(**_switches(given)),
            heading=Heading(**given),
        )
        return reporting(self.answer(id, status.HTTP_201_CREATED), found)

    @extend_schema(parameters=[_SINCE], responses={200: shapes.LiveSerializer, 204: None})
    def retrieve(self, request: Request, slug: str) -> Response:
        """The duel as it stands: who is running, scores, places and the latest plays."""
        id = self._id()
        if whole_number_in(request, "since") == store.version(DUEL, id):
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response(_live(id))

    @extend_schema(parameters=[_LAST_EVENT_ID], responses={(200, EVENT_STREAM): _EVENT})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def events(self, request: Request, slug: str) -> HttpResponseBase:
        """Server-sent events. Each `id` is the duel's version, and its data the duel as it stands.

        Changes that come close together may share one event.
        """
        duel = self.get_object()
        heard = request.headers.get(_LAST_EVENT_ID.name)
        role = role_check(self._caller_later(), duel.club_id, duel.id)
        return api_response(request, feeds.duel_feed(duel, feeds.as_json), role, heard)

    @api.writes(shapes.AmendSerializer, shapes.LiveSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        caller, given, view = self.caller, self.given(shapes.AmendSerializer), self._view()
        switches = replace(view.played.switches, **_switches(given))
        heading = replace(view.history.state.heading, **given)
        id = operations.amend_duel(caller, duel=view.history.id, heading=heading, switches=switches)
        return Response(_live(id))

    @extend_schema(responses=shapes.EntrySerializer(many=True), filters=False)
    @action(detail=True)
    def plays(self, request: Request, slug: str) -> Response:
        """Every play that stands, in order."""
        view = self._view()
        return self.get_paginated_response(view.entries(self.paginate_queryset(view.told) or ()))

    @api.writes(shapes.PlaySerializer, {201: shapes.RecordedPlaySerializer})
    @plays.mapping.post
    def record(self, request: Request, slug: str) -> Response:
        id, caller, play = self._id(), self.caller, self.read(shapes.PlaySerializer)
        found = _likenesses(caller, id, play)
        entry = int(operations.record_play(caller, duel=id, play=play))
        with store.recalled(DUEL, id) as history:
            view = DuelView(history)
            told = view.entries(one for one in reversed(view.told) if one.entry == entry)
        answer = dict(told[0]) if told else {"entry": entry}
        return reporting(Response(answer, status.HTTP_201_CREATED), found)

    @api.writes(None, {204: None}, api.in_path("entry"))
    @action(["delete"], True, "plays/(?P<entry>[0-9]{1,9})")
    def undo(self, request: Request, slug: str, entry: str) -> Response:
        operations.undo_play(self.caller, duel=self._id(), entry=int(entry))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @api.writes(shapes.TapSerializer, shapes.TapAnswerSerializer)
    @action(["post"], detail=True)
    def taps(self, request: Request, slug: str) -> Response:
        """What a console sends. Safe to repeat. If the duel has closed, it is held."""
        id, caller, given = self._id(), self.caller, self.given(shapes.TapSerializer)
        found = _likenesses(caller, id, given["tap"].play)
        if found and given["ask"]:
            outcome = "asked"
        else:
            outcome = operations.send_tap(caller, duel=id, tap=given["tap"])
        return reporting(Response({"outcome": outcome, "live": _live(id)}), found)

    @extend_schema(responses=shapes.EndingNowSerializer)
    @action(detail=True)
    def ending(self, request: Request, slug: str) -> Response:
        """Who wins if the duel ends now, and whether a held tap would change that."""
        caller, duel = self.caller, self.get_object()
        passes.require_scorer(caller, duel.club_id, duel.id)
        return Response(ending_now(self._view()))

    @api.writes(shapes.CloseSerializer, shapes.LiveSerializer)
    @action(["post"], detail=True)
    def close(self, request: Request, slug: str) -> Response:
        caller, given, view = self.caller, self.given(shapes.CloseSerializer), self._view()
        ids = {slug: id for id, one in view.duellists.items() for slug in (one.slug, one.own_slug)}
        named = {
            field: tuple(ids.get(slug, slug) for slug in given[field])
            for field in ("winners", "order")
            if given.get(field) is not None
        }
        call = Call(named.get("winners"), named.get("order", ()), given.get("reason", ""))
        id, version = view.history.id, given.get("version")
        return Response(_live(operations.close_duel(caller, duel=id, call=call, version=version)))

    @api.writes(ReasonSerializer, shapes.LiveSerializer)
    @action(["post"], detail=True)
    def reopen(self, request: Request, slug: str) -> Response:
        """This is a ruling, with a public number."""
        caller, id = self.caller, self._id()
        draft = Reopened(**self.given(ReasonSerializer))
        make_ruling(caller, scope=Scope(Level.DUEL, id), draft=draft)
        return Response(_live(id))

    @extend_schema(responses=shapes.SlotSerializer(many=True), filters=False)
    @action(detail=True)
    def timeline(self, request: Request, slug: str) -> Response:
        """Every play in its place, the void ones too, with the rulings on each."""
        view = self._view()
        slots = self.paginate_queryset(view.played.timeline()) or ()
        return self.get_paginated_response(view.timeline(slots))

    @extend_schema(responses=shapes.RestateSerializer)
    @action(detail=True)
    def scale(self, request: Request, slug: str) -> Response:
        view = self._view()
        return Response({"scale": as_json(view.played.scale)})

    @api.writes(shapes.RestateSerializer, shapes.LiveSerializer)
    @scale.mapping.put
    def restate(self, request: Request, slug: str) -> Response:
        """Score an open duel again on another scale. For a closed one, rule `rescored`."""
        caller, given = self.caller, self.given(shapes.RestateSerializer)
        duel = self.get_object()
        scale = for_duel(duel, **given)
        return Response(_live(operations.restate_scale(caller, duel=duel.id, scale=scale)))

    @extend_schema(responses=shapes.HeldSerializer(many=True), filters=False)
    @action(detail=True)
    def held(self, request: Request, slug: str) -> Response:
        """Taps that arrived after the duel closed, or after a rival claim to a kill."""
        require(self.caller, Duty.RULE, self.get_object().club_id)
        return self.page(self._view().held(), shapes.HeldSerializer)

    @api.writes(shapes.HeldSerializer, shapes.LiveSerializer)
    @held.mapping.post
    def settle(self, request: Request, slug: str) -> Response:
        caller, given = self.caller, self.given(shapes.HeldSerializer)
        return Response(_live(operations.settle_held_tap(caller, duel=self._id(), **given)))

    @extend_schema(responses=shapes.PassSerializer(many=True), filters=False)
    @action(detail=True, url_path="passes")
    def list_passes(self, request: Request, slug: str) -> Response:
        require(self.caller, Duty.SCORE, self.get_object().club_id)
        return self.page(ScoringPass.valid().filter(duel=self._id()), shapes.PassSerializer)

    @api.writes(shapes.PassSerializer, {201: shapes.PassSerializer})
    @list_passes.mapping.post
    def issue_pass(self, request: Request, slug: str) -> Response:
        id = passes.issue_pass(self.caller, duel=self._id(), **self.given(shapes.PassSerializer))
        return self.answer(id, status.HTTP_201_CREATED, shapes.PassSerializer, ScoringPass.objects)

    @api.writes(None, {204: None}, api.in_path("id"))
    @action(["delete"], True, r"passes/(?P<id>\w+)")
    def revoke_pass(self, request: Request, slug: str, id: str) -> Response:
        passes.revoke_pass(self.caller, duel=self._id(), id=id)
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _caller_later(self) -> Callable[[], Caller]:
        held = self.request.auth
        if isinstance(held, ScoringPass):
            return partial(Caller, held.actor)
        return by_token(held) if isinstance(held, Token) else by_session(self.request)

    def _id(self) -> str:
        ids = self.get_queryset().values_list("id", flat=True)
        return str(get_object_or_404(ids, slug=self.kwargs["slug"]))

    def _view(self) -> DuelView:
        return DuelView(store.load(DUEL, self._id()))


def _live(duel: str) -> Live:
    with store.recalled(DUEL, duel) as history:
        return DuelView(history).live()


def _likenesses(caller: Caller, duel: str, play: Play | None) -> list[Likeness]:
    if not (play and operations.enters(play)):
        return []
    state = store.load(DUEL, duel).state
    passes.require_scorer(caller, state.club, duel)
    return likenesses(state.club, state.championship, [play.duellist], state.entrants)


def _switches(given: dict[str, Any]) -> dict[str, bool]:
    return {name: given.pop(name) for name in Switches.__struct_fields__ if name in given}
