"""The walk checks every reply for text that got loose. These show that there was text to check."""

import re

import pytest
from django.utils.html import escape

from tests.security.forms import filled, forms_in
from tests.security.inspecting import faults
from tests.security.rules import RULES
from tests.security.scene import hostile, undone
from tests.security.walking import set_up

PAGES = {rule.route: rule for rule in RULES if "GET" in rule.methods and not rule.is_api}
# The scene's texts, by their tags, under a page that must show them.
SHOWN = {
    "account/": ["token"],
    "clubs/": ["club name", "club town", "other"],
    "clubs/<slug>/": ["club about", "ada", "bo", "cy", "venue", "sponsor about"],
    "duellists/<slug>/": ["life", "skill", "story", "team", "patron"],
    "duellists/<slug>/ledgers/": ["line", "item"],
    "duellists/<slug>/garage/": ["design"],
    "duels/<slug>/": ["sheet name", "sheet round", "sheet division", "sheet arena", "ruling"],
    "duels/<slug>/plays/": ["live name", "play", "ada team"],
    "duels/<slug>/paper/": ["scale name", "scale about", "breach"],
    "duels/<slug>/arena/": ["car"],
    "championships/<slug>/": ["league name", "league about"],
    "championships/<slug>/entrants/": ["applicant"],
    "championships/<slug>/programme/": ["heats", "setting arena", "setting house_rules"],
    "championships/<slug>/rules/": ["ruleset"],
    "circuits/<slug>/": ["circuit name", "circuit about"],
    "contracts/<id>/": ["trip", "item"],
    "imports/<id>/": ["file"],
    "reports/<id>/": ["report name", "note"],
    "admin/tournaments/protest/": ["grounds"],
    "admin/axes/accessattempt/": ["user", "agent"],
}
# The tables of a download whose route has a <what>.
TABLES = {
    "championships": ("standings", "teams", "lines", "results"),
    "circuits": ("standings", "clubs", "lines"),
}
FORM_PAGES = [
    rule for rule in RULES if "POST" in rule.methods and rule.route in PAGES and rule.admits
]
# Their forms have only buttons, choices, numbers, dates or passwords.
NOTHING_TO_TYPE = {
    *(f"mail/{link}/<secret>/" for link in ("confirm", "stop")),
    "account/delete/",
    "account/password/",
    "account/reset/<uidb64>/<token>/",
    "admin/axes/accessattempt/<object_id>/delete/",
    "admin/axes/accessfailurelog/<object_id>/delete/",
    "admin/axes/accesslog/<object_id>/delete/",
    "backings/<kind>/<slug>/",
    "backups/",
    "clubs/<slug>/changes/<id>/undo/",
    "championships/<slug>/car-limits/",
    "championships/<slug>/close/",
    "imports/<id>/restore/",
    "imports/<id>/undo/",
    "championships/<slug>/entrants/<duellist>/remove/",
    "championships/<slug>/entrants/<duellist>/seed/",
    *(
        f"{kind}s/<slug>/remove/"
        for kind in ("club", "championship", "circuit", "sponsor", "duellist")
    ),
    "duellists/<slug>/transfer/",
    "duellists/<slug>/transfer/correct/",
    "duels/<slug>/passes/",
    "duels/<slug>/referee/<step>/",
    "duels/<slug>/referee/<step>/<who>/",
    "duels/<slug>/remove/",
    "duels/<slug>/scale/replace/",
    "invitations/<token>/",
    "reports/<id>/",
    "sponsors/<slug>/options/<kind>/<won>/<duellist>/",
}


@pytest.mark.parametrize("route", SHOWN)
def test_a_page_shows_hostile_text_escaped(site, route):
    rule = PAGES[route]
    page = site.client(rule.highest).get(rule.path(site)).text
    assert [tag for tag in SHOWN[route] if escape(f"{tag}</textarea><xss>") not in page] == []


def downloads():
    for route in (route for route in PAGES if "<format>" in route):
        for table in TABLES[route.split("/")[0]] if "<what>" in route else [""]:
            yield route, table


@pytest.mark.parametrize(("route", "table"), list(downloads()))
def test_a_download_keeps_a_formula_as_text(site, route, table):
    csv, xlsx = (
        site.client("visitor").get(PAGES[route].path(site, what=table, format=format))
        for format in ("csv", "xlsx")
    )
    assert (csv.status_code, xlsx.status_code) == (200, 200)
    assert [*faults(csv), *faults(xlsx)] == []
    # The example is the same on every site.
    if route != "imports/example.<format>":
        assert re.search(r"'[=+@-][\w ]+</textarea>", csv.text)


@pytest.mark.parametrize("rule", FORM_PAGES, ids=str)
def test_hostile_text_typed_into_a_form_stays_text(site, rule):
    set_up(site, rule)
    client, path, sent = site.client(rule.highest), rule.path(site), False
    for form in forms_in(client.get(path)):
        data = filled(form, lambda field: hostile(field["name"][-20:]))
        if form.get("method") == "post" and any("<xss>" in value for value in data.values()):
            with undone():
                response = client.post(form.get("action") or path, data, follow=True)
            assert list(faults(response)) == []
            sent = True
    assert sent == (rule.route not in NOTHING_TO_TYPE)


def test_hostile_text_that_is_searched_for_stays_text(site):
    response = site.client("visitor").get("/search/", {"q": hostile("query")})
    assert list(faults(response)) == []
    assert escape("query</textarea><xss>") in response.text
