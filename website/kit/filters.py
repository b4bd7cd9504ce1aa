"""Filters for lists, where django-filter's own would pass over a value that it cannot read."""

from typing import Any

import django_filters
from django import forms
from rest_framework.fields import BooleanField


class _YesOrNoField(forms.Field):
    """Django's `NullBooleanField` turns what it does not know into None."""

    def to_python(self, value: Any) -> bool | None:
        if value in self.empty_values:
            return None
        if value.lower() in BooleanField.TRUE_VALUES:
            return True
        if value.lower() in BooleanField.FALSE_VALUES:
            return False
        raise forms.ValidationError("Give true or false.", code="invalid")


class YesOrNoFilter(django_filters.BooleanFilter):
    field_class = _YesOrNoField  # type: ignore[assignment]  # Any field will do.
