"""Serializers that are made from a record, or from an operation's signature."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from rest_framework import serializers

from duellists.models.naming import Named
from rules_engine.core.declaring import Called, IdOf, Mark
from rules_engine.duel.scale import Scale
from rules_engine.duel.variants.ruleset import Ruleset
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.vehicle import Vehicle
from website.kit import api
from website.kit.api_fields import (
    NotationField,
    RulesetField,
    ScaleField,
    VehicleField,
    WallClockField,
)
from website.kit.declarations import (
    NO_DEFAULT,
    Declared,
    build,
    exposure_of,
    fields_of,
    in_class_order,
    own_fields,
    taken_apart,
)

S = TypeVar("S", bound=type[serializers.Serializer[Any]])

_BY_MARK: dict[Mark, Callable[..., Any]] = {
    Mark.SLUG: serializers.SlugField,
    Mark.BY_SLUG: api.SlugOfField,
    Mark.AS_TEXT: serializers.CharField,
    Mark.AS_FLOAT: serializers.FloatField,
    Mark.AS_OBJECT: serializers.DictField,
    Mark.FIGURE: api.FigureField,
    Mark.WALL_CLOCK: WallClockField,
}
_BY_TYPE: dict[Any, Callable[..., Any]] = {
    str: serializers.CharField,
    int: serializers.IntegerField,
    float: serializers.FloatField,
    bool: serializers.BooleanField,
    date: serializers.DateField,
    datetime: serializers.DateTimeField,
    Decimal: api.PointsField,
    Fraction: api.PointsField,
    Design: NotationField,
    Ruleset: RulesetField,
    Scale: ScaleField,
    Vehicle: VehicleField,
}


@dataclass(frozen=True)
class Using:
    """A mark for a record in the website: this hand-written serializer or field shows the value."""

    field: Callable[..., Any]


@cache
def serializer_for(declaration: Any) -> type[serializers.Serializer[Any]]:
    """It validates a request to the record, or to the operation's arguments."""
    exposure = exposure_of(declaration)
    base = api.Strict if exposure.is_input else serializers.Serializer
    body: dict[str, Any] = {"__doc__": exposure.about, "__module__": declaration.__module__}
    if exposure.is_input and isinstance(declaration, type):
        body["validate"] = lambda self, attrs: build(declaration, attrs)
    words = (exposure.schema_name or declaration.__name__).split("_")
    name = "".join(word[0].upper() + word[1:] for word in words if word)
    return with_fields_of(declaration)(type(f"{name}Serializer", (base,), body))


def with_fields_of(declaration: Any, *only: str, read_only: bool = False) -> Callable[[S], S]:
    """For a serializer that has more to it, or `only` some. A field that it writes itself wins."""

    def extend(shape: S) -> S:
        bases = [getattr(base, "_declared_fields", {}) for base in shape.__bases__]
        own = own_fields(bases, shape._declared_fields)
        declared = {}
        for name, one in fields_of(declaration, *only).items():
            options: dict[str, Any] = {"read_only": True} if read_only else {}
            if called := one.mark(Called):
                name, options["source"] = called.name, name
            declared[name] = own[name] if name in own else serializer_field(one, **options)
        fields = in_class_order(bases, declared, shape._declared_fields)
        # As on a form, those in `field_order` come first.
        first = {name: fields[name] for name in getattr(shape, "field_order", ())}
        shape._declared_fields = first | fields
        return shape

    return extend


def field_for(annotation: Any, **options: Any) -> Any:
    """One field of a hand-written serializer, such as `field_for(list[Ace], required=False)`."""
    return serializer_field(taken_apart(annotation), **options)


def serializer_field(declared: Declared, **given: Any) -> Any:
    options = _options(declared) | given
    kind, origin, parts = declared.kind, get_origin(declared.kind), get_args(declared.kind)
    if using := declared.mark(Using):
        return using.field(**options)
    if id_of := declared.mark(IdOf):
        if origin in (list, tuple, Sequence):
            return api.IdsField(id_of.model, **options)
        return api.id_field(id_of.model, **options)
    for mark, field in _BY_MARK.items():
        if mark in declared.marks:
            return field(**options)
    if kind in _BY_TYPE:
        return _BY_TYPE[kind](**options)
    if origin in (list, tuple, Sequence):
        return _list_field(field_for(parts[0]), options)
    if origin in (dict, Mapping):
        children = {} if parts[1] is Any else {"child": field_for(parts[1])}
        return serializers.DictField(**children, **options)
    if origin is Literal:
        return serializers.ChoiceField(parts, **options)
    return _class_field(kind, options)


def _list_field(child: Any, options: dict[str, Any]) -> Any:
    if isinstance(child, serializers.Serializer):
        return type(child)(many=True, **options)
    return serializers.ListField(child=child, **options)


def _class_field(kind: Any, options: dict[str, Any]) -> Any:
    if issubclass(kind, StrEnum):
        return api.EnumField(kind, allow_blank="" in list(kind), **options)
    if issubclass(kind, Named):
        return api.WhoSerializer(**options)
    return serializer_for(kind)(**options)


def _options(declared: Declared) -> dict[str, Any]:
    meta = declared.mark(msgspec.Meta)
    if meta and (meta.gt, meta.lt, meta.multiple_of, meta.pattern) != (None,) * 4:
        raise TypeError(f"A serializer would not check all of {meta}.")
    options = declared.bounds
    if declared.description:
        options["help_text"] = declared.description
    if declared.default is not NO_DEFAULT:
        options["required"] = False
    if declared.nullable and Mark.NOT_NULL not in declared.marks:
        options["allow_null"] = True
    if Mark.WRITE_ONLY in declared.marks:
        options["write_only"] = True
    may_be_blank = declared.default == "" or Mark.BLANK in declared.marks
    if declared.kind is str and may_be_blank and Mark.NOT_BLANK not in declared.marks:
        options["allow_blank"] = True
    return options
