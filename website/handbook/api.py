from typing import Any

from django.core.paginator import Page, Paginator
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.careers.ratings import RATINGS
from duellists.careers.records import BESTS
from duellists.careers.tallies import TALLIES
from duellists.models.aliases import Aliases
from duellists.models.leaders import Tally
from duellists.models.ratings import Rating
from eventlog.database import snapshot
from tournaments.careers.handbook import annuals, comparing, leaderboards, records, stored
from tournaments.careers.handbook.ranking import LEADERBOARDS
from tournaments.results.models.duels import Duel
from website.handbook import serializers as shapes
from website.handbook.finding import annual_or_404, survivor_or_404
from website.kit import api
from website.kit.api_limits import whole_number_in


class Figures(api.Resource):
    queryset = Tally.objects.none()
    filter_backends = ()


class Leaders(Figures):
    @extend_schema(
        parameters=[shapes.LeaderboardQuery], responses=shapes.LeaderSerializer(many=True)
    )
    @action(detail=False)
    def leaders(self, request: Request) -> Response:
        """One leaderboard, best first."""
        with snapshot():
            asked = self.asked(shapes.LeaderboardQuery)
            key = asked["statistic"] or leaderboards.RATING
            leaderboard = stored.leaderboards_of(asked["selection"], key, asked["min_duels"])[0]
            response = self.page(leaderboard.leaders, shapes.LeaderSerializer)
            return api.flag_behind(response, LEADERBOARDS.is_behind())

    @extend_schema(responses=shapes.RecordSerializer(many=True))
    @action(detail=False)
    def records(self, request: Request) -> Response:
        """Every record, with the earliest of those who share it."""
        with snapshot():
            response = self.page(records.entries(records.NAMED), shapes.RecordSerializer)
            return api.flag_behind(response, BESTS.is_behind())

    @extend_schema(parameters=[shapes.PairQuery], responses=shapes.ComparisonSerializer)
    @action(detail=False)
    def compare(self, request: Request) -> Response:
        """Two duellists' lines, and the Duels in which they met."""
        with snapshot():
            asked, aliases = self.asked(shapes.PairQuery), Aliases()
            a, b = (survivor_or_404(asked[side], aliases) for side in "ab")
            if a == b:
                raise ValidationError({"b": "That is the same duellist."})
            shown = shapes.ComparisonSerializer(comparing.compare(a, b, aliases))
            return api.flag_behind(Response(shown.data), TALLIES.is_behind() or RATINGS.is_behind())


class Annuals(Figures):
    lookup_field = "year"
    lookup_value_regex = "[0-9]{4}"

    @extend_schema(responses=shapes.ListedYearSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The years that have a Duel, newest first."""
        found = [annuals.Annual(year) for year in stored.years()]
        return api.flag_behind(
            self.page(found, shapes.ListedYearSerializer), LEADERBOARDS.is_behind()
        )

    @extend_schema(
        parameters=[
            OpenApiParameter("year", int, OpenApiParameter.PATH),
            OpenApiParameter(
                "page", int, description=f"Of `lines`, {annuals.LINES_A_PAGE} at a time."
            ),
            OpenApiParameter(
                "champions",
                int,
                description=f"The page of `champions`, {annuals.CHAMPIONS_A_PAGE} at a time.",
            ),
        ],
        responses=shapes.AnnualSerializer,
    )
    def retrieve(self, request: Request, year: str) -> Response:
        """A year's champions, its leaders, and its duellists' lines by name."""
        with snapshot():
            found = annual_or_404(year)
            champions = _page(request, found.champions, annuals.CHAMPIONS_A_PAGE, "champions")
            page = shapes.AnnualPage(
                year=found.year,
                game_year=found.game_year,
                champions=champions,
                champion_count=len(found.champions),
                leaders=found.leaders,
                lines=_page(request, found.lines, annuals.LINES_A_PAGE, "page"),
                line_count=len(found.lines),
            )
            shown = shapes.AnnualSerializer(page)
            return api.flag_behind(Response(shown.data), annuals.is_behind())


class Ratings(Figures):
    @extend_schema(parameters=api.in_path("slug"), responses=shapes.RatingSerializer)
    def retrieve(self, request: Request, slug: str) -> Response:
        """A duellist's rating, and what it was after each rated Duel."""
        with snapshot():
            duellist = survivor_or_404(slug, Aliases())
            rating: Any = get_object_or_404(Rating, duellist=duellist)
            duels = Duel.objects.in_bulk([step.duel for step in rating.history])
            # While ratings are behind, a step's duel may have been removed.
            rating.steps = [
                shapes.RatingStep(duels[step.duel], duels[step.duel].played_on, step.value)
                for step in rating.history
                if step.duel in duels
            ]
            response = Response(shapes.RatingSerializer(rating).data)
            return api.flag_behind(response, RATINGS.is_behind())


def _page(request: Request, rows: Any, size: int, parameter: str) -> Page[Any]:
    return Paginator(rows, size).get_page(whole_number_in(request, parameter))
