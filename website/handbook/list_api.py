from typing import Any

from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.careers.handbook import careers
from duellists.careers.summary import CAREERS
from rules_engine.careers.handbook import Listing
from website.handbook.filters import HandbookFilter
from website.kit import api
from website.kit.declared_serializers import field_for


class CareerSerializer(serializers.Serializer[Any]):
    duellist = serializers.CharField(source="duellist.slug")
    name = serializers.CharField(source="duellist.name")
    club = serializers.CharField(source="duellist.club.slug")
    handbook = field_for(Listing, source="listing")
    shots = serializers.IntegerField()
    hits = serializers.IntegerField()
    vehicle_kills = serializers.IntegerField()
    combatants_killed = serializers.IntegerField()
    deaths = serializers.IntegerField()
    sp_duels = serializers.IntegerField(help_text="Duels in which deaths were counted.")
    tha_duels = serializers.IntegerField(help_text="Duels in which shots and hits were counted.")
    cka_duels = serializers.IntegerField(help_text="Duels in which kills were counted.")


class Handbook(mixins.ListModelMixin, api.Resource):
    """Every duellist who has a result, with the tallies behind each figure."""

    queryset = careers()
    serializer_class = CareerSerializer
    filterset_class = HandbookFilter

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return api.flag_behind(super().list(request), CAREERS.is_behind())
