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

# The first duel is recorded before the upgrade's own marks are worked off, and the second after.
CARRY_ON = """
from datetime import date
from duellists.models.ratings import Rating
from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tournaments.duels.operations import record_duel

pair = [one.duellist for one in Rating.objects.order_by("-duels", "duellist")[:2]]
lines = [SheetLine(f"{one.name} [{one.slug}]", place) for place, one in enumerate(pair, 1)]
for day in (date(2090, 1, 1), date(1990, 1, 1)):
    heading = Heading(f"Extra {day}", played_on=day)
    record_duel(OPERATOR, club=pair[0].club_id, championship=None, heading=heading, lines=lines)
    summaries.catch_up()
history = Rating.objects.get(duellist=pair[0]).history
print(history[0].year, history[-1].year, verify().faults)
"""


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
    assert site.python(CARRY_ON) == "1990 2090 []"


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
