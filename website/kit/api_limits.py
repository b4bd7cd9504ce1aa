"""How much of the API one caller gets: a page, a depth and a rate."""

from typing import Any

from django.conf import settings
from django.core.cache import caches
from rest_framework import exceptions, pagination, parsers, serializers, throttling
from rest_framework.request import Request

from eventlog import lanes


def whole_number_in(request: Request, name: str) -> int | None:
    """A parameter of the address. A blank one is as if it were left out."""
    if not (text := request.query_params.get(name)):
        return None
    try:
        number: int = serializers.IntegerField().run_validation(text)
    except exceptions.ValidationError as error:
        raise exceptions.ValidationError({name: error.detail}) from error
    return number


class Paging(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500

    def get_page_size(self, request: Request) -> int:
        """The framework would pass over a size that it cannot read."""
        size = whole_number_in(request, self.page_size_query_param)
        return self.page_size if size is None or size < 1 else min(size, self.max_page_size)

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        """The framework says `nullable`, which means nothing in OpenAPI 3.1."""
        page = super().get_paginated_response_schema(schema)
        for name in ("next", "previous"):
            link = page["properties"][name]
            link["type"] = ["string", "null"]
            link.pop("nullable", None)
        return page


class Parser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error


class Throttle(throttling.SimpleRateThrottle):
    """By account or scoring pass, or by address for callers with neither."""

    cache = caches["throttles"]
    rate = "1/second"

    def allow_request(self, request: Request, view: Any) -> bool:
        if lanes.is_inside():
            return True  # It was counted before it moved to the lane.
        self.rate = settings.API_RATES[
            "account" if request.user.pk or request.auth else "anonymous"
        ]
        self.num_requests, self.duration = self.parse_rate(self.rate)
        return super().allow_request(request, view)

    def get_cache_key(self, request: Request, view: Any) -> str:
        return str(request.user.pk or getattr(request.auth, "pk", "") or self.get_ident(request))
