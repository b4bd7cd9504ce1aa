"""Reading the whole of the scene's site."""

import io
import re
import zipfile
from html import unescape

from tests.security.rules import RULES

READS = [rule for rule in RULES if "GET" in rule.methods and rule.admits]
# A backup is the log itself, and only an administrator is given one.
SHOWN = [rule for rule in READS if "<name>" not in rule.route or "backups" not in rule.route]
PUBLIC = [rule for rule in SHOWN if "visitor" in rule.admits]
# These show no duellist, and are slow to read.
OF_NOBODY = (
    *("/vehicles/", "/rulesets/", "/scenarios/"),
    *(f"/api/v1/{part}/" for part in ("schema", "docs", "calc", "stock", "parts", "rulesets")),
)


def everything_in(response):
    body = response.getvalue()
    if body.startswith(b"PK"):
        book = zipfile.ZipFile(io.BytesIO(body))
        body = b"".join(map(book.read, book.namelist()))
    # A calendar folds its long lines, even in the middle of a word.
    return str(response.headers) + body.decode(errors="ignore").replace("\r\n ", "")


def paths(site, rule):
    yield rule.path(site)
    if "<format>" in rule.route:
        yield rule.path(site, format="xlsx")
    if "<what>" in rule.route:
        more = ("clubs", "lines") if "circuits" in rule.route else ("teams", "lines", "results")
        yield from (rule.path(site, what=what) for what in more)


def told(found):
    return "\n".join(f"{where}: {what!r}" for where, what in found.items())


def crawl(site, besides=()):
    """Each public page, and one of each kind that they link to, with its path."""
    visitor, kinds = site.client("visitor"), set()
    waiting = [rule.path(site) for rule in PUBLIC if not rule.is_api]
    while waiting:
        path = waiting.pop()
        kind = re.sub(r"=[^&]*|(?<=/)\d+(?=/)", "", path)
        if kind in kinds or path.startswith(("/static/", "/account/", "/calculators/", *besides)):
            continue
        kinds.add(kind)
        response = visitor.get(path)
        yield path, response
        if "html" in response["Content-Type"]:
            for link in re.findall(r'(?:href|hx-get)="([/?][^"#]*)', response.text):
                page = path.partition("?")[0] if link.startswith("?") else ""
                waiting.append(page + unescape(link))
