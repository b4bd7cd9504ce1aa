"""Simple forms, made from the fields of a record or an operation that have a `Label`."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

from django import forms

from rules_engine.core.declaring import Label, Mark
from website.kit.declarations import (
    NO_DEFAULT,
    Declared,
    build,
    fields_of,
    in_class_order,
    taken_apart,
)
from website.kit.forms import PlainForm, WallClockField, date_field, text_field
from website.kit.number_fields import AmountField, PlacesField, PointsField, PriceField, PurseField

F = TypeVar("F", bound=type[forms.Form])

_BY_MARK: dict[Mark, Callable[..., forms.Field]] = {
    Mark.AMOUNT: AmountField,
    Mark.PRICE: PriceField,
    Mark.WALL_CLOCK: WallClockField,
}
_BY_TYPE: dict[Any, Callable[..., forms.Field]] = {
    str: forms.CharField,
    int: forms.IntegerField,
    date: date_field,
    Decimal: PointsField,
}


@cache
def form_for(declaration: Any, *only: str) -> type[PlainForm]:
    """Its cleaned data are the operation's arguments."""
    return with_fields_of(declaration, *only)(type("DeclaredForm", (PlainForm,), {}))


def with_fields_of(declaration: Any, *only: str) -> Callable[[F], F]:
    """For a form that has more to it, or `only` some. A field that it writes itself wins."""

    def extend(form: F) -> F:
        declared = {
            name: form_field(one, label)
            for name, one in fields_of(declaration, *only).items()
            if (label := one.mark(Label))
        }
        bases = [getattr(base, "declared_fields", {}) for base in form.__bases__]
        fields = in_class_order(bases, declared, form.declared_fields)
        form.base_fields = form.declared_fields = fields
        return form

    return extend


def gathered(form: forms.Form, name: str, record: type) -> dict[str, Any]:
    """For `clean`: the data, with a record in place of its fields. An empty one has its default."""
    data = form.cleaned_data
    if not form.errors:
        values = {field: data.pop(field, None) for field in fields_of(record)}
        data[name] = build(record, {field: one for field, one in values.items() if one is not None})
    return data


def form_field(declared: Declared, label: Label) -> forms.Field:
    kind = declared.kind
    options: dict[str, Any] = {"label": label.text, "help_text": label.hint}
    if declared.default and declared.default is not NO_DEFAULT:
        options["initial"] = declared.default
    if kind is bool:
        return forms.BooleanField(required=False, **options)
    options["required"] = _is_required(declared, label)
    if Mark.PARAGRAPHS in declared.marks:
        return text_field(**options)
    if get_origin(kind) is tuple and (item := taken_apart(get_args(kind)[0])).kind is Decimal:
        return PurseField(**options) if Mark.AMOUNT in item.marks else PlacesField(**options)
    for mark, field in _BY_MARK.items():
        if mark in declared.marks:
            return field(**options)
    if kind in _BY_TYPE:
        return _BY_TYPE[kind](**options, **_bounds(declared, label))
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        choices = [(member.value, member.capitalize()) for member in kind]
        return forms.TypedChoiceField(choices=choices, coerce=kind, **options)
    raise TypeError(f"No form field holds {kind}. Write “{label.text}” in the form.")


def _is_required(declared: Declared, label: Label) -> bool:
    if label.required is not None:
        return label.required
    return declared.default is NO_DEFAULT or bool(declared.default)


def _bounds(declared: Declared, label: Label) -> dict[str, Any]:
    own = {"min_value": label.least, "max_value": label.most}
    return declared.bounds | {name: bound for name, bound in own.items() if bound is not None}
