from fractions import Fraction
from typing import Annotated, Any, NamedTuple

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.roster import Duellist
from duellists.roster.finding import ids_behind
from eventlog import lanes
from eventlog.database import snapshot
from rules_engine.championship.programmes.programme import Setting
from rules_engine.core.declaring import as_answer
from tournaments.championships.programmes.showing import ShownProgramme
from tournaments.championships.winnings import winnings_in
from tournaments.results.standings.loading import played_so_far
from tournaments.results.standings.queries import titles
from tournaments.results.standings.summary import STANDINGS
from website.kit import api
from website.kit.declared_serializers import field_for, serializer_for
from website.programmes.resource import ChampionshipResource
from website.venue.next_heats import whereabouts
from website.venue.ranks import rank_by_round


class WhereaboutsSerializer(serializers.Serializer[Any]):
    duellist = api.WhoSerializer()
    round = serializers.IntegerField(source="round.number", allow_null=True)
    heat = serializers.CharField(source="heat.name", allow_null=True)
    gate = serializers.IntegerField(allow_null=True)
    setting = field_for(Setting | None, source="heat.setting")
    note = serializers.CharField(help_text="With no seat, why.")


@as_answer()
class Ranks(NamedTuple):
    duellist: Duellist
    ranks: Annotated[dict[int, int | None], "By round number."]


class OptionWonSerializer(serializers.Serializer[Any]):
    sponsor = api.WhoSerializer()
    won = api.WhoSerializer(source="backed", help_text="A duel, or the championship.")


class WinningsSerializer(serializers.Serializer[Any]):
    duellist = api.WhoSerializer()
    rank = serializers.IntegerField(source="row.rank", allow_null=True)
    duels_won = api.WhoSerializer(many=True)
    purse = field_for(Fraction, help_text="For the final rank, once that is decided.")
    duel_purses = field_for(Fraction, help_text="For places in duels.")
    fee = field_for(Fraction, help_text="For appearing, once the championship is decided.")
    total = field_for(Fraction, help_text="In dollars, before any bonus for prestige.")
    options = OptionWonSerializer(many=True, help_text="Answered or not.")


@extend_schema(parameters=api.in_path("slug"))
class Room(ChampionshipResource):
    @extend_schema(responses=WhereaboutsSerializer(many=True), parameters=[OpenApiParameter("q")])
    @action(detail=False)
    def where(self, request: Request, slug: str) -> Response:
        """Where each duellist plays next."""
        with snapshot():
            rows = whereabouts(
                ShownProgramme(self.championship, False), request.query_params.get("q", "")
            )
            return self.page(rows, WhereaboutsSerializer)

    @extend_schema(responses=serializer_for(Ranks)(many=True))
    @action(detail=False)
    def ranks(self, request: Request, slug: str) -> Response:
        """Each duellist's rank after each round. Of more than 24 rounds, an even sample."""
        lanes.take()
        with snapshot():
            rounds, rows = rank_by_round(played_so_far(self.championship.id))
        numbers = [one.number for one in rounds]
        listed = [Ranks(row.duellist, dict(zip(numbers, row.ranks, strict=True))) for row in rows]
        return self.page(listed, serializer_for(Ranks))

    @extend_schema(responses=WinningsSerializer(many=True))
    @action(detail=False)
    def prizes(self, request: Request, slug: str) -> Response:
        """Who has won what, with the campaign game on or off."""
        with snapshot():
            championship = self.championship
            response = self.page(winnings_in(championship), WinningsSerializer)
            return api.flag_behind(response, STANDINGS.is_behind(championship.id))


class TitleSerializer(serializers.Serializer[Any]):
    duellist = api.WhoSerializer()
    championship = api.WhoSerializer()
    shared = serializers.BooleanField(source="tied")


class TitleFilter(django_filters.FilterSet):
    club = django_filters.CharFilter("championship__club__slug")
    duellist = django_filters.CharFilter(method="by_duellist")

    def by_duellist(self, rows: QuerySet[Any], name: str, slug: str) -> QuerySet[Any]:
        return rows.filter(duellist__in=ids_behind(slug))


class Titles(mixins.ListModelMixin, api.Resource):
    """The winners of closed championships, newest first."""

    queryset = titles()
    serializer_class = TitleSerializer
    filterset_class = TitleFilter
