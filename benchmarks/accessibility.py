"""Runs axe-core on the demo site: every kind of page in light mode, and the main ones in dark.

It follows the demo's links as an administrator, and fails on a serious or critical finding, a
broken link, or a page that is wider than a phone. `--only TEXT` checks just the paths that contain
that text, and `--phone` runs axe at a phone's width.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import django
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import crawling
from tests.browser.axe import GRAVE, QUIET, findings
from tests.processes import Site

_DESKTOP, _PHONE = 1280, 360
_PASSWORD = "only on loopback"

# The demo has no account or player, and no contract whose win was taken away.
_PREPARE = f"""
from duellists.claims.operations import claim_duellist
from duellists.models.accounts import Account
from eventlog.operations import OPERATOR
from tests.support import caller, duellist
from tournaments.rulings.operations import disqualify_from_duel
from tournaments.sponsors.contracts.operations import answer_option
from tournaments.sponsors.models import Backing

account = Account.objects.create_superuser("axe", password="{_PASSWORD}")
claim_duellist(caller(account), duellist=duellist("Zofia Kruk").id)
backing = Backing.objects.get(sponsor__name="Ironhide Tires")
duel, winner = backing.duel_id, backing.duel.winner_id
id = answer_option(OPERATOR, sponsor=backing.sponsor_id, source=duel, duellist=winner, accept=True)
disqualify_from_duel(OPERATOR, duel=duel, duellist=winner, reason="The car was over its budget.")
print(f"/contracts/{{id}}/")
"""


def signed_in(browser: Browser, site: str) -> Page:
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(f"{site}/account/")
    page.get_by_label("Username").fill("axe")
    page.get_by_label("Password").fill(_PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"{site}/account/")
    return page


def check(page: Page, site: str, paths: Iterable[str], width: int, dark: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    page.emulate_media(color_scheme="dark" if dark else "light")
    for path in paths:
        page.set_viewport_size({"width": width, "height": 800})
        reply = page.goto(site + path)
        if path in crawling.DRAWN_LATE:
            page.locator(crawling.DRAWN_LATE[path]).first.wait_for()
        found = findings(page)
        if reply and not reply.ok and path != crawling.MISSING:
            found.append(("serious", f"status-{reply.status}", ""))
        page.set_viewport_size({"width": _PHONE, "height": 800})
        if page.evaluate("() => document.documentElement.scrollWidth") > _PHONE:
            found.append(("serious", "wider-than-a-phone", ""))
        print("dark " if dark else "light", path, flush=True)
        for impact, rule, element in found:
            print(f"    {impact}: {rule} {' '.join(element.split())}", flush=True)
        counts.update(["checks", *(impact for impact, _, _ in found)])
    return counts


def survey(browser: Browser, site: str, flagged: str, width: int, only: str) -> Counter[str]:
    official, visitor = signed_in(browser, site), browser.new_page()
    every = crawling.crawl(official, site, (flagged, *crawling.make_more(official, site)))
    counts: Counter[str] = Counter()
    for page, paths, dark in (
        (official, every, False),
        (visitor, crawling.SIGNED_OUT, False),
        (official, (*crawling.MAIN, *crawling.MAIN_FOR_OFFICIALS), True),
    ):
        counts += check(page, site, (path for path in paths if only in path), width, dark)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="only paths that contain this")
    parser.add_argument("--phone", action="store_true", help="run axe at a phone's width")
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Site(Path(folder) / "site")) as site,
        sync_playwright() as playwright,
    ):
        site.serve("--demo")
        # The crawl tells pages apart by their routes, so it needs Django too.
        os.environ.update(site.env)
        django.setup()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        width = _PHONE if given.phone else _DESKTOP
        counts = survey(browser, site.url, site.python(_PREPARE), width, given.only)
    print(", ".join(f"{counts[key]} {key}" for key in ("checks", *GRAVE, "moderate", "minor")))
    sys.exit(any(counts[impact] for impact in GRAVE))


if __name__ == "__main__":
    main()
