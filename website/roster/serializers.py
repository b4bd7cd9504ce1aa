"""Duellists and their spellings in the API."""

from rest_framework import serializers

from duellists.roster import operations, spellings
from rules_engine.careers.handbook import Listing
from website.kit import api
from website.kit.declared_serializers import field_for, with_fields_of
from website.roster.asking import Likenesses


@with_fields_of(operations.register_duellist)
class DuellistSerializer(api.NamedSerializer):
    hidden = serializers.BooleanField(read_only=True, help_text="The name is a neutral one.")
    handbook = field_for(Listing, source="career.listing", read_only=True, allow_null=True)


class NewDuellistSerializer(Likenesses, DuellistSerializer):
    pass


class RenameSerializer(api.Versioned, NewDuellistSerializer):
    club = serializers.CharField(read_only=True)


@with_fields_of(spellings.forget_spelling)
class SpellingSerializer(api.Strict):
    pass
