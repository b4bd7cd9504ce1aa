"""Contracts and options in the API."""

from typing import Any

from rest_framework import serializers

from rules_engine.people.contracts import ContractEntry, Terms, Year
from tournaments.sponsors.contracts import operations
from website.kit import api
from website.kit.declared_serializers import field_for, serializer_for, with_fields_of

OfferSerializer = serializer_for(operations.offer_contract)
ContractEndSerializer = serializer_for(operations.end_contract)
TripSerializer = serializer_for(operations.log_trip)
PurchaseSerializer = serializer_for(operations.log_purchase)


class ContractPostingSerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    amount = api.PointsField()
    rule = serializers.CharField()


class ContractSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    page = serializers.CharField(source="contract.get_absolute_url")
    sponsor = serializers.CharField(source="sponsor.slug")
    duellist = serializers.CharField(source="duellist.slug")
    on = serializers.DateField(help_text="The day that the status, year and sums are for.")
    status = serializers.CharField(
        help_text="offered, declined, withdrawn, signed (yet to start), running, expired or ended."
    )
    terms = field_for(Terms, source="state.terms")
    starts = serializers.DateField(source="state.starts")
    last_day = serializers.DateField(source="state.last_day", allow_null=True)
    reason = serializers.CharField(source="state.ended.reason", allow_null=True)
    won = api.NamedSerializer(source="contract.won", allow_null=True, help_text="Its source.")
    flag = serializers.CharField(help_text="Why its source no longer holds. Empty if it does.")
    year = field_for(Year | None, help_text="Null unless it is running.")
    earned = api.PointsField()
    spent = api.PointsField()


class WholeContractSerializer(ContractSerializer):
    entries = field_for(list[ContractEntry], source="state.entries")
    postings = ContractPostingSerializer(many=True)


class OptionSerializer(serializers.Serializer[Any]):
    sponsor = serializers.CharField(source="sponsor.slug")
    sponsor_name = serializers.CharField(source="sponsor.name")
    duellist = serializers.CharField(source="duellist.slug")
    duel = serializers.CharField(source="backing.duel.slug", allow_null=True)
    championship = serializers.CharField(source="backing.championship.slug", allow_null=True)
    won_on = serializers.DateField(allow_null=True)
    terms = field_for(Terms, source="sponsor.terms")
    version = serializers.IntegerField(source="sponsor.version", help_text="The sponsor's.")


class DealingsSerializer(serializers.Serializer[Any]):
    on = serializers.DateField()
    contracts = ContractSerializer(many=True)
    options = OptionSerializer(many=True)
    backers = api.NamedSerializer(many=True)


@with_fields_of(operations.answer_option)
class OptionAnswerSerializer(api.Versioned):
    duel = serializers.SlugField(required=False)
    championship = serializers.SlugField(required=False)

    field_order = ("version", "sponsor", "duellist", "duel", "championship")
