"""A protest in the API."""

from rest_framework import serializers

from tournaments.rulings.protests.operations import lodge_protest
from website.kit import api
from website.kit.declared_serializers import with_fields_of


@with_fields_of(lodge_protest)
class ProtestSerializer(api.Strict):
    id = serializers.CharField(read_only=True)
    status = serializers.CharField(
        read_only=True, help_text="open, upheld, dismissed, or overturned if its ruling is."
    )
    ruling = serializers.IntegerField(read_only=True, allow_null=True)
    overturned_by = serializers.IntegerField(read_only=True, allow_null=True)
    dismissal = serializers.CharField(read_only=True)
    lodged_at = serializers.CharField(read_only=True)

    field_order = ("id",)
