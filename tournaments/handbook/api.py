from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.leaders.models import Tally
from duellists.leaders.summary import BESTS, TALLIES
from duellists.ratings.models import Rating
from duellists.ratings.summary import RATINGS
from duellists.roster.aliases import Aliases
from duellists.web import api
from eventlog.database import snapshot
from tournaments.duels.models import Duel
from tournaments.handbook import annuals, boards, comparing, records
from tournaments.handbook import serializers as shapes
from tournaments.handbook.selection import lines_of, years


class Figures(api.Resource):
    queryset = Tally.objects.none()
    filter_backends = ()


class Leaders(Figures):
    @extend_schema(parameters=[shapes.BoardQuery], responses=shapes.LeaderSerializer(many=True))
    @action(detail=False)
    def leaders(self, request: Request) -> Response:
        """One leaderboard, best first."""
        with snapshot():
            asked = self.asked(shapes.BoardQuery)
            key = asked["statistic"] or boards.RATING
            board = boards.board(lines_of(asked["selection"]), key, asked["min_duels"])
            response = self.page(board.leaders, shapes.LeaderSerializer)
            return api.flag_behind(response, boards.is_behind(key))

    @extend_schema(responses=shapes.RecordSerializer(many=True))
    @action(detail=False)
    def records(self, request: Request) -> Response:
        """Every record, with all who share it."""
        with snapshot():
            response = self.page(records.entries(), shapes.RecordSerializer)
            return api.flag_behind(response, BESTS.is_behind())

    @extend_schema(parameters=[shapes.PairQuery], responses=shapes.ComparisonSerializer)
    @action(detail=False)
    def compare(self, request: Request) -> Response:
        """Two duellists' lines, and the Duels in which they met."""
        with snapshot():
            asked, aliases = self.asked(shapes.PairQuery), Aliases()
            a, b = (comparing.surviving(asked[side], aliases) for side in "ab")
            if a == b:
                raise ValidationError({"b": "That is the same duellist."})
            shown = shapes.ComparisonSerializer(comparing.compare(a, b, aliases))
            return api.flag_behind(Response(shown.data), boards.is_behind())


class Annuals(Figures):
    lookup_field = "year"
    lookup_value_regex = "[0-9]{4}"

    @extend_schema(responses=shapes.YearSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The years that have a Duel, newest first."""
        found = [annuals.Annual(year, [], []) for year in years()]
        return api.flag_behind(self.page(found, shapes.YearSerializer), TALLIES.is_behind())

    @extend_schema(
        parameters=[OpenApiParameter("year", int, OpenApiParameter.PATH)],
        responses=shapes.AnnualSerializer,
    )
    def retrieve(self, request: Request, year: str) -> Response:
        """A year's champions, its leaders, and everyone's line."""
        with snapshot():
            shown = shapes.AnnualSerializer(annuals.annual(int(year)))
            return api.flag_behind(Response(shown.data), annuals.is_behind())


class Ratings(Figures):
    @extend_schema(parameters=api.in_path("slug"), responses=shapes.RatingSerializer)
    def retrieve(self, request: Request, slug: str) -> Response:
        """A duellist's rating, and what it was after each rated Duel."""
        with snapshot():
            duellist = comparing.surviving(slug, Aliases())
            rating: Any = get_object_or_404(Rating, duellist=duellist)
            duels = Duel.objects.in_bulk([step.duel for step in rating.history])
            # While ratings are behind, a step's duel may have been removed.
            rating.steps = [
                {"duel": duels[step.duel], "value": step.value}
                for step in rating.history
                if step.duel in duels
            ]
            response = Response(shapes.RatingSerializer(rating).data)
            return api.flag_behind(response, RATINGS.is_behind())
