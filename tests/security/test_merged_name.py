"""Every route, once a misspelt duplicate that has one of everything is merged away."""

import re
from dataclasses import replace

import pytest
from django.db import transaction

from duellists.roster.operations import register_duellist
from eventlog import store, summaries
from eventlog.operations import OPERATOR
from rules_engine.duel.play import Play
from tests import support
from tests.security import scene
from tests.security.crawling import OF_NOBODY, SHOWN, crawl, everything_in, paths, told
from tests.security.rules import RULES
from tests.security.walking import complaints, is_success, prepare, send, stored
from tournaments.careers.identity.operations import merge_duellists, undo_merge
from tournaments.championships.archives.checking import check_archive
from tournaments.duels.scoring.operations import record_play, undo_play
from tournaments.results.projections.duels import DUEL

DUPLICATE, SURVIVOR = "Tex Haloran", "Tex Halloran"
TRACE = re.compile("haloran", re.IGNORECASE)
# These are the log itself, or the list from which a merge is undone.
AS_RECORDED = re.compile(r"/archive|/identity/$|/merges/$|/changes/")


def planted(tag, start=""):
    return DUPLICATE if tag == "ada" else tag.title()


@pytest.fixture(scope="module")
def _built(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(scene, "hostile", planted)
            built = scene.build()
        _more_of_a_career(built)
        yield built
        transaction.set_rollback(True)


def _more_of_a_career(site):
    ids = site.values
    ids["survivor"] = register_duellist(OPERATOR, club=ids["club_id"], name=SURVIVOR)
    live = ids["live_id"]
    record_play(OPERATOR, duel=live, play=Play("hit", ids["bo_id"], ids["ada_id"], turn=1))
    undo_play(OPERATOR, duel=live, entry=store.load(DUEL, live).version)
    warning = {"kind": "warned", "duel": ids["live"], "duellist": ids["ada"], "reason": "Why"}
    reply = site.client("referee").post("/api/v1/rulings/", warning, "application/json")
    assert reply.status_code == 201, reply.text
    summaries.catch_up()


def merge(site):
    """Returns the site as it is addressed afterwards."""
    merge_duellists(OPERATOR, duellist=site.values["ada_id"], into=site.values["survivor"])
    summaries.catch_up()
    return replace(site, values=site.values | {"ada": "tex-halloran"})


def fault_in(path, response):
    if response.status_code >= 400:
        return response.status_code
    text = everything_in(response)
    found = not AS_RECORDED.search(path) and TRACE.search(text)
    return found and text[max(0, found.start() - 80) : found.end() + 20]


def test_no_link_is_dead_and_no_page_names_the_duplicate(site):
    pages = dict(crawl(merge(site), besides=OF_NOBODY))
    found = {path: fault for path, page in pages.items() if (fault := fault_in(path, page))}
    assert not found, told(found)
    home, profile = (pages[path].text for path in ("/?q=xss", "/duellists/tex-halloran/"))
    assert re.search(rf">{SURVIVOR}</a>\s*<span[^>]*>won", home)
    # The duplicate's incident, and its sponsor.
    assert "Story" in profile
    assert "Patron" in profile


def test_no_route_names_it_to_an_official_or_a_program(site):
    merged, found = merge(site), {}
    clients = {role: merged.client(role) for role in scene.ROLES}
    # The crawl has read the public pages, and the admin site's lists show the same rows.
    unread = (rule for rule in SHOWN if rule.is_api or "visitor" not in rule.admits)
    for rule in (rule for rule in unread if not rule.route.startswith(("admin/", "account/"))):
        for path in (path for path in paths(merged, rule) if not path.startswith(OF_NOBODY)):
            if fault := fault_in(path, clients[rule.highest].get(path)):
                found[path] = fault
    assert not found, told(found)


def test_whatever_took_the_duplicates_slug_takes_the_one_that_is_now_shown(site):
    merged, found = merge(site), {}
    writes = (rule for rule in RULES if {"POST", "PUT"}.intersection(rule.methods))
    # The desk previews and confirms every kind of ruling in one way.
    naming = (rule for rule in writes if rule.fills.get("verb", "disqualify") == "disqualify")
    for rule in (r for r in naming if "$ada" in r.sent or re.search("<duellist>|<who>", r.route)):
        with scene.undone():
            own = replace(merged, values=dict(merged.values))
            method, body = rule.methods[-1], prepare(own, rule)
            before = stored(rule)
            response = send(own, rule, method, rule.highest, body)
            if not is_success(rule, method, response, before, stored(rule)):
                found[str(rule)] = response.status_code, complaints(response)
    assert not found, told(found)


def test_the_old_addresses_lead_on_and_undoing_puts_everything_back(site):
    visitor, slugs = site.client("visitor"), site.values
    watched = [
        f"/championships/{slugs['league']}/duellists/tex-haloran/",
        f"/championships/{slugs['closed']}/duellists/tex-haloran/",
        f"/circuits/{slugs['circuit']}/duellists/tex-haloran/",
        f"/duels/{slugs['live']}/plays/?duellist=tex-haloran&figure=hits",
        f"/championships/{slugs['cup']}/entrants/",
        f"/championships/{slugs['league']}/results.csv",
        "/api/v1/results/",
        "/api/v1/rulings/",
    ]

    def read():
        pages = [visitor.get(path) for path in watched]
        assert [page.status_code for page in pages] == [200] * len(watched)
        return [re.sub(r"as_of=\d+", "", page.getvalue().decode()) for page in pages]

    before = read()
    merge(site)
    assert all(SURVIVOR in page or "tex-halloran" in page for page in read())
    archive = visitor.get(f"/api/v1/championships/{slugs['closed']}/archive/").content
    assert [row.rank for row in check_archive(archive.splitlines()).standings] == [1, 2]
    undo_merge(OPERATOR, duellist=slugs["ada_id"])
    summaries.catch_up()
    assert read() == before
    support.command("verify")
