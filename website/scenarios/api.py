from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from rules_engine.duel.scale import Scale
from rules_engine.duel.scenarios.setting_up import clean_staging
from rules_engine.duel.staging import Staging
from tournaments.championships.scenarios import Restaging, restage_championship, restage_duel
from tournaments.duels.scenarios.briefings import ShownBriefing, every_brief
from tournaments.duels.scenarios.library import arenas_of
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.kit import api
from website.scenarios import serializers as shapes
from website.scenarios.queries import scale_in, setting_in

_ANSWERS = {200: shapes.BriefingSerializer, 204: None}


class _Briefed(api.Resource):
    serializer_class = shapes.BriefingSerializer
    filter_backends = ()
    rows_name = "features"

    def briefed(self, scale: Scale | None, club: str) -> Response:
        brief = ShownBriefing.of(scale)
        return Response(self.get_serializer(brief).data) if brief else Response(status=204)

    def restaging(self) -> Restaging:
        given = self.given(shapes.StagingSerializer)
        scale, features = given.pop("scale", None), tuple(given.pop("features", ()))
        staging = clean_staging(Staging(features=features, **given)) if given["scenario"] else None
        return Restaging(staging, scale)


class Scenarios(_Briefed):
    lookup_field = "key"

    def list(self, request: Request) -> Response:
        """Each scenario's briefing, with its usual options."""
        return self.page(every_brief(), shapes.BriefingSerializer)

    @extend_schema(parameters=api.in_path("key"))
    def retrieve(self, request: Request, key: str) -> Response:
        return Response(self.get_serializer(ShownBriefing.shipped(key)).data)

    @extend_schema(
        parameters=[shapes.ArenasQuery], responses=shapes.DescribedArenaSerializer(many=True)
    )
    @action(detail=False)
    def arenas(self, request: Request) -> Response:
        """Those that a club has described, for its officials."""
        club = self.asked(shapes.ArenasQuery)["club"].id
        require(self.caller, Duty.SCORE, club)
        rows = [ShownBriefing(one, []) for one in arenas_of(club).values()]
        return self.page(rows, shapes.DescribedArenaSerializer)


class DuelScenario(_Briefed):
    queryset = Duel.objects.all()

    @extend_schema(responses=_ANSWERS)
    @action(detail=True)
    def scenario(self, request: Request, slug: str) -> Response:
        """Its briefing, or 204 if it has no scenario."""
        duel = self.get_object()
        return self.briefed(scale_in(duel)[0], duel.club_id)

    @api.writes(shapes.StagingSerializer, _ANSWERS)
    @scenario.mapping.put
    def stage(self, request: Request, slug: str) -> Response:
        """While it is open, and until a vehicle is fielded."""
        duel = self.get_object()
        restage_duel(self.caller, duel=duel.id, change=self.restaging())
        return self.scenario(request, slug)


class ChampionshipScenario(_Briefed):
    queryset = Championship.objects.none()

    def get_queryset(self) -> Any:
        return Championship.seen_by(self.caller)

    @extend_schema(parameters=[shapes.InRoundQuery], responses=_ANSWERS)
    @action(detail=True)
    def scenario(self, request: Request, slug: str) -> Response:
        """The championship's briefing or a round's, or 204 if it has no scenario."""
        found, number = self.get_object(), self.asked(shapes.InRoundQuery).get("round")
        return self.briefed(setting_in(found, number).scale, found.club_id)

    @extend_schema(parameters=[shapes.InRoundQuery])
    @api.writes(shapes.StagingSerializer, _ANSWERS)
    @scenario.mapping.put
    def plan(self, request: Request, slug: str) -> Response:
        """Duels that have begun keep their own."""
        found, number = self.get_object(), self.asked(shapes.InRoundQuery).get("round")
        change = self.restaging()
        restage_championship(self.caller, championship=found.id, number=number, change=change)
        return self.scenario(request, slug)
