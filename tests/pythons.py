"""Starts the demo on this Python, and fetches a few pages. It needs no test library."""

import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.processes import Site

PAGES = ("/", "/account/sign-in/", "/static/duelmaster/page.css", "/api/v1/schema/")
LISTS = ("championships", "duels", "duellists", "clubs")


def tour():
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "demo"), "")) as site:
        site.serve("--demo")
        shown = [f"/{kind}/{site.api(f'{kind}/')['results'][0]['slug']}/" for kind in LISTS]
        for page in (*PAGES, *shown):
            assert site.get(page), page
        assert site.api("clubs/", {"name": "Tin Town"}, site.token())["slug"] == "tin-town"
        assert json.loads(site.get("/healthz"))["status"] == "ok"
        assert "Traceback" not in (log := site.web.log.read_text()), log
    print(f"The demo runs on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    tour()
