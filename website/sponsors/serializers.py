"""Sponsors and backings in the API."""

from types import MappingProxyType
from typing import Any

from rest_framework import serializers

from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tournaments.sponsors import operations, queries
from tournaments.sponsors.models import Sponsor
from website.kit import api
from website.kit.declared_serializers import with_fields_of

TERM_NAMES = MappingProxyType({name: f"terms.{name}" for name in Terms.__struct_fields__})


@with_fields_of(operations.register_sponsor)
class SponsorSerializer(api.NamedSerializer):
    pass


@with_fields_of(operations.edit_sponsor)
class SponsorChangeSerializer(api.Versioned, api.NamedSerializer):
    club = serializers.CharField(read_only=True)


class BackedSerializer(api.Strict):
    """Names a sponsor, and one of the other four."""

    sponsor = api.slug_field(Sponsor)
    club = serializers.SlugField(required=False)
    championship = serializers.SlugField(required=False)
    duel = serializers.SlugField(required=False)
    duellist = serializers.SlugField(required=False)


@with_fields_of(operations.back)
class NewBackingSerializer(BackedSerializer):
    pass


class BackingSerializer(serializers.Serializer[Any]):
    sponsor = serializers.CharField(source="sponsor.slug")
    kind = serializers.CharField(help_text="club, championship, duel or duellist.")
    backed = api.NamedSerializer()
    option = serializers.BooleanField()


def pop_backed(caller: Caller, given: dict[str, Any], *kinds: Backed) -> tuple[Backed, Any]:
    """The one thing of these kinds that a request names."""
    named = [kind for kind in kinds if kind in given]
    if len(named) != 1:
        raise Refused(f"Give exactly one of: {', '.join(kinds)}.")
    [kind] = named
    if found := queries.backable(caller, kind).filter(slug=given.pop(kind)).first():
        return kind, found
    raise Refused(f"There is no such {kind}.", kind.value)
