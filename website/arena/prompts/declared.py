"""The form that follows from what an action declares that it `asks`."""

from decimal import Decimal
from inspect import signature
from typing import Any, Literal, get_args, get_origin, get_type_hints

from django import forms

from rules_engine.duel.arena.actions import Action
from rules_engine.duel.arena.declaring import ActionKind, Input
from rules_engine.duel.arena.situation import Option, Situation
from website.arena.fields import Pick, each, inches, number, tick
from website.arena.prompts.base import Groups
from website.kit.declarations import NO_DEFAULT, Declared, taken_apart
from website.kit.forms import text_field


def declared_groups(kind: ActionKind[Any], situation: Situation) -> Groups:
    groups: Groups = {"": {}}
    for asked in kind.asks:
        field = _field(asked, _declared(kind.inputs, asked.field), situation)
        field.help_text = asked.help
        groups.setdefault(asked.heading, {})[asked.field] = field
    return groups


def _declared(inputs: type[Action], name: str) -> Declared:
    default = signature(inputs).parameters[name].default
    return taken_apart(get_type_hints(inputs, include_extras=True)[name], default)


def _field(asked: Input, declared: Declared, situation: Situation) -> forms.Field:
    if asked.options:
        return _pick(asked, list(asked.options(situation)), asked.initial)
    required = declared.default is NO_DEFAULT
    initial = asked.initial
    if initial is None and not required and declared.default:
        initial = declared.default
    if declared.kind is bool:
        return tick(asked.label, bool(initial))
    if declared.kind is int:
        least, most = declared.bounds["min_value"], declared.bounds["max_value"]
        return number(asked.label, least, most, initial=initial, required=required)
    if declared.kind is Decimal:
        return inches(asked.label, initial=initial, required=required)
    if declared.kind is str:
        return text_field(asked.label, initial=initial, required=required)
    values = get_args(declared.kind) if get_origin(declared.kind) is Literal else declared.kind
    blank: list[Option] = [("", "None", None)] if declared.nullable else []
    return _pick(asked, blank + each(values), initial)


def _pick(asked: Input, options: list[Option], initial: Any) -> Pick:
    if asked.as_menu:
        return Pick(asked.label, options, initial, widget=forms.Select)
    return Pick(asked.label, options, initial)
