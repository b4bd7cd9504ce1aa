"""How much of the API one caller gets: a page, a depth and a rate."""

from typing import Any

from django.conf import settings
from django.core.cache import caches
from rest_framework import exceptions, pagination, parsers, throttling
from rest_framework.request import Request


class Paging(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500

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
        self.rate = settings.API_RATES[
            "account" if request.user.pk or request.auth else "anonymous"
        ]
        self.num_requests, self.duration = self.parse_rate(self.rate)
        return super().allow_request(request, view)

    def get_cache_key(self, request: Request, view: Any) -> str:
        return str(request.user.pk or getattr(request.auth, "pk", "") or self.get_ident(request))
