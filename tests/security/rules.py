"""Reads routes.txt, and lists the routes that the site really has."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from string import Template
from urllib.parse import quote

from django.urls import get_resolver

from tests.security.scene import ROLES

_ORGANIZERS = {"organizer", "administrator"}
ADMITS = {
    "anyone": set(ROLES),
    "account": set(ROLES) - {"visitor", "pass"},
    "player": {"player"},
    "pass": {"pass"},
    "scorer": {"scorer", "referee", *_ORGANIZERS},
    "referee": {"referee", *_ORGANIZERS},
    "organizer": _ORGANIZERS,
    # An official of any club, who is shown that club's rows.
    "desk": {"referee", "rival", *_ORGANIZERS},
    "administrator": {"administrator"},
    # The scene's token is the plain account's, and its import the organizer's.
    "owner": {"account"},
    "uploader": {"organizer"},
    "nobody": set(),
}
# What a route's <slug>, <id> or <pk> names, by the word before it.
_SUBJECTS = {
    **dict.fromkeys(("duellists", "careers", "ratings"), "ada"),
    "clubs": "club",
    "championships": "cup",
    "duels": "live",
    "live": "live",
    "fights": "fight",
    **{f"{name}s": name for name in ("circuit", "sponsor", "contract", "design", "report")},
    "protests": "protest",
    "imports": "job",
    "duel": "live_id",
    "championship": "league_id",
    "club": "club_id",
    "ruling": "ruling_id",
    "protest": "protest",
    "account": "account",
    **{name: name for name in ("storedevent", "accessattempt", "accesslog", "accessfailurelog")},
}
_USUAL = {
    "number": "1",
    "year": "2036",
    "format": "csv",
    "what": "standings",
    "duellist": "ada",
    "who": "ada",
    "championship": "league",
    "account": "player",
    "table": "duellists",
    "verb": "warn",
    "app_label": "tournaments",
}
_LINE = re.compile(
    r"(?P<methods>\S+) (?P<admits>\S+) (?P<routes>\S+)(?P<fills>( \w+=\S+)*)( (?P<query>\?\S+))?"
    r"( given:(?P<given>\S+))?( stores:(?P<stores>\S+))?"
    r"(?P<previewed> previewed)?(?P<redirects> redirects)?( (?P<body>\{.*))?"
)


@dataclass
class Rule:
    methods: list[str]
    admits: set[str]
    route: str
    fills: dict[str, str]
    query: str
    sent: str
    given: str
    stores: list[str]
    previewed: bool
    redirects: bool

    def __str__(self):
        """Tells apart the rules of one route."""
        fills = [f"{name}={value}" for name, value in self.fills.items()]
        return " ".join([f"/{self.route}", *fills, self.given]).strip()

    @property
    def is_api(self):
        return self.route.startswith("api/")

    @property
    def highest(self):
        return max(self.admits, key=ROLES.index, default=None)

    def parameters(self, site):
        found = {}
        for word, name in re.findall(r"(?:(\w+)/)?<(\w+)>", self.route):
            usual = _SUBJECTS.get(word) if name in ("slug", "id", "pk", "object_id") else None
            value = self.fills.get(name) or usual or _USUAL.get(name, name)
            found[name] = "scorer" if name == "role" else site.values.get(value, value)
        return found

    def path(self, site, **instead):
        values = self.parameters(site) | instead
        path = re.sub(r"<(\w+)>", lambda found: values[found[1]], self.route)
        quoted = {name: quote(value) for name, value in site.values.items()} if self.query else {}
        return f"/{path}{Template(self.query).substitute(quoted)}"

    def body(self, site):
        return json.loads(Template(self.sent).substitute(site.values))


def stated():
    lines = Path(__file__).with_name("routes.txt").read_text().splitlines()
    for line in (line for line in lines if line and not line.startswith("#")):
        parts = _LINE.fullmatch(line).groupdict("")
        stores = parts["stores"] or "events"
        for route in _spelt_out(parts["routes"]):
            yield Rule(
                methods=parts["methods"].split(","),
                admits=set().union(*(ADMITS[name] for name in parts["admits"].split("+"))),
                route=route,
                fills=dict(pair.split("=") for pair in parts["fills"].split()),
                query=parts["query"],
                sent=parts["body"] or "{}",
                given=parts["given"],
                stores=[] if stores == "nothing" else stores.split(","),
                previewed=bool(parts["previewed"]),
                redirects=bool(parts["redirects"]),
            )


def served(patterns=None, prefix=""):
    """Each route, with its methods. A page's view does not declare any."""
    for one in get_resolver().url_patterns if patterns is None else patterns:
        route = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", str(one.pattern))
        route = prefix + re.sub(r"(?<=<)\w+:|[\\^$]", "", route)
        if hasattr(one, "url_patterns"):
            yield from served(one.url_patterns, route)
        elif view := getattr(one.callback, "cls", None):
            has = getattr(one.callback, "actions", None) or dir(view)
            names = set(view.http_method_names) - {"head", "options"}
            yield from ((route, name.upper()) for name in names if name in has)
        else:
            yield route, ""


def _spelt_out(routes):
    if not (found := re.search(r"\{(.*?)\}", routes)):
        return [routes]
    head, tail = routes[: found.start()], routes[found.end() :]
    return [route for part in found[1].split(",") for route in _spelt_out(head + part + tail)]


def _methods_by_route(rules):
    methods = defaultdict(set)
    for rule in rules:
        methods[rule.route].update(rule.methods)
    return dict(methods)


RULES = list(stated())
METHODS = _methods_by_route(RULES)
