from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.clubs.roles import require
from duellists.models.clubs import Club, Duty
from eventlog import store
from eventlog.database import snapshot
from rules_engine.duel.variants.odds import odds_chart
from rules_engine.duel.variants.ruleset import CLASSIC, options, shipped
from tournaments.championships import house_rules
from tournaments.duels.rulesets import used_by
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.kit import api
from website.rulesets import queries
from website.rulesets import serializers as shapes
from website.rulesets.words import stated


class Rulesets(api.Resource):
    serializer_class = shapes.ListedRulesetSerializer
    filter_backends = ()

    @extend_schema(parameters=[shapes.UsedQuery])
    def list(self, request: Request) -> Response:
        """The presets, each with its rules in words."""
        rows = {key: stated(one) for key, one in shipped().items()}
        if slug := self.asked(shapes.UsedQuery).get("club"):
            club = get_object_or_404(Club, slug=slug).id
            require(self.caller, Duty.SCORE, club)
            rows |= {key: stated(one) for key, one in used_by(club).items()}
        listed = [shapes.ListedRuleset(key, one) for key, one in rows.items()]
        return self.page(listed, shapes.ListedRulesetSerializer)

    @extend_schema(responses=shapes.RuleOptionSerializer(many=True))
    @action(detail=False, url_path="options")
    def choices(self, request: Request) -> Response:
        """What a ruleset can choose."""
        rows = [
            shapes.ListedOption(
                field, option.title, getattr(CLASSIC, field), option.choices, option.needs
            )
            for field, option in options().items()
        ]
        return self.page(rows, shapes.RuleOptionSerializer)

    @extend_schema(parameters=[shapes.OddsQuery], responses=shapes.OddsSerializer(many=True))
    @action(detail=False)
    def odds(self, request: Request) -> Response:
        """The same shot on two dice and on three."""
        return self.page(odds_chart(**self.asked(shapes.OddsQuery)), shapes.OddsSerializer)


class DuelRules(api.Resource):
    queryset = Duel.objects.all()
    serializer_class = shapes.DuelRulesSerializer
    filter_backends = ()

    @action(detail=True)
    def ruleset(self, request: Request, slug: str) -> Response:
        return Response(self.get_serializer(queries.duel_rules(self.get_object())).data)

    @api.writes(shapes.ChooseRulesetSerializer, shapes.DuelRulesSerializer)
    @ruleset.mapping.put
    def choose(self, request: Request, slug: str) -> Response:
        """Until a vehicle is fielded."""
        given = self.given(shapes.ChooseRulesetSerializer)
        house_rules.choose_ruleset(self.caller, duel=self.get_object().id, **given)
        return self.ruleset(request, slug)

    @extend_schema(responses=shapes.DuellistLuckSerializer(many=True))
    @action(detail=True)
    def luck(self, request: Request, slug: str) -> Response:
        """Hits made and hits expected, for each who has rolled to hit."""
        caller, duel = self.caller, self.get_object()
        with snapshot():
            history = store.load(DUEL, duel.id)
            rows = queries.duel_luck(caller, DuelView(history)) if history.state.played else []
        return self.page(rows, shapes.DuellistLuckSerializer)


class ChampionshipRules(api.Resource):
    queryset = Championship.objects.none()
    serializer_class = shapes.ChampionshipRulesSerializer
    filter_backends = ()

    def get_queryset(self) -> Any:
        return Championship.seen_by(self.caller)

    @action(detail=True)
    def ruleset(self, request: Request, slug: str) -> Response:
        return Response(self.get_serializer(queries.championship_rules(self.get_object())).data)

    @api.writes(shapes.PlanRulesetSerializer, shapes.ChampionshipRulesSerializer)
    @ruleset.mapping.put
    def plan(self, request: Request, slug: str) -> Response:
        """For the championship, a round or a heat. Duels that have begun keep their own."""
        given, id = self.given(shapes.PlanRulesetSerializer), self.get_object().id
        house_rules.plan_ruleset(self.caller, championship=id, **given)
        return self.ruleset(request, slug)
