"""Reads the fields that a record or an operation declares, for its serializer and its form."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NotRequired,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import msgspec

from rules_engine.core.declaring import EXPOSURES, Exposure, Longest

T = TypeVar("T")
NO_DEFAULT = inspect.Parameter.empty


@dataclass(frozen=True)
class Declared:
    """An annotation taken apart: `Annotated[Name | None, "Why."]` is a nullable, marked `str`."""

    kind: Any
    marks: tuple[Any, ...] = ()
    nullable: bool = False
    default: Any = NO_DEFAULT

    def mark(self, of: type[T]) -> T | None:
        """The outermost mark of a class."""
        return next((mark for mark in self.marks if isinstance(mark, of)), None)

    @property
    def description(self) -> str | None:
        return self.mark(str) or self._constraint("description")

    @property
    def bounds(self) -> dict[str, Any]:
        """By the names that Django's fields and DRF's share."""
        longest = self.mark(Longest)
        bounds = {
            "min_value": self._constraint("ge"),
            "max_value": self._constraint("le"),
            "min_length": self._constraint("min_length"),
            "max_length": longest.length if longest else self._constraint("max_length"),
        }
        return {name: bound for name, bound in bounds.items() if bound is not None}

    def _constraint(self, name: str) -> Any:
        metas = [mark for mark in self.marks if isinstance(mark, msgspec.Meta)]
        return next((value for meta in metas if (value := getattr(meta, name)) is not None), None)


def taken_apart(annotation: Any, default: Any = NO_DEFAULT) -> Declared:
    marks: list[Any] = []
    nullable = False
    while True:
        origin, parts = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            annotation = parts[0]
            marks += reversed(parts[1:])
        elif origin is NotRequired:
            annotation, default = parts[0], msgspec.UNSET
        elif origin in (Union, UnionType):
            nullable = nullable or NoneType in parts
            kinds = [part for part in parts if part not in (NoneType, msgspec.UnsetType)]
            if len(kinds) > 1:
                raise TypeError(f"No one field can hold {annotation}.")
            [annotation] = kinds
        else:
            return Declared(annotation, tuple(marks), nullable, default)


def exposure_of(declaration: Any) -> Exposure:
    if declaration not in EXPOSURES:
        raise TypeError(f"{declaration} is private. Mark it with `as_input` or `as_answer`.")
    return EXPOSURES[declaration]


def fields_of(declaration: Any, *only: str) -> dict[str, Declared]:
    fields = _exposed(declaration)
    return {name: fields[name] for name in only or fields}


@cache
def _exposed(declaration: Any) -> dict[str, Declared]:
    exposure = exposure_of(declaration)
    hints = get_type_hints(declaration, include_extras=True)
    if is_typeddict(declaration):
        return {name: taken_apart(hints[name]) for name in exposure.names or hints}
    parameters = inspect.signature(declaration).parameters
    fields = {}
    for name in exposure.names or parameters:
        annotation = hints[name] if name in hints else _returned_by(getattr(declaration, name))
        # An answer always has its fields, whatever defaults its record has.
        default = parameters[name].default if exposure.is_input else NO_DEFAULT
        fields[name] = taken_apart(annotation, default)
    return fields


def _returned_by(attribute: property | cached_property[Any]) -> Any:
    getter = attribute.func if isinstance(attribute, cached_property) else attribute.fget
    return get_type_hints(getter, include_extras=True)["return"]


def build(record: type[T], values: Mapping[str, Any]) -> T:
    """Fields give lists, and a record that may be stored holds tuples."""
    frozen = {name: tuple(one) if isinstance(one, list) else one for name, one in values.items()}
    return record(**frozen)


def own_fields(bases: Sequence[Mapping[str, T]], written: Mapping[str, T]) -> dict[str, T]:
    """Those of a class's fields that it does not inherit."""
    inherited = [field for base in bases for field in base.values()]
    return {name: field for name, field in written.items() if field not in inherited}


def in_class_order(
    bases: Sequence[Mapping[str, T]], declared: Mapping[str, T], written: Mapping[str, T]
) -> dict[str, T]:
    """A class's fields, as if the declared ones were in a class between it and its bases."""
    names = {name for base in bases for name in base}
    own = own_fields(bases, written)
    return {name: field for name, field in written.items() if name in names} | {**declared, **own}
