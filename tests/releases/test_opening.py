"""Whatever a release stored opens whole. Later ones may add to an answer, but not change it."""

import io
import json
import lzma
import subprocess

import pytest

from eventlog.archive import import_log
from tests.conftest import program
from tests.releases.stored import KEY, RELEASES, read, read_in

each_release = pytest.mark.parametrize("release", sorted(one.name for one in RELEASES.iterdir()))


def stored(release, name):
    return lzma.decompress((RELEASES / release / f"{name}.xz").read_bytes())


def as_known(now, then):
    """An answer, less the fields that the release did not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_known(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_known(*pair) for pair in zip(now, then, strict=True)]
    return now


def without_ratings(found):
    """0.1.0 rated by another model. So a career's ratings may differ, but not which it has."""
    for path, answer in found["answers"].items():
        if path.startswith("careers/"):
            for rated in (answer, *answer["history"]):
                rated["rating"] = bool(rated["rating"])
    return found


def check_answers(now, then, release):
    if release == "0.1.0":
        now, then = without_ratings(now), without_ratings(then)
    assert as_known(now, then) == then


def said(release):
    then = json.loads(stored(release, "said.json"))
    assert (then["faults"], len(then["answers"]) > 20) == ([], True)
    return then.pop("token"), then


def check_site(site, release):
    token, then = said(release)
    now = read_in(site, then["answers"], token)
    assert now.pop("account") == "boss"
    check_answers(now, then, release)


@each_release
def test_its_log_opens(db, release):
    import_log(io.BytesIO(stored(release, "log.jsonl")))
    _, then = said(release)
    check_answers(read(then["answers"]), then, release)


@each_release
def test_its_sqlite_file_opens(new_site, release):
    site = new_site(DATABASE_URL="", DUELMASTER_SECRET_KEY=KEY)
    site.home.mkdir()
    (site.home / "db.sqlite3").write_bytes(stored(release, "db.sqlite3"))
    check_site(site, release)


@pytest.mark.postgresql
@each_release
def test_its_postgresql_database_opens(new_site, release):
    site = new_site(DUELMASTER_SECRET_KEY=KEY)
    restore = [program("psql"), "--quiet", "--set", "ON_ERROR_STOP=1", site.env["DATABASE_URL"]]
    subprocess.run(
        restore, input=stored(release, "postgresql.sql"), capture_output=True, check=True
    )
    check_site(site, release)
