"""python -m tests.releases.stored: stores this release's demo site, for later ones to open.

Run it once, as a release is made, with TEST_DATABASE_URL set. What it stores is never rewritten.
"""

import json
import lzma
import os
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.processes import Site

RELEASES = Path(__file__).parent.parent / "data" / "releases"
# Contracts pay by the calendar, so careers are asked for on one day.
DAY = "2040-01-01"
KEY = "only for the stored sites, whose one token is public"


def read(paths, token=""):
    """What the API of the site that Django is set up on says, by address."""
    from django.test import Client

    from eventlog.verifying import verify

    client, verdict = Client(headers={"Host": "localhost"}), verify()
    replies = {path: client.get(f"/api/v1/{path}") for path in paths}
    assert {reply.status_code for reply in replies.values()} == {200}
    answers = {path: reply.json() for path, reply in replies.items()}
    found = {"faults": verdict.faults, "fingerprint": verdict.fingerprint, "answers": answers}
    if token:
        me = client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"})
        found["account"] = me.json()["username"]
    return found


def read_in(site, paths, token):
    """`serve` would migrate it, and so does any other command."""
    code = (
        "import json; from eventlog.management.base import migrate_if_needed; "
        "from tests.releases.stored import read; migrate_if_needed(); "
        f"print(json.dumps(read({[*paths]!r}, {token!r})))"
    )
    return json.loads(site.python(code))


def _paths():
    from duellists.models.roster import Duellist
    from tournaments.results.models.championships import Championship
    from tournaments.results.models.duels import Duel

    yield from ("handbook/?page_size=200", "rulings/")
    yield from (f"championships/{one.slug}/standings/" for one in Championship.public())
    yield from (f"careers/{one.slug}/?on={DAY}" for one in Duellist.listed()[:12])
    yield from (f"duels/{one.slug}/" for one in Duel.objects.exclude(scale_name=""))


def _store(file, data):
    file.write_bytes(lzma.compress(data))


def main():
    folder = RELEASES / version("duelmaster")
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        on_sqlite = Site(Path(scratch, "sqlite"), DATABASE_URL="", DUELMASTER_SECRET_KEY=KEY)
        on_postgresql = Site(Path(scratch, "postgresql"), DUELMASTER_SECRET_KEY=KEY)
        with closing(on_sqlite), closing(on_postgresql):
            on_sqlite.serve("--demo")
            on_sqlite.web.terminate()
            on_sqlite.web.wait()
            token, log, accounts = on_sqlite.token(), Path(scratch, "log"), Path(scratch, "a.json")
            on_sqlite.run("export_log", log)
            on_sqlite.run("dumpdata", "duellists.Account", "duellists.Token", "--output", accounts)
            on_postgresql.run("import_log", log)
            on_postgresql.run("loaddata", accounts)
            listing = "from tests.releases.stored import _paths; print(*_paths())"
            said = read_in(on_sqlite, on_sqlite.python(listing).split(), "")
            _store(folder / "said.json.xz", json.dumps(said | {"token": token}).encode())
            _store(folder / "log.jsonl.xz", log.read_bytes())
            with closing(sqlite3.connect(on_sqlite.home / "db.sqlite3")) as database:
                database.execute("VACUUM INTO ?", [os.fspath(copy := Path(scratch, "copy"))])
            _store(folder / "db.sqlite3.xz", copy.read_bytes())
            dump = ["pg_dump", "--no-owner", "--no-privileges", on_postgresql.env["DATABASE_URL"]]
            # Older versions of psql do not know these two commands.
            plain = re.sub(rb"(?m)^\\(un)?restrict .*$", b"", subprocess.check_output(dump))
            _store(folder / "postgresql.sql.xz", plain)


if __name__ == "__main__":
    main()
