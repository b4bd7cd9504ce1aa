"""Reads all that a running site shows to someone who is not signed in."""

import json
import re
from collections import deque
from html import unescape
from http.client import HTTPConnection
from itertools import product
from urllib.parse import urljoin, urlsplit

from django.http import HttpResponse

from tests.security.crawling import OF_NOBODY, PUBLIC, everything_in

_SKIPPED = ("/static/", "/account/", "/calculators/", "/api/v1/scenarios/", *OF_NOBODY)
# These never end, and say what the page that listens to them says.
_STREAM = re.compile("/events/")
_KINDS = ("clubs", "championships", "duels", "duellists", "circuits", "sponsors")
_ALSO_TAKES = {"careers": "duellists", "ratings": "duellists"}
_FILLS = {
    "format": ("csv",),
    "what": ("standings", "lines", "results"),
    "year": ("2036",),
}


class Visitor:
    def __init__(self, site):
        self._site = site

    def get(self, path):
        connection = HTTPConnection(urlsplit(self._site.url).netloc, timeout=60)
        try:
            connection.request("GET", path)
            reply = connection.getresponse()
            return HttpResponse(reply.read(), status=reply.status, headers=dict(reply.headers))
        finally:
            connection.close()

    def crawl(self, searches):
        """Yields each address, where it was linked from, its status, and all that it holds.

        Links are followed from the home page. The API and whatever else has no link is tried for
        everything that the API lists, and then comes from nowhere: it may well not exist.
        """
        asked = (f"{route}?q={q}" for q in searches for route in ("/search/", "/api/v1/search/"))
        waiting = deque((path, "/") for path in ("/", *asked))
        unlinked, seen = deque((path, None) for path in self._every_route()), set()
        while waiting or unlinked:
            path, source = (waiting or unlinked).popleft()
            if _kind(path) in seen or path.startswith(_SKIPPED) or _STREAM.search(path):
                continue
            response = self.get(path)
            if source or response.status_code < 400:
                seen.add(_kind(path))
            yield path, source, response.status_code, everything_in(response)
            waiting.extend((link, path) for link in self._links(path, response))

    def _every_route(self):
        slugs = {
            kind: [row["slug"] for row in json.loads(self.get(f"/api/v1/{kind}/").text)["results"]]
            for kind in _KINDS
        }
        for route in dict.fromkeys(rule.route for rule in PUBLIC):
            fills = [
                slugs.get(_ALSO_TAKES.get(word, word), ())
                if name == "slug"
                else _FILLS.get(name, ())
                for word, name in re.findall(r"(?:(\w+)/)?<(\w+)>", route)
            ]
            for values in product(*fills):
                yield "/" + re.sub(r"<\w+>", "{}", route).format(*values)

    def _links(self, path, response):
        found = [response["Location"]] if response.has_header("Location") else []
        if "html" in response["Content-Type"]:
            found += map(unescape, re.findall(r'(?:href|hx-get|src)="([^"#]+)', response.text))
        elif "json" in response["Content-Type"]:
            found += re.findall(r'"(?:url|next)": ?"([^"]*)', response.text)
        for link in found:
            address = urljoin(self._site.url + path, link)
            if address.startswith(f"{self._site.url}/"):
                yield address.removeprefix(self._site.url)


def _kind(path):
    """One of a kind is read. Another sort order or filter shows the same rows again."""
    page, _, query = path.partition("?")
    # Every past table is read, and what lies behind one of them.
    as_of = r"as_of=\d+" if re.fullmatch("/championships/[^/]+/", page) else "as_of="
    return page, tuple(re.findall(rf"\b(?:q=[^&]*|version=\d+|{as_of}|after_round=)", query))
