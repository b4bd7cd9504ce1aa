from datetime import date
from typing import Annotated, Any, NamedTuple

from rest_framework import serializers

from duellists.models.clubs import Club
from rules_engine.careers.handbook import Listing
from rules_engine.championship.planned_settings import filed_as
from rules_engine.core import limits
from rules_engine.core.declaring import BySlug, as_answer
from rules_engine.core.divisions import division_label
from tournaments.careers.handbook.leaderboards import DUELS_TO_LEAD, TITLES
from tournaments.careers.handbook.selection import Selection
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.kit import api
from website.kit.declared_serializers import field_for

_REAL_YEAR = "The real year, without the site's offset."


class LeaderboardQuery(serializers.Serializer[Any]):
    """The pages read their addresses with this too."""

    statistic = serializers.ChoiceField(list(TITLES), required=False, help_text="Default: rating.")
    year = serializers.IntegerField(
        required=False, min_value=limits.YEARS[0], max_value=limits.YEARS[-1], help_text=_REAL_YEAR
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


class LeaderSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    tied = serializers.BooleanField()
    value = serializers.CharField()
    line = HandbookLineSerializer(help_text="Over the chosen results only.")


class HolderSerializer(WhoSerializer):
    year = serializers.IntegerField(allow_null=True, help_text=_REAL_YEAR)
    duel = serializers.CharField(source="duel.slug", allow_null=True)
    last_duel = serializers.CharField(source="last_duel.slug", allow_null=True)


class RecordSerializer(serializers.Serializer[Any]):
    category = serializers.CharField(help_text="duel, streak, season or career.")
    statistic = serializers.CharField()
    title = serializers.CharField()
    value = serializers.CharField()
    fewest_duels = serializers.IntegerField()
    holders = HolderSerializer(many=True, help_text="The earliest. The download has them all.")
    holder_count = serializers.IntegerField()


class FinishSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(allow_null=True)
    status = serializers.CharField()


class MeetingSerializer(serializers.Serializer[Any]):
    duel = serializers.CharField(source="duel.slug")
    played_on = serializers.DateField(source="duel.played_on", allow_null=True)
    a = FinishSerializer()
    b = FinishSerializer()


class ComparisonSerializer(serializers.Serializer[Any]):
    a = HandbookLineSerializer()
    b = HandbookLineSerializer()
    ahead = serializers.IntegerField(source="tally.ahead", help_text="Times that a outplaced b.")
    behind = serializers.IntegerField(source="tally.behind")
    level = serializers.IntegerField(source="tally.level")
    meetings = MeetingSerializer(many=True)


class ChampionSerializer(WhoSerializer):
    championship = serializers.CharField(source="championship.slug")


class LeaderboardSerializer(serializers.Serializer[Any]):
    statistic = serializers.CharField()
    fewest_duels = serializers.IntegerField()
    top = LeaderSerializer(many=True)
    level_with_top = serializers.IntegerField(help_text="Others who share the last rank shown.")


class ListedYearSerializer(serializers.Serializer[Any]):
    year = serializers.IntegerField(help_text=_REAL_YEAR)
    game_year = serializers.IntegerField()


class AnnualSerializer(ListedYearSerializer):
    champions = ChampionSerializer(many=True)
    champion_count = serializers.IntegerField()
    leaders = LeaderboardSerializer(many=True)
    lines = HandbookLineSerializer(many=True)
    line_count = serializers.IntegerField()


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
