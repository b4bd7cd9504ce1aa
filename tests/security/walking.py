"""Sends a rule's request, and tells a success from a refusal and from everything else."""

import re
from urllib.parse import urlencode, urlsplit

from django.apps import apps
from django.contrib.messages import get_messages
from django.urls import reverse

from eventlog.backups import folder
from tests import support
from tests.security import preparations
from tests.security.forms import own_form
from tests.security.rules import METHODS

_ERROR = re.compile(r'class="(?:errorlist|note error|note repeat)[^>]*>(.*?)</', re.S)


def set_up(site, rule):
    """Does what the rule is `given`. Returns any more fields for its request."""
    if not rule.given:
        return {}
    return getattr(preparations, rule.given)(site) or {}


def prepare(site, rule):
    """Puts the site in a state in which a write can succeed. Returns the body that it needs."""
    more = set_up(site, rule)
    body = rule.body(site) | more
    if rule.is_api or not rule.admits:
        return body
    if "GET" in METHODS[rule.route]:
        body = own_form(site.client(rule.highest).get(rule.path(site))) | body
    if rule.previewed:
        preview = send(site, rule, "POST", rule.highest, body)
        assert complaints(preview) == []
        body["seen"] = re.search(r'name="seen"\s+value="(\w+)"', preview.text)[1]
    return body


def send(site, rule, method, role, body=None, **options):
    client, path = site.client(role, **options), rule.path(site)
    body = rule.body(site) if body is None else body
    if method == "GET":
        response = client.get(path)
    elif rule.is_api:
        response = getattr(client, method.lower())(path, body, "application/json")
    else:
        response = client.post(path, urlencode(body), "application/x-www-form-urlencoded")
    while rule.redirects and response.status_code == 302 and not is_refusal(response):
        response = client.get(response.url)
    return response


def stored(rule):
    """The log's position, and whatever else the rule says that its write changes."""
    return {name: _contents(name) for name in ("events", *rule.stores)}


def _contents(name):
    if name == "events":
        return support.position()
    if name == "backups":
        return sorted(folder.path().iterdir())
    if name == "drafts":
        sessions = apps.get_model("sessions.Session").objects.order_by("pk")
        return [kept for one in sessions if (kept := one.get_decoded().get("draft_scale"))]
    (model,) = (model for model in apps.get_models() if model.__name__ == name)
    return list(model.objects.order_by("pk").values_list())


def is_refusal(response):
    if response.status_code != 302:
        return response.status_code in (401, 403, 404)
    if response.url == reverse("admin:index"):
        # The admin site's own pages say this in place of a 404.
        return any("Perhaps it was deleted?" in str(one) for one in _messages(response))
    return urlsplit(response.url).path in (reverse("login"), reverse("admin:login"))


def is_success(rule, method, response, before, after):
    """A form that is sent back answers 200, and a button that fails redirects. Neither counts."""
    if method == "GET":
        return response.status_code == 200
    if is_refusal(response) or response.status_code >= 400 or complaints(response):
        return False
    if not rule.stores:
        return response.status_code == 200
    return any(before[name] != after[name] for name in rule.stores)


def complaints(response):
    """The errors that a reply reports, or leaves for the next page."""
    if "json" in response.get("Content-Type", "") and response.status_code >= 400:
        return [error["detail"] for error in response.json()["errors"]]
    found = [str(one) for one in _messages(response) if one.level_tag == "error"]
    if "html" in response.get("Content-Type", ""):
        found += _ERROR.findall(response.text)
    return found


def _messages(response):
    return get_messages(response.wsgi_request)
