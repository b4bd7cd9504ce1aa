"""What every API route shares."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import Any, TypeVar

import django_filters
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.response import Response

from duellists.models.naming import Named, matching
from eventlog.database import batched
from eventlog.operations import Caller
from rules_engine.core import limits
from rules_engine.core.declaring import ABOUT_VERSION
from rules_engine.core.errors import Refused
from rules_engine.core.figures import plain
from website.kit.callers import caller_of

F = TypeVar("F", bound=Callable[..., Any])

_KEY_LENGTH = 200
_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any unique text. A retry with the same key changes nothing more.",
)


class Resource(viewsets.GenericViewSet[Any]):
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"
    # Where this route's name for a field is not the one that a refusal gives.
    rows_name = "sheet"
    field_names: Mapping[str, str] = MappingProxyType({})

    @property
    def caller(self) -> Caller:
        key = self.request.headers.get("Idempotency-Key")
        if key and len(key) > _KEY_LENGTH:
            raise Refused(f"An Idempotency-Key can have {_KEY_LENGTH} characters.")
        return caller_of(self.request, key)

    def given(self, shape: type[serializers.Serializer[Any]], **options: Any) -> dict[str, Any]:
        """The fields that the body gives."""
        return dict(self.read(shape, **options))

    def read(self, shape: type[serializers.Serializer[Any]], **options: Any) -> Any:
        """The body, as the record that its serializer makes of it."""
        serializer = shape(data=self.request.data, **options)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def asked(self, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        """The parameters in the address."""
        query = shape(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)

    def answer(self, id: str, status: int = 200, shape: Any = None, rows: Any = None) -> Response:
        """What an operation acted on, as it now stands."""
        row = get_object_or_404(self.get_queryset() if rows is None else rows, pk=id)
        shape = shape or self.get_serializer_class()
        return Response(shape(row, context=self.get_serializer_context()).data, status)

    def page(self, rows: Any, shape: type[serializers.Serializer[Any]]) -> Response:
        page = shape(self.paginate_queryset(rows), many=True, context=self.get_serializer_context())
        return self.get_paginated_response(page.data)


def writes(request: Any, responses: Any, more: Sequence[OpenApiParameter] = ()) -> Callable[[F], F]:
    return extend_schema(request=request, responses=responses, parameters=[_IDEMPOTENCY_KEY, *more])


def in_path(*names: str) -> list[OpenApiParameter]:
    return [OpenApiParameter(name, location=OpenApiParameter.PATH) for name in names]


def flag_behind(response: Response, behind: bool) -> Response:
    response["Duelmaster-Behind"] = "true" if behind else "false"
    return response


class Strict(serializers.Serializer[Any]):
    """Refuses a field that it does not know: a misspelt one would be lost in silence."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := sorted(set(data) - set(self.fields))):
            raise serializers.ValidationError({name: ["No such field."] for name in unknown})
        return super().to_internal_value(data)


def name_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=limits.NAME_LENGTH, **options)


def text_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=limits.TEXT_LENGTH, **options)


def slug_field(model: type[Named], **options: Any) -> serializers.SlugRelatedField[Any]:
    options.setdefault("queryset", model._default_manager.all())
    return _SlugField(slug_field="slug", **options)


def id_field(model: Any, **options: Any) -> serializers.SlugRelatedField[Any]:
    """A slug in, and the id out."""
    return _IdField(slug_field="slug", queryset=model._default_manager.all(), **options)


class _SlugField(serializers.SlugRelatedField[Any]):
    default_error_messages = {"does_not_exist": "Nothing has the slug “{value}”."}  # noqa: RUF012

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(serializers.SlugField().run_validation(data))


class _IdField(_SlugField):
    def to_internal_value(self, data: Any) -> str:
        return str(super().to_internal_value(data).id)


class IdsField(serializers.ListField):
    """Slugs in, and their ids out, in one query."""

    child = serializers.SlugField()

    def __init__(self, model: Any, *, max_length: int, **options: Any) -> None:
        self.model, self.most = model, max_length
        super().__init__(max_length=max_length, **options)

    def run_child_validation(self, data: Any) -> list[str]:
        slugs = super().run_child_validation(data[: self.most + 1])
        rows = self.model._default_manager.values_list("slug", "id")
        found = dict(pair for some in batched(slugs) for pair in rows.filter(slug__in=some))
        if unknown := [slug for slug in slugs if slug not in found]:
            kind = self.model._meta.model_name
            raise serializers.ValidationError(f"No {kind} has the slug “{unknown[0][:100]}”.")
        return [found[slug] for slug in slugs]


class SlugOfField(serializers.CharField):
    def to_representation(self, value: Any) -> str:
        return str(value.slug)


class EnumField(serializers.ChoiceField):
    def __init__(self, enum: type[StrEnum], **options: Any) -> None:
        self.enum = enum
        super().__init__([member.value for member in enum], **options)

    def to_internal_value(self, data: Any) -> StrEnum:
        return self.enum(super().to_internal_value(data))


@extend_schema_field({"type": ["string", "null"]})
class FigureField(serializers.ReadOnlyField):
    def to_representation(self, value: str) -> str | None:
        return value or None


class ReasonSerializer(Strict):
    reason = text_field()


class Versioned(Strict):
    version = serializers.IntegerField(required=False, help_text=ABOUT_VERSION)


class WhoSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()


class NamedSerializer(Strict):
    id = serializers.CharField(read_only=True)
    slug = serializers.CharField(read_only=True)
    name = name_field()
    page = serializers.CharField(source="get_absolute_url", read_only=True)
    version = serializers.IntegerField(read_only=True)


class NamedFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(method="by_name", label="Part of a name", max_length=200)

    def by_name(self, rows: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        return matching(rows, value)


@extend_schema_field({"type": "string", "format": "decimal", "example": "4.5"})
class PointsField(serializers.DecimalField):
    """Points travel as text, which JSON keeps exact."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_digits=None, decimal_places=None, **options)

    def to_representation(self, value: Any) -> str:
        return plain(value)
