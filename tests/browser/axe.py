"""axe-core, for the browser tests and for `benchmarks.accessibility`."""

from axe_playwright_python.sync_playwright import Axe

GRAVE = ("serious", "critical")
QUIET = ("--disable-background-networking", "--disable-component-update", "--no-proxy-server")


def findings(page):
    """The open page's violations, as (impact, rule, the first element that breaks it)."""
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(one["impact"], one["id"], one["nodes"][0]["html"][:160]) for one in found]


def grave(found):
    return [one for one in found if one[0] in GRAVE]
