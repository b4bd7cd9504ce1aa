from typing import Any

from rest_framework import serializers

from duellists.roster.operations import redate_transfer, transfer_duellist
from rules_engine.careers.characters import CAMPAIGN_TOTALS, IncidentRecorded, OpeningTotals
from tournaments.careers import characters
from website.kit import api
from website.kit.declared_serializers import serializer_for, with_fields_of

CharacterChangeSerializer = serializer_for(characters.describe_character)
StartingSkillsSerializer = serializer_for(characters.create_character)
StrikeSerializer = serializer_for(characters.strike_entry)
TransferDaySerializer = serializer_for(redate_transfer)


@with_fields_of(OpeningTotals)
class TotalsSerializer(api.Strict):
    """Null was not counted."""

    def to_representation(self, instance: OpeningTotals) -> dict[str, Any]:
        hidden = () if self.context["campaign"] else CAMPAIGN_TOTALS
        return {k: v for k, v in super().to_representation(instance).items() if k not in hidden}


class DatedSerializer(api.Strict):
    day = serializers.DateField(
        required=False, help_text="If absent, today, or the career's latest date if that is later."
    )


@with_fields_of(IncidentRecorded)
class IncidentSerializer(DatedSerializer):
    pass


class CharacterSerializer(serializers.Serializer[Any]):
    biography = serializers.CharField()
    retired_on = serializers.DateField(source="character.retired_on", allow_null=True)
    totals = TotalsSerializer(source="character.totals")
    incidents = serializers.DictField(child=IncidentSerializer(), help_text="By entry.")


@with_fields_of(characters.raise_skill)
class RaiseSerializer(DatedSerializer):
    pass


@with_fields_of(characters.add_line)
class AddedLineSerializer(DatedSerializer):
    pass


@with_fields_of(transfer_duellist)
class TransferSerializer(DatedSerializer):
    pass
