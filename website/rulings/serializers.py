from typing import Any

import msgspec
from rest_framework import serializers

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from rules_engine.core import limits
from rules_engine.duel.rulings import kinds
from tournaments.duels.scales.staging import for_duel
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.rulings.hearing import Scope
from website.kit import api
from website.kit.api_fields import ScaleField
from website.scales.serializers import keep_staging_field
from website.scoring.serializers import PlaySerializer

_NULLABLE: dict[str, Any] = {"required": False, "allow_null": True}
_ENTRANTS: dict[str, Any] = {"required": False, "max_length": limits.DUEL_ENTRANTS}


class ReasonSerializer(api.Strict):
    reason = api.text_field()


class PlaceSerializer(api.Strict):
    duellist = api.slug_field(Duellist)
    place = serializers.IntegerField(allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> kinds.Place:
        return kinds.Place(attrs["duellist"].id, attrs["place"])


class DraftSerializer(ReasonSerializer):
    """Each kind takes only its own fields. It is made in the narrowest scope that is named."""

    kind = serializers.ChoiceField(list(kinds.KINDS), default=kinds.Disqualified.kind())
    club = api.slug_field(Club, **_NULLABLE)
    championship = api.slug_field(Championship, **_NULLABLE)
    duel = api.slug_field(Duel, **_NULLABLE)
    duellist = api.slug_field(Duellist, **_NULLABLE)
    entry = serializers.IntegerField(required=False, help_text="From the duel's timeline.")
    play = PlaySerializer(required=False)
    shared_with = serializers.ListField(child=api.slug_field(Duellist), **_ENTRANTS)
    taken_from = api.slug_field(Duellist, required=False)
    with_combatant = serializers.BooleanField(required=False)
    points = api.PointsField(required=False)
    places = PlaceSerializer(many=True, **_ENTRANTS)
    scale = ScaleField(required=False)
    keep_staging = keep_staging_field()
    struck = serializers.BooleanField(required=False)
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)
    overturns = serializers.IntegerField(required=False, min_value=1, max_value=10**9)
    by_entrant = serializers.BooleanField(required=False, help_text="You are an entrant.")
    protest = serializers.SlugField(required=False, help_text="The id of one that this upholds.")
    seen = serializers.SlugField(required=False, help_text="From a preview. If it is old: 409.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """The operation's arguments."""
        kind = kinds.KINDS[attrs.pop("kind")]
        more: dict[str, Any] = {
            name: attrs.pop(name) for name in ("protest", "seen") if name in attrs
        }
        named = [row for name in ("duel", "championship", "club") if (row := attrs.pop(name, None))]
        attrs |= attrs.get("play", {})
        keep_staging = attrs.pop("keep_staging", True)
        if "scale" in attrs and named and isinstance(named[0], Duel):
            attrs["scale"] = for_duel(named[0], attrs["scale"], keep_staging)
        draft = _draft(kind, {name: _ids(v) for name, v in attrs.items() if v is not None})
        if isinstance(draft, kinds.Overturned):
            return {"scope": Scope.of_ruling(draft.overturns), "draft": draft, **more}
        if not named:
            raise serializers.ValidationError("Name the duel, the championship or the club.")
        for wider in named[1:]:
            if getattr(named[0], f"{wider._meta.model_name}_id") != wider.id:
                message = f"It is not in that {wider._meta.model_name}."
                raise serializers.ValidationError({named[0]._meta.model_name: message})
        return {"scope": Scope.of(named[0]), "draft": draft, **more}


def _ids(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_ids, value))
    return value.id if isinstance(value, Duellist) else value


def _draft(kind: type[kinds.Ruling], given: dict[str, Any]) -> kinds.Ruling:
    needed = {field.name for field in msgspec.structs.fields(kind) if field.required}
    errors = dict.fromkeys(sorted(needed - given.keys()), "This field is required.")
    for name in sorted(given.keys() - {*kind.__struct_fields__}):
        errors[name] = f"A ruling of the kind {kind.kind()} has no such field."
    if errors:
        raise serializers.ValidationError(errors)
    return kind(**given)


class RulingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    kind = serializers.ChoiceField(list(kinds.KINDS))
    decision = serializers.CharField()
    reason = serializers.CharField()
    official = serializers.CharField(source="made_by")
    by_entrant = serializers.BooleanField()
    upholds_protest = serializers.BooleanField()
    club = api.slug_field(Club)
    championship = api.slug_field(Championship, allow_null=True)
    duel = api.slug_field(Duel, allow_null=True)
    duellist = api.slug_field(Duellist, allow_null=True)
    entry = serializers.IntegerField(allow_null=True)
    overturns = serializers.IntegerField(allow_null=True)
    overturned_by = serializers.IntegerField(allow_null=True)
    in_force = serializers.BooleanField()
    position = serializers.IntegerField()
    recorded_at = serializers.CharField()


class ChangeSerializer(serializers.Serializer[Any]):
    table = serializers.CharField(
        help_text="duel, standings, teams, advancement, handbook, options or ledgers."
    )
    title = serializers.CharField()
    duellist = serializers.CharField(allow_null=True)
    name = serializers.CharField()
    before = serializers.DictField(child=serializers.CharField())
    after = serializers.DictField(child=serializers.CharField())


class RulingPreviewSerializer(serializers.Serializer[Any]):
    decision = serializers.CharField()
    by_entrant = serializers.BooleanField()
    changes = ChangeSerializer(many=True)
    doubts = serializers.ListField(
        child=serializers.CharField(), help_text="What would no longer make sense, and stand."
    )
    seen = serializers.CharField(help_text="Send it with the ruling.")
