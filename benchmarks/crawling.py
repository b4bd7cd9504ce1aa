"""Finds a page of every kind on the demo site, by following its links."""

from collections import Counter, deque
from collections.abc import Iterator
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.urls import resolve
from playwright.sync_api import Page

_CLUB = "/clubs/rust-belt-autoduel-association/"
_LEAGUE = "/championships/rust-belt-league-2036/"
_HEATS = "/championships/glass-city-open/"

# One route draws these differently from the first of their kind, or no link leads to them.
_ALSO = (
    "/",
    "/admin/",
    "/api/v1/docs/",
    "/duellists/mona-overdrive/",
    "/search/?q=ma",
    _LEAGUE,
    f"{_LEAGUE}embed/",
    f"{_LEAGUE}ranks/",
    f"{_LEAGUE}report/",
    f"{_HEATS}programme/",
    f"{_HEATS}rounds/1/",
    f"{_HEATS}rounds/3/",
    f"{_HEATS}where/",
    "/duels/ore-dock-cup-1-heat-a/",
    "/duels/main-street-night-1-early-show/",
    "/duels/main-street-night-2-late-show/console/",
    "/duels/by-the-book/",
    "/duels/by-the-book/arena/",
    "/duels/amateur-night/arena/",
    "/duels/amateur-night/referee/",
    "/duels/convoy-run/rules/edit/",
    "/duellists/mako/skills/",
    "/protests/",
    "/handbook/annual/2036/",
    "/handbook/compare/?a=mona-overdrive&b=mako",
    "/duels/convoy-run/referee/",
    "/account/password/changed/",
)
MISSING = "/no-such-page/"
DRAWN_LATE = {"/api/v1/docs/": ".opblock"}
SIGNED_OUT = (
    "/account/sign-in/",
    "/account/sign-up/",
    "/account/reset/",
    "/account/reset/sent/",
    "/championships/black-ice-classic/sign-up/",
    MISSING,
)
MAIN = (
    "/",
    _LEAGUE,
    f"{_HEATS}programme/",
    "/duels/main-street-night-1-early-show/",
    "/duellists/mona-overdrive/",
    "/handbook/",
    "/rulings/1/",
    "/vehicles/stock/mini-sherman/",
)
MAIN_FOR_OFFICIALS = (
    _CLUB,
    f"{_CLUB}duels/new/",
    f"{_HEATS}rounds/1/",
    "/admin/",
    "/calculators/",
    "/duels/main-street-night-2-late-show/console/",
    "/duels/amateur-night/referee/",
)

# What these link to depends on their state, so the links of several are followed.
_HUBS = {"duel": 12, "championship": 8, "entrants": 8, "round": 12, "referee": 3, "sponsor": 6}
_HUBS |= {"programme": 4, "entrant_cars": 3, "tournaments_duel_change": 12}


def crawl(page: Page, site: str, starts: tuple[str, ...] = ()) -> Iterator[str]:
    starts = (*_ALSO, *starts)
    waiting, seen = deque(starts), set(starts)
    opened: Counter[tuple[str, ...]] = Counter()
    while waiting:
        path = waiting.popleft()
        match = resolve(urlsplit(path).path)
        form = match.kwargs.get("slug", "") if match.url_name == "calculator" else ""
        kind = (match.route, form, *(match.kwargs.get(key, "") for key in ("verb", "step")))
        if path not in starts and opened[kind] >= _HUBS.get(match.url_name or "", 1):
            continue
        reply = page.request.get(site + path, max_redirects=0)
        if reply.status == 302:
            continue
        if path in starts or not opened[kind] or not reply.ok:
            yield path
        opened[kind] += 1
        for link in BeautifulSoup(reply.text(), "html.parser").select("a[href^='/']"):
            target = urljoin(path, str(link["href"])).partition("#")[0]
            if target not in seen and urlsplit(target).path.endswith("/"):
                seen.add(target)
                waiting.append(target)


def make_more(page: Page, site: str) -> tuple[str, ...]:
    """Pages that exist only once an organizer has done something."""
    page.goto(f"{site}{_CLUB}import/")
    page.fill("[name=championship]", "Last season")
    page.fill("[name=cells]", "Duel,Duellist,Place\nOpener,Mona Overdrive,1\nOpener,Walk-In,2")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").wait_for()
    preview = urlsplit(page.url).path
    # The referee is offered no action while a roll is owed.
    page.goto(f"{site}/duels/amateur-night/referee/")
    page.get_by_role("button", name="Drop the action").click()
    page.get_by_role("button", name="Drop the action").wait_for(state="detached")
    links = []
    for path in (f"{_CLUB}officials/", "/duels/main-street-night-2-late-show/passes/"):
        page.goto(site + path)
        page.locator("form:not([action]) button.primary:not([formaction])").click()
        links += [path, urlsplit(page.locator("input[readonly]").first.input_value()).path]
    return (preview, *links)
