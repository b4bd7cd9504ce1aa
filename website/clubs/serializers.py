"""Clubs, officials and invitations in the API."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from duellists.clubs import operations
from duellists.clubs.queries import namesakes
from duellists.models.clubs import Club, Invitation
from website.kit import api
from website.kit.addresses import absolute
from website.kit.callers import caller_of
from website.kit.declared_serializers import serializer_for, with_fields_of


@with_fields_of(operations.found_club)
class ClubSerializer(api.NamedSerializer):
    standing = serializers.CharField(
        read_only=True, help_text="approved, waiting, declined or suspended."
    )
    campaign = serializers.BooleanField(read_only=True)
    clone_cost = api.PointsField(read_only=True)
    counts_mobility_kills = serializers.BooleanField(read_only=True)


class FoundedClubSerializer(ClubSerializer):
    namesakes = serializers.SerializerMethodField(
        help_text="A warning: other clubs have this name. If yours is one, remove the new club."
    )

    @extend_schema_field(api.WhoSerializer(many=True))
    def get_namesakes(self, club: Club) -> Any:
        others = namesakes(caller_of(self.context["request"]), club.name, but=club.id)
        return api.WhoSerializer(others, many=True).data


@with_fields_of(operations.describe_club)
class ClubChangeSerializer(api.Versioned, ClubSerializer):
    pass


@with_fields_of(operations.grant_role)
class OfficialSerializer(api.Strict):
    account = serializers.CharField(read_only=True)

    field_order = ("account",)


@with_fields_of(operations.invite)
class InvitationSerializer(api.Strict):
    id = serializers.CharField(read_only=True)
    token = serializers.CharField(source="secret", read_only=True)
    link = serializers.SerializerMethodField()
    expires_at = serializers.DateTimeField(read_only=True)

    field_order = ("id",)

    def get_link(self, invitation: Invitation) -> str:
        return absolute(self.context["request"], invitation.get_absolute_url())


AcceptanceSerializer = serializer_for(operations.accept_invitation)
