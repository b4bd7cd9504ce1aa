from collections.abc import Sequence
from datetime import date
from typing import Annotated, Any, NamedTuple

from rest_framework import serializers

from duellists.models.clubs import Club
from rules_engine.careers.handbook import Listing
from rules_engine.championship.planned_settings import filed_as
from rules_engine.core import limits
from rules_engine.core.declaring import BySlug, as_answer
from rules_engine.core.divisions import division_label
from tournaments.careers.handbook.annuals import Annual, Champion
from tournaments.careers.handbook.comparing import Meeting
from tournaments.careers.handbook.leaderboards import DUELS_TO_LEAD, TITLES, Leader, Leaderboard
from tournaments.careers.handbook.records import RecordBookEntry, RecordHolder
from tournaments.careers.handbook.selection import REAL_YEAR, HandbookLine, Selection
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.kit import api
from website.kit.declared_serializers import Using, field_for, serializer_for, with_fields_of


class LeaderboardQuery(serializers.Serializer[Any]):
    """The pages read their addresses with this too."""

    statistic = serializers.ChoiceField(list(TITLES), required=False, help_text="Default: rating.")
    year = serializers.IntegerField(
        required=False, min_value=limits.YEARS[0], max_value=limits.YEARS[-1], help_text=REAL_YEAR
    )
    championship = api.slug_field(Championship, queryset=Championship.public(), required=False)
    club = api.slug_field(Club, required=False, help_text="The host of the duels.")
    division = api.name_field(required=False)
    min_duels = serializers.IntegerField(
        required=False, min_value=0, help_text=f"Default: {DUELS_TO_LEAD} for a ratio or rating."
    )

    def validate_division(self, value: str) -> str:
        return filed_as(division_label(value))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        asked = {name: attrs.pop(name, None) for name in ("statistic", "min_duels")}
        return asked | {"selection": Selection(**attrs)}


class PairQuery(serializers.Serializer[Any]):
    a = serializers.SlugField(help_text="A duellist's slug.")
    b = serializers.SlugField(help_text="Another's.")


class WhoSerializer(serializers.Serializer[Any]):
    duellist = serializers.CharField(source="duellist.slug")
    name = serializers.CharField(source="duellist.name")


class HandbookLineSerializer(WhoSerializer):
    club = serializers.CharField(source="duellist.club.slug")
    handbook = field_for(Listing, source="listing")
    rating = serializers.IntegerField(allow_null=True)
    provisional = serializers.BooleanField()


@with_fields_of(Leader)
class LeaderSerializer(serializers.Serializer[Any]):
    line = HandbookLineSerializer(help_text="Over the chosen results only.")


@with_fields_of(RecordHolder)
class HolderSerializer(WhoSerializer):
    pass


@with_fields_of(RecordBookEntry)
class RecordSerializer(serializers.Serializer[Any]):
    holders = HolderSerializer(many=True, help_text="The earliest. The download has them all.")


class ComparisonSerializer(serializers.Serializer[Any]):
    a = HandbookLineSerializer()
    b = HandbookLineSerializer()
    ahead = serializers.IntegerField(source="tally.ahead", help_text="Times that a outplaced b.")
    behind = serializers.IntegerField(source="tally.behind")
    level = serializers.IntegerField(source="tally.level")
    meetings = field_for(list[Meeting])


class ChampionSerializer(WhoSerializer):
    championship = serializers.CharField(source="championship.slug")


@with_fields_of(Leaderboard)
class LeaderboardSerializer(serializers.Serializer[Any]):
    top = LeaderSerializer(many=True)


ListedYearSerializer = serializer_for(Annual)


@as_answer(schema_name="Annual")
class AnnualPage(NamedTuple):
    year: Annotated[int, REAL_YEAR]
    game_year: int
    champions: Sequence[Annotated[Champion, Using(ChampionSerializer)]]
    champion_count: int
    leaders: list[Annotated[Leaderboard, Using(LeaderboardSerializer)]]
    lines: Sequence[Annotated[HandbookLine, Using(HandbookLineSerializer)]]
    line_count: int


AnnualSerializer = serializer_for(AnnualPage)


@as_answer()
class RatingStep(NamedTuple):
    duel: BySlug[Duel]
    played_on: date | None
    value: Annotated[int, "After that duel."]


class RatingSerializer(WhoSerializer):
    value = serializers.IntegerField()
    duels = serializers.IntegerField(help_text="Rated Duels.")
    provisional = serializers.BooleanField()
    history = field_for(list[RatingStep], source="steps")
