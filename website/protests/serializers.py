"""A protest in the API."""

from rest_framework import serializers

from duellists.models.roster import Duellist
from tournaments.results.models.duels import Duel
from website.kit import api


class ProtestSerializer(api.Strict):
    id = serializers.CharField(read_only=True)
    duel = api.slug_field(Duel)
    duellist = api.slug_field(Duellist, help_text="One that you have claimed.")
    entry = serializers.IntegerField(
        required=False, allow_null=True, help_text="A play. If absent, it is against the result."
    )
    grounds = api.text_field()
    status = serializers.CharField(
        read_only=True, help_text="open, upheld, dismissed, or overturned if its ruling is."
    )
    ruling = serializers.IntegerField(read_only=True, allow_null=True)
    overturned_by = serializers.IntegerField(read_only=True, allow_null=True)
    dismissal = serializers.CharField(read_only=True)
    lodged_at = serializers.CharField(read_only=True)
