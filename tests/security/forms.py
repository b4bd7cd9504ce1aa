"""Fills in a page's forms as a browser would."""

import re
from urllib.parse import urlsplit

from bs4 import BeautifulSoup

_FORM = re.compile(r"<form\b.*?</form>", re.S)
_PLAIN = {"hidden": "", "number": "1", "date": "2036-03-02"}


def forms_in(page):
    if "html" not in page["Content-Type"]:
        return []
    return [BeautifulSoup(markup, "html.parser").form for markup in _FORM.findall(page.text)]


def filled(form, text):
    """The form as it stands, with `text(field)` wherever text can be typed."""
    data = {}
    for field in form.find_all(attrs={"name": True}):
        name, required = field["name"], field.has_attr("required")
        kind = field.get("type", "text") if field.name == "input" else field.name
        if kind in ("text", "search", "textarea", "email", "url"):
            data[name] = text(field)
        elif kind == "select":
            options = field.find_all("option", selected=True) + field.find_all("option")
            values = (option.get("value", "") for option in options)
            data[name] = next((value for value in values if value or not required), "")
        elif kind in _PLAIN:
            data[name] = field.get("value") or (_PLAIN[kind] if required else "")
        elif field.has_attr("checked") or (required and kind in ("checkbox", "radio")):
            data[name] = field.get("value", "on")
    return data


def as_drawn(field):
    return field.get("value") or field.text.strip()


def _plain(field):
    return as_drawn(field) or ("New" if field.has_attr("required") else "")


def own_form(page):
    """The fields of the form that posts back to this page, with plain text where it needs any."""
    here = ("", page.wsgi_request.path)
    for form in forms_in(page):
        if form.get("method") == "post" and urlsplit(form.get("action", "")).path in here:
            return filled(form, _plain)
    return {}
