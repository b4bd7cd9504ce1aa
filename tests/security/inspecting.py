"""What must hold of any reply, whatever text the site has been given."""

import io
import json
import re
import zipfile

from django.conf import settings
from icalendar import Calendar

from tests import support

_DATA = re.compile(r'<script[^>]* type="application/json"[^>]*>[^<]*</script>')
_ESCAPED = re.compile(r"<xss|[\"']onx=|onx=49", re.I)
_INLINE = re.compile(
    r"<script(?![^>]* src=\"/)|<\w[^<>\"]*(?:\"[^\"]*\"[^<>\"]*)*?\s(?:on\w+=|hx-on)|=\"javascript:"
)


def faults(response):
    kind = response.get("Content-Type", "").partition(";")[0]
    if response.status_code >= 500:
        yield f"answers {response.status_code}: {getattr(response, 'exc_info', None)}"
        return
    if response["X-Content-Type-Options"] != "nosniff":
        yield "may be sniffed"
    if response.wsgi_request.path.startswith(settings.STATIC_URL):
        # A file of our own, which holds nobody's text.
        return
    for name, value in response.items():
        if re.search(r"[\r\n<\u202e]|^evil$", value) or name.lower() == "evil":
            yield f"lets text into the header {name}"
    policy = dict(
        part.strip().partition(" ")[::2] for part in response["Content-Security-Policy"].split(";")
    )
    if policy.get("script-src", policy.get("default-src")) not in ("'self'", "'none'"):
        yield "has a policy that allows other scripts"
    if (check := _CHECKS.get(kind)) and response.content:
        yield from check(response.content)


def _markup(content):
    text = _DATA.sub("", content.decode())
    for what, pattern in (("text as markup", _ESCAPED), ("an inline script", _INLINE)):
        if found := pattern.search(text):
            yield f"has {what}: {text[max(0, found.end() - 90) : found.end() + 10]!r}"


def _csv(content):
    rows = support.csv_rows(content)
    if len({len(row) for row in rows}) > 1:
        yield "has rows of different lengths"
    for cell in (cell for row in rows for cell in row):
        if re.match(r"\s*[=+\-@]", cell) and not re.fullmatch(r"[-+]?[\d.]*", cell):
            yield f"has the formula {cell!r}"


def _xlsx(content):
    book = zipfile.ZipFile(io.BytesIO(content))
    if any(re.search(rb"<f[ >]|<xss", book.read(name)) for name in book.namelist()):
        yield "has a formula, or text as markup"


def _calendar(content):
    events = Calendar.from_ical(content).walk("VEVENT")
    if re.search(rb"(?i)[\r\n]evil|\r(?!\n)|(?<!\r)\n", content):
        yield "lets text start a line"
    if not events:
        yield "has no event"
    if not all("<xss>" in event["summary"] and ",;" in event["location"] for event in events):
        yield "loses text"


def _json(content):
    json.loads(content)
    return ()


def _event(content):
    if not (found := re.fullmatch(rb"id: \d+\ndata: ([^\r\n]+)\n\n", content)):
        yield "lets text start a line"
    else:
        yield from _markup(json.loads(found[1]).get("parts", "").encode())


_CHECKS = {
    "text/event-stream": _event,
    "text/html": _markup,
    "image/svg+xml": _markup,
    "text/csv": _csv,
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": _xlsx,
    "text/calendar": _calendar,
    "application/json": _json,
}
