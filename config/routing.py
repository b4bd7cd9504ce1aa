"""Django tries routes one by one, which with hundreds of them costs as much as a cached page."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from django.urls import ResolverMatch, URLPattern, URLResolver
from django.urls.resolvers import RoutePattern

Route = URLPattern | URLResolver


class ByFirstWord(URLResolver):
    """The same routes in the same order, but only those that can match are tried."""

    def __init__(self, *routes: Any) -> None:
        super().__init__(RoutePattern(""), list(routes))
        words = [(_first_word(route), route) for route in _flattened(routes)]
        self._groups = {
            word: URLResolver(RoutePattern(""), [r for own, r in words if own in (word, None)])
            for word in {None, *(word for word, _ in words)}
        }
        self._remembered = lru_cache(4096)(self._match)

    def resolve(self, path: Any) -> ResolverMatch:
        """The resolver above this one copies the match, so requests can share it."""
        return self._remembered(path) if len(path) < 200 else self._match(path)

    def _match(self, path: str) -> ResolverMatch:
        return self._groups.get(path.partition("/")[0], self._groups[None]).resolve(path)


def _first_word(route: Route) -> str | None:
    found = re.match(r"\^?([-\w]+)/", str(route.pattern))
    return found[1] if found else None


def _flattened(routes: Iterable[Route]) -> Iterator[Route]:
    for route in routes:
        if isinstance(route, URLResolver) and not (str(route.pattern) or route.namespace):
            yield from _flattened(route.url_patterns)
        else:
            yield route
