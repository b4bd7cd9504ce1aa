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
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from duellists.roster.finding import ids_behind
from eventlog import store
from eventlog.database import snapshot
from rules_engine.core import limits
from rules_engine.core.text import name_key
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import DuelKind, Heading
from tournaments.duels import operations
from tournaments.duels.repeats import RepeatAnswer
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.duels.names import likenesses, names_on
from website.kit import api
from website.kit.declared_serializers import with_fields_of
from website.roster.asking import Likenesses, reporting
from website.watching.replay import step_of

_AS_REPORTED = "As the sheet reports it. It makes nobody a member."


@with_fields_of(SheetLine)
class FactsSerializer(api.Strict):
    """Null means not counted, which is not zero."""


class SheetLineSerializer(FactsSerializer):
    duellist = serializers.SlugField(required=False, help_text="A duellist's slug. Or give name.")
    name = serializers.CharField(
        required=False, max_length=200, help_text="Matched as on a sheet, and added if new."
    )
    points = api.PointsField(required=False, allow_null=True, help_text="The duel's score.")
    club = api.name_field(required=False, allow_blank=True, help_text=_AS_REPORTED)

    def validate(self, attrs: dict[str, Any]) -> SheetLine:
        slug, name = attrs.pop("duellist", ""), attrs.pop("name", "")
        named = Duellist.objects.filter(slug=slug).values_list("name", flat=True).first()
        if name and named and name_key(name) != name_key(named):
            raise serializers.ValidationError({"name": f"The duellist {slug} is called {named}."})
        attrs.setdefault("combatants_killed", attrs.get("kills"))
        return SheetLine(f"[{slug}]" if slug else name, **attrs)


class ResultSerializer(FactsSerializer):
    """A line of a sheet once places are worked out and rulings applied."""

    duel = serializers.SerializerMethodField()
    duellist = serializers.CharField(source="duellist.slug")
    name = serializers.CharField(source="duellist.name")
    played_on = serializers.DateField(allow_null=True)
    kind = api.EnumField(DuelKind)
    division = serializers.CharField(help_text="The duel's own, or else its programme's.")
    arena = serializers.CharField(help_text="The duel's own, or else its programme's.")
    score = serializers.CharField(allow_null=True)
    club = serializers.CharField(source="reported_club", help_text=_AS_REPORTED)

    def get_duel(self, line: Any) -> str:
        """Only a row's slug gives way to a stand-in."""
        return Duel(id=line.duel, club_id=line.club, slug=line.duel_slug).slug


class HostedSerializer(api.NamedSerializer):
    club = api.slug_field(Club, required=False, help_text="Needed only with no championship.")
    championship = api.slug_field(Championship, required=False, allow_null=True)


@with_fields_of(Heading)
class DuelSerializer(HostedSerializer):
    entrants = serializers.IntegerField(read_only=True)
    scale_name = serializers.CharField(read_only=True, help_text="Empty if it is only a sheet.")
    is_open = serializers.BooleanField(read_only=True, help_text="It is being scored now.")
    voided_by = serializers.IntegerField(read_only=True, allow_null=True, help_text="A ruling.")
    flagged = serializers.BooleanField(read_only=True, help_text="A play is in doubt.")
    tied = serializers.BooleanField(read_only=True, help_text="A tie for first awaits a referee.")


class DuelSheetSerializer(DuelSerializer):
    sheet = SheetLineSerializer(many=True, allow_empty=False, max_length=limits.DUEL_ENTRANTS)  # type: ignore[call-arg]
    results = ResultSerializer(many=True, read_only=True)


class AnotherSerializer(api.Strict):
    another = serializers.BooleanField(
        required=False, write_only=True, help_text="It is not the recorded duel that it resembles."
    )


def repeat_answer_in(given: dict[str, Any]) -> RepeatAnswer:
    return RepeatAnswer(given.pop("another", False))


class NewDuelSerializer(AnotherSerializer, DuelSheetSerializer):
    pass


class RecordedDuelSerializer(Likenesses, DuelSheetSerializer):
    pass


class DuelCorrectionSerializer(api.Versioned, RecordedDuelSerializer):
    pass


class StepQuery(serializers.Serializer[Any]):
    version = serializers.IntegerField(required=False, help_text="If absent, the latest.")


class StepLineSerializer(FactsSerializer):
    duellist = serializers.CharField()
    name = serializers.CharField()
    score = serializers.CharField(allow_null=True)


class StepSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    versions = serializers.IntegerField()
    position = serializers.IntegerField(help_text="In the log, as a table's `as_of` takes it.")
    recorded_at = serializers.CharField()
    happened = serializers.CharField()
    void = serializers.BooleanField()
    struck_by = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The championship's rulings that strike a line. At the last step, as of now.",
    )
    lines = StepLineSerializer(many=True)


def host_of(given: dict[str, Any]) -> dict[str, Any]:
    """Takes a new duel's club and championship out of a request, as ids."""
    club, championship = given.pop("club", None), given.pop("championship", None)
    if not (club or championship):
        raise serializers.ValidationError("Name the championship or, if none, the club.")
    return {
        "club": club.id if club else championship.club_id,
        "championship": championship and championship.id,
    }


class DuelFilter(api.NamedFilter):
    club = django_filters.CharFilter("club__slug")
    championship = django_filters.CharFilter("championship__slug")
    round = django_filters.CharFilter()
    is_open = django_filters.BooleanFilter()
    flagged = django_filters.BooleanFilter()
    tied = django_filters.BooleanFilter()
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
            return Response(StepSerializer(step_of(self.get_object(), **query.validated_data)).data)

    @api.writes(NewDuelSerializer, {201: RecordedDuelSerializer})
    def create(self, request: Request) -> Response:
        given = self.given(NewDuelSerializer)
        host, lines = host_of(given), given.pop("sheet")
        found = likenesses(**host, names=names_on(lines))
        repeat = repeat_answer_in(given)
        id = operations.record_duel(
            self.caller, **host, lines=lines, heading=Heading(**given), repeat=repeat
        )
        return reporting(self._whole(id, status.HTTP_201_CREATED), found)

    @api.writes(DuelCorrectionSerializer, RecordedDuelSerializer)
    def update(self, request: Request, slug: str) -> Response:
        """Correct a duel quietly. Send it whole: what is left out becomes blank."""
        given, duel = self.given(DuelCorrectionSerializer), self.get_object()
        for parent in ("club", "championship"):
            if given.pop(parent, getattr(duel, parent)) != getattr(duel, parent):
                raise serializers.ValidationError({parent: "A duel cannot be moved."})
        lines, version = given.pop("sheet"), given.pop("version", None)
        found = likenesses(duel.club_id, duel.championship_id, names_on(lines))
        id = operations.correct_duel(
            self.caller, duel=duel.id, heading=Heading(**given), lines=lines, version=version
        )
        return reporting(self._whole(id), found)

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
