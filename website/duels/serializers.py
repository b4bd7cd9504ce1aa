"""Duels, their sheets and their results in the API."""

from typing import Any

from rest_framework import serializers

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from rules_engine.core import limits
from rules_engine.core.text import name_key
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import DuelKind, Heading
from tournaments.duels.repeats import RepeatAnswer
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.kit import api
from website.kit.declared_serializers import with_fields_of
from website.kit.slips import Slips
from website.roster.asking import Likenesses
from website.watching.replay import Step, StepLine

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


class RecordedDuelSerializer(Likenesses, Slips, DuelSheetSerializer):
    pass


class DuelCorrectionSerializer(api.Versioned, RecordedDuelSerializer):
    pass


class MoveSerializer(api.Versioned):
    championship = api.id_field(
        Championship, required=False, allow_null=True, help_text="Null for none."
    )
    round = api.name_field(required=False, allow_blank=True)
    name = api.name_field(required=False)


class StepQuery(serializers.Serializer[Any]):
    version = serializers.IntegerField(required=False, help_text="If absent, the latest.")


@with_fields_of(StepLine)
class StepLineSerializer(FactsSerializer):
    pass


@with_fields_of(Step)
class StepSerializer(serializers.Serializer[Any]):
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
