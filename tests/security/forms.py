"""Fills in a page's forms as a browser would."""

import re
from functools import cache

from bs4 import BeautifulSoup

_FORM = re.compile(r"<form\b.*?</form>", re.S)
_PLAIN = {"number": "1", "date": "2036-03-02"}


@cache
def _parsed(markup):
    return BeautifulSoup(markup, "html.parser").form


def forms(site, rule):
    if rule.route not in site.pages:
        site.pages[rule.route] = site.client(rule.highest).get(rule.path(site))
    page = site.pages[rule.route]
    return map(_parsed, _FORM.findall(page.text)) if "html" in page["Content-Type"] else ()


def filled(form, text):
    """The form as it stands, with this text wherever text can be typed."""
    data = {}
    for field in form.find_all(attrs={"name": True}):
        name, needed = field["name"], field.has_attr("required")
        kind = field.get("type", "text") if field.name == "input" else field.name
        if kind in ("text", "search", "textarea", "email", "url"):
            data[name] = text(field)
        elif kind == "select":
            options = field.find_all("option", selected=True) + field.find_all("option")
            values = (option.get("value", "") for option in options)
            data[name] = next((value for value in values if value or not needed), "")
        elif kind in ("hidden", "number", "date"):
            data[name] = field.get("value") or (_PLAIN.get(kind, "") if needed else "")
        elif field.has_attr("checked") or (needed and kind in ("checkbox", "radio")):
            data[name] = field.get("value", "on")
    return data


def _plain(field):
    return field.get("value") or field.text.strip() or ("New" if field.has_attr("required") else "")


def plain_body(site, rule):
    """The page's own form, so that a write gets past its fields to its operation."""
    data = {}
    if not rule.is_api and rule.admits and "GET" in rule.methods:
        for form in forms(site, rule):
            if form.get("method") == "post" and form.get("action", "") in ("", rule.path(site)):
                data = filled(form, _plain)
                break
    return data | rule.body(site)
