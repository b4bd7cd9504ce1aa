from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.roster import Duellist
from eventlog.database import snapshot
from rules_engine.championship.programmes.presets import presets
from rules_engine.championship.programmes.proceedings import Seats
from rules_engine.championship.programmes.programme import Programme
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core import limits
from rules_engine.core.declaring import as_answer
from tournaments.championships.programmes import operations
from tournaments.championships.programmes.single_heat import start_round
from website.kit import api
from website.kit.championships import numbered
from website.kit.declarations import build
from website.kit.declared_serializers import Using, serializer_for, with_fields_of
from website.programmes.resource import ChampionshipResource
from website.programmes.serializers import (
    ProgrammeSerializer,
    StageDetailSerializer,
    StageSummarySerializer,
)

IN_CHAMPIONSHIP = r"championships/(?P<slug>[-\w]+)"
_NUMBER = [OpenApiParameter("number", int, OpenApiParameter.PATH)]

DrawingSerializer = serializer_for(operations.draw_round)
TieBreakSerializer = serializer_for(operations.break_tie)
OverruleSerializer = serializer_for(operations.overrule_list)


@with_fields_of(Seats)
class SeatsSerializer(api.Strict):
    seats = api.IdsField(
        Duellist, max_length=limits.CHAMPIONSHIP_ENTRANTS, help_text="In gate order."
    )

    def validate(self, attrs: dict[str, Any]) -> Seats:
        return build(Seats, attrs)


class SeatingSerializer(api.Versioned):
    heats = SeatsSerializer(many=True, max_length=limits.CHAMPIONSHIP_ENTRANTS)  # type: ignore[call-arg]


def _writes(request: Any) -> Callable[[Any], Any]:
    return api.writes(request, StageDetailSerializer, _NUMBER)


@extend_schema(parameters=api.in_path("slug"))
class Stages(ChampionshipResource):
    """The rounds of a programme, by position. A draft draw is shown only to officials."""

    lookup_field = "number"
    lookup_value_regex = "[0-9]{1,4}"
    serializer_class = StageSummarySerializer

    def list(self, request: Request, slug: str) -> Response:
        with snapshot():
            return self.page(self.showing().rounds, StageSummarySerializer)

    @extend_schema(responses=StageDetailSerializer, parameters=_NUMBER)
    def retrieve(self, request: Request, slug: str, number: str) -> Response:
        """Its heats, who is due in it and why, and what awaits the organizer."""
        with snapshot():
            shown = numbered(self.showing().rounds, int(number))
            context = self.get_serializer_context()
            return Response(StageDetailSerializer(shown, context=context).data)

    @_writes(DrawingSerializer)
    @action(["post"], detail=True)
    def draw(self, request: Request, **where: str) -> Response:
        """Make a draft, with the later rounds that can be planned with it."""
        return self._done(operations.draw_round, **self.given(DrawingSerializer))

    @_writes(None)
    @action(["post"], detail=True)
    def start(self, request: Request, **where: str) -> Response:
        """Seat everyone who is due in a scenario's round of one heat, and open its duel."""
        return self._done(start_round)

    @_writes(SeatingSerializer)
    @action(["put"], detail=True)
    def seats(self, request: Request, **where: str) -> Response:
        """Every drawn heat, as it is to be. Those that have begun must be as they are."""
        return self._done(operations.seat_round, **self.given(SeatingSerializer))

    @_writes(None)
    @action(["post"], detail=True)
    def publish(self, request: Request, **where: str) -> Response:
        return self._done(operations.take_step, step="publish")

    @_writes(None)
    @action(["post"], detail=True, url_path="take-back")
    def take_back(self, request: Request, **where: str) -> Response:
        """Make a published draw a draft again."""
        return self._done(operations.take_step, step="take-back")

    @_writes(None)
    @action(["post"], detail=True)
    def discard(self, request: Request, **where: str) -> Response:
        """Throw a draft away."""
        return self._done(operations.take_step, step="discard")

    @_writes(None)
    @action(["post"], detail=True)
    def reseat(self, request: Request, **where: str) -> Response:
        """Make the heats that have not begun match who is due."""
        return self._done(operations.take_step, step="reseat")

    @_writes(TieBreakSerializer)
    @action(["post"], detail=True)
    def tie(self, request: Request, **where: str) -> Response:
        """Decide a tie at the cut into this round."""
        return self._done(operations.break_tie, **self.given(TieBreakSerializer))

    @_writes(OverruleSerializer)
    @action(["post"], detail=True)
    def overrule(self, request: Request, **where: str) -> Response:
        return self._done(operations.overrule_list, **self.given(OverruleSerializer))

    def _done(self, operation: Callable[..., str], **arguments: Any) -> Response:
        number = int(self.kwargs["number"])
        operation(self.caller, championship=self.championship.id, number=number, **arguments)
        return self.retrieve(self.request, **self.kwargs)


@as_answer()
class ListedPreset(NamedTuple):
    key: str
    name: str
    summary: str
    rule: TableRule
    programme: Annotated[Programme, Using(ProgrammeSerializer)]


PresetSerializer = serializer_for(ListedPreset)


class Presets(api.Resource):
    serializer_class = PresetSerializer
    filter_backends = ()

    def list(self, request: Request) -> Response:
        """What a championship can start from."""
        rows = [
            ListedPreset(key, preset.name, preset.summary, preset.table, preset.programme)
            for key, preset in presets().items()
        ]
        return self.page(rows, PresetSerializer)
