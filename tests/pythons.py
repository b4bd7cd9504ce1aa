"""Shows that the site runs on this Python. It needs none of the test libraries.

python -m tests.pythons           starts the demo, and fetches a few pages
python -m tests.pythons --ends    prints the oldest and newest Python that pyproject.toml admits
"""

import json
import re
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.processes import MANAGE, Site

PAGES = ("/", "/account/sign-in/", "/static/duelmaster/page.css", "/api/v1/schema/")
LISTS = ("championships", "duels", "duellists", "clubs")


def ends():
    project = tomllib.loads(Path(MANAGE).with_name("pyproject.toml").read_text("utf-8"))["project"]
    bounds = re.fullmatch(r">=3\.(\d+),<3\.(\d+)", project["requires-python"])
    assert bounds, "requires-python needs both bounds"
    return f"3.{bounds[1]}", f"3.{int(bounds[2]) - 1}"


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
    if sys.argv[1:] == ["--ends"]:
        print(*ends())
    else:
        tour()
