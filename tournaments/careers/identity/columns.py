"""Which tables and columns are screened: all of them, but for the few that are listed here."""

from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import Field, Model, TextField

from duellists.models.accounts import Account, Token
from duellists.models.naming import Named
from duellists.models.roster import Duellist, HiddenName, Spelling
from eventlog.fields import KeyField

# A hidden duellist's own row is already neutral, and a namesake keeps their name.
_UNSCREENED = (Account, Token, Duellist, HiddenName, Spelling)
# An import is confirmed against these, so it blanks its preview itself.
_OF_AN_IMPORT = ("preview_json", "options_json")
# Other keys are ids.
_TYPED_KEYS = ("slug", "sort_name", "division")
# A visitor can ask for the rows that have some text in one of these.
_FILTERED = ("division", "team", "arena", "round", "vehicle")


def screened_models() -> list[type[Model]]:
    own = [*apps.get_app_config("duellists").get_models()]
    own += apps.get_app_config("tournaments").get_models()
    return [model for model in own if not issubclass(model, _UNSCREENED) and text_columns(model)]


def addressed_models() -> list[Any]:
    return [model for model in screened_models() if issubclass(model, Named)]


def filtered_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    columns = set(text_columns(model)).intersection(_FILTERED)
    return [field for field in model._meta.concrete_fields if field.attname in columns]


@cache
def text_columns(model: type[Model]) -> list[str]:
    return [
        field.attname
        for field in model._meta.concrete_fields
        if isinstance(field, TextField)
        and field.attname not in _OF_AN_IMPORT
        and (field.attname in _TYPED_KEYS or not isinstance(field, KeyField))
    ]
