from types import MappingProxyType
from typing import Any

import django_filters
from django.db.models import OuterRef, Subquery
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.careers import ResultLine
from duellists.models.roster import Duellist
from duellists.roster.finding import ids_behind
from eventlog import store
from eventlog.database import snapshot
from rules_engine.duel.stream import Heading
from tournaments.duels import moving, operations
from tournaments.duels.slips import slips_in_correction, slips_in_sheet
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.duels.names import likenesses, names_on
from website.duels.serializers import (
    DuelCorrectionSerializer,
    DuelSerializer,
    DuelSheetSerializer,
    MoveSerializer,
    NewDuelSerializer,
    RecordedDuelSerializer,
    ResultSerializer,
    StepQuery,
    StepSerializer,
    host_of,
    repeat_answer_in,
)
from website.kit import api
from website.kit.filters import YesOrNoFilter
from website.kit.slips import with_slips
from website.roster.asking import reporting
from website.watching.replay import step_of


class DuelFilter(api.NamedFilter):
    club = django_filters.CharFilter("club__slug")
    championship = django_filters.CharFilter("championship__slug")
    round = django_filters.CharFilter()
    is_open = YesOrNoFilter()
    flagged = YesOrNoFilter()
    tied = YesOrNoFilter()
    played = django_filters.DateFromToRangeFilter("played_on")


class ResultFilter(django_filters.FilterSet):
    duellist = django_filters.CharFilter(method="by_duellist")
    duel = django_filters.CharFilter(method="within")
    championship = django_filters.CharFilter(method="within")

    def by_duellist(self, rows: Any, name: str, slug: str) -> Any:
        return rows.filter(duellist__in=ids_behind(slug))

    def within(self, rows: Any, name: str, slug: str) -> Any:
        parents: Any = Duel.objects if name == "duel" else Championship.objects
        return rows.filter(**{f"{name}__in": parents.filter(slug=slug).values("id")})


class Results(mixins.ListModelMixin, api.Resource):
    """Result lines, newest duel first: everything that tables and careers are worked out from."""

    queryset = (
        ResultLine.objects.select_related("duellist")
        .annotate(duel_slug=Subquery(Duel.objects.filter(id=OuterRef("duel")).values("slug")))
        .order_by("-opened", "order")
    )
    serializer_class = ResultSerializer
    filterset_class = ResultFilter


class Duels(mixins.ListModelMixin, api.Resource):
    queryset = Duel.objects.select_related("club", "championship")
    serializer_class = DuelSerializer
    filterset_class = DuelFilter
    field_names = MappingProxyType({"duel": "name", "date": "played_on"})

    @extend_schema(responses=DuelSheetSerializer)
    def retrieve(self, request: Request, slug: str) -> Response:
        """A duel with its `sheet` as recorded, and its `results` with rulings applied."""
        return self._whole(self.get_object().id)

    @extend_schema(parameters=[StepQuery], responses=StepSerializer)
    @action(detail=True)
    def replay(self, request: Request, slug: str) -> Response:
        """The duel as it stood after one of its events."""
        query = StepQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        with snapshot():
            step = step_of(self.caller, self.get_object(), **query.validated_data)
            return Response(StepSerializer(step).data)

    @api.writes(NewDuelSerializer, {201: RecordedDuelSerializer})
    def create(self, request: Request) -> Response:
        given = self.given(NewDuelSerializer)
        host, lines = host_of(given), given.pop("sheet")
        found = likenesses(**host, names=names_on(lines))
        repeat = repeat_answer_in(given)
        heading = Heading(**given)
        slips = slips_in_sheet(host["championship"], heading, lines)
        id = operations.record_duel(
            self.caller, **host, lines=lines, heading=heading, repeat=repeat
        )
        answer = reporting(self._whole(id, status.HTTP_201_CREATED), found)
        return with_slips(answer, slips, self.field_names)

    @api.writes(DuelCorrectionSerializer, RecordedDuelSerializer)
    def update(self, request: Request, slug: str) -> Response:
        """Correct a duel quietly. Send it whole: what is left out becomes blank."""
        given, duel = self.given(DuelCorrectionSerializer), self.get_object()
        for parent in ("club", "championship"):
            if given.pop(parent, getattr(duel, parent)) != getattr(duel, parent):
                advice = "A correction cannot move a duel. Within its club, post to its `move/`."
                raise serializers.ValidationError({parent: advice})
        lines, version = given.pop("sheet"), given.pop("version", None)
        found = likenesses(duel.club_id, duel.championship_id, names_on(lines))
        heading = Heading(**given)
        slips = slips_in_correction(duel, heading, lines)
        id = operations.correct_duel(
            self.caller, duel=duel.id, heading=heading, lines=lines, version=version
        )
        return with_slips(reporting(self._whole(id), found), slips, self.field_names)

    @api.writes(MoveSerializer, DuelSheetSerializer)
    @action(["post"], detail=True)
    def move(self, request: Request, slug: str) -> Response:
        """Move a duel to another championship of its club, or round. What is left out stays."""
        given, duel = self.given(MoveSerializer), self.get_object()
        championship = given.get("championship", duel.championship_id)
        to = moving.Place(championship, given.get("round"), given.get("name"))
        moved = moving.move_duel(self.caller, duel=duel.id, to=to, version=given.get("version"))
        return self._whole(moved)

    @api.writes(api.Versioned, DuelSheetSerializer)
    @action(["post"], detail=True, url_path="move-back")
    def move_back(self, request: Request, slug: str) -> Response:
        """Return a duel to where it was before its latest move."""
        given, duel = self.given(api.Versioned), self.get_object()
        return self._whole(moving.move_duel_back(self.caller, duel=duel.id, **given))

    @api.writes(None, {204: None})
    def destroy(self, request: Request, slug: str) -> Response:
        """Remove a duel that was entered by mistake."""
        operations.remove_duel(self.caller, slug=slug)
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _whole(self, id: str, status: int = 200) -> Response:
        with snapshot():
            duel: Any = get_object_or_404(self.get_queryset(), id=id)
            lines = store.load(DUEL, id).state.lines
            known = Duellist.objects.in_bulk([line.duellist for line in lines])
            duel.sheet = [
                asdict(line) | {"duellist": known[line.duellist].slug, "name": known[line.duellist]}
                for line in lines
            ]
            duel.results = Results.queryset.filter(duel=id)
            return Response(DuelSheetSerializer(duel).data, status)
