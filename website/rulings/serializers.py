from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from rest_framework import serializers

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from rules_engine.core import limits
from rules_engine.duel.docket.effects import Place
from rules_engine.duel.docket.filed import NamesParties
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.kinds import KINDS
from rules_engine.duel.rulings.on_duellists import Disqualified
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.rulings.ruling import InputMark, Ruling
from tournaments.duels.scales.staging import for_duel
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.rulings.hearing import Scope
from tournaments.rulings.preview import RulingPreview
from website.kit import api
from website.kit.declarations import NO_DEFAULT, Declared, build
from website.kit.declared_serializers import serializer_field, serializer_for
from website.rulings.inputs import inputs_of
from website.scales.serializers import keep_staging_field
from website.scoring.serializers import PlaySerializer

_NULLABLE: dict[str, Any] = {"required": False, "allow_null": True}
_DEFAULT_KIND = Disqualified.kind()
_VARIES = "Its type depends on the kind."


class PlaceSerializer(api.Strict):
    duellist = api.id_field(Duellist)
    place = serializers.IntegerField(allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> Place:
        return Place(attrs["duellist"], attrs["place"])


def _input_fields(asked: type[Ruling] | None) -> dict[str, Any]:
    """Every kind's inputs, by name. Those of the kind that is asked for are as it declares them."""
    by_name: dict[str, list[Declared]] = defaultdict(list)
    for kind in KINDS.values():
        for name, declared in inputs_of(kind).items():
            by_name[name].append(declared)
    own = inputs_of(asked) if asked else {}
    fields = {}
    for name, uses in by_name.items():
        if name in own:
            fields[name] = _input_field(own[name], uses)
        elif len({(one.kind, bool(one.mark(NamesParties))) for one in uses}) == 1:
            fields[name] = _input_field(uses[0], uses)
        else:
            fields[name] = serializers.JSONField(required=False, help_text=_VARIES)
    return fields


def _input_field(declared: Declared, uses: Sequence[Declared]) -> Any:
    if declared.mark(NamesParties):
        if declared.kind is str:
            may_be_nobody = any(one.default is not NO_DEFAULT for one in uses)
            return api.id_field(Duellist, required=False, allow_null=may_be_nobody)
        return serializers.ListField(
            child=api.id_field(Duellist), required=False, max_length=limits.DUEL_ENTRANTS
        )
    if declared.kind is Play:
        return PlaySerializer(required=False)
    if declared.kind == tuple[Place, ...]:
        return serializers.ListSerializer(
            child=PlaceSerializer(), required=False, max_length=limits.DUEL_ENTRANTS
        )
    if InputMark.RULING in declared.marks:
        return serializers.IntegerField(required=False, min_value=1, max_value=10**9)
    return serializer_field(declared, required=False)


def _reopen_field() -> serializers.BooleanField:
    about = "Reopen a closed championship for it, and close it again. `seen` implies this."
    return serializers.BooleanField(required=False, help_text=about)


class OverturnSerializer(api.ReasonSerializer):
    reopen = _reopen_field()


class DraftSerializer(api.ReasonSerializer):
    """Each kind takes only its own fields. It is made in the narrowest scope that is named."""

    kind = serializers.ChoiceField(list(KINDS), default=_DEFAULT_KIND)
    club = api.slug_field(Club, **_NULLABLE)
    championship = api.slug_field(Championship, **_NULLABLE)
    duel = api.slug_field(Duel, **_NULLABLE)
    keep_staging = keep_staging_field()
    by_entrant = serializers.BooleanField(required=False, help_text="You are an entrant.")
    protest = serializers.SlugField(required=False, help_text="The id of one that this upholds.")
    seen = serializers.SlugField(required=False, help_text="From a preview. If it is old: 409.")
    reopen = _reopen_field()

    def get_fields(self) -> dict[str, Any]:
        shared, inputs = super().get_fields(), _input_fields(self._asked_for())
        if taken := shared.keys() & inputs.keys():
            raise TypeError(f"No kind of ruling can have an input called {taken}.")
        return shared | inputs

    def _asked_for(self) -> type[Ruling] | None:
        """None for the schema, which has no request, and for a body that will be refused."""
        body = getattr(self, "initial_data", None)
        if not isinstance(body, Mapping):
            return None
        return KINDS.get(str(body.get("kind", _DEFAULT_KIND)))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """The operation's arguments."""
        kind = KINDS[attrs.pop("kind")]
        more: dict[str, Any] = {
            name: attrs.pop(name) for name in ("protest", "seen", "reopen") if name in attrs
        }
        named = [row for name in ("duel", "championship", "club") if (row := attrs.pop(name, None))]
        keep_staging = attrs.pop("keep_staging", True)
        if "scale" in attrs and named and isinstance(named[0], Duel):
            attrs["scale"] = for_duel(named[0], attrs["scale"], keep_staging)
        draft = _draft(kind, {name: value for name, value in attrs.items() if value is not None})
        if isinstance(draft, Overturned):
            return {"scope": Scope.of_ruling(draft.overturns), "draft": draft, **more}
        if not named:
            raise serializers.ValidationError("Name the duel, the championship or the club.")
        for wider in named[1:]:
            if getattr(named[0], f"{wider._meta.model_name}_id") != wider.id:
                message = f"It is not in that {wider._meta.model_name}."
                raise serializers.ValidationError({named[0]._meta.model_name: message})
        return {"scope": Scope.of(named[0]), "draft": draft, **more}


def _draft(kind: type[Ruling], given: dict[str, Any]) -> Ruling:
    inputs = inputs_of(kind)
    needed = {name for name, declared in inputs.items() if declared.default is NO_DEFAULT}
    errors = dict.fromkeys(sorted(needed - given.keys()), "This field is required.")
    for name in sorted(given.keys() - {*inputs, "reason", "by_entrant"}):
        errors[name] = f"A ruling of the kind {kind.kind()} has no such field."
    if errors:
        raise serializers.ValidationError(errors)
    return build(kind, given)


class RulingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    kind = serializers.ChoiceField(list(KINDS))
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


RulingPreviewSerializer = serializer_for(RulingPreview)
