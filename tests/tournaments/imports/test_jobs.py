import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.utils import timezone

from duellists.clubs.operations import found_club, revoke_role
from duellists.models.accounts import Account
from eventlog.models import StoredEvent
from eventlog.operations import OPERATOR
from eventlog.process_locks import turn
from rules_engine.people.clubs import Role
from tests import support
from tests.processes import children, eventually
from tests.support import SEASON
from tournaments.imports import jobs
from tournaments.imports.models import ImportJob, Upload
from tournaments.results.models.championships import Championship


@pytest.fixture
def upload(client, club, organizer):
    client.force_login(organizer)

    def upload(**fields):
        page = client.post("/clubs/tin-town/import/", {"championship": "Spring", **fields})
        jobs.sweep_imports()
        return page.url

    return upload


def confirm(client, url):
    client.post(f"{url}confirm/")
    jobs.sweep_imports()
    return client.get(url).text


def test_a_preview_stores_nothing_and_confirming_twice_imports_once(client, upload):
    before = support.position()
    rules = SimpleUploadedFile("rule.toml", b"[table]\nplaces = [5, 3, 1]")
    url = upload(file=SimpleUploadedFile("spring.csv", SEASON.encode()), rules=rules)
    assert "Nothing is saved yet" in client.get(url).text
    assert support.position() == before

    assert "2 new duels" in confirm(client, url)
    after = support.position()
    assert "2 new duels" in confirm(client, url)
    assert support.position() == after
    assert support.table(Championship.objects.get()) == support.SEASON_TABLE
    assert not Upload.objects.exists()


def test_an_ambiguous_date_is_settled_without_uploading_again(client, upload):
    url = upload(cells="duel\tduellist\tdate\nA\tBo\t03/04/2036")
    assert "3 April or 4 March" in client.get(url).text
    assert "One question first" in confirm(client, url)
    client.post(url, {"date_order": "mdy"})
    jobs.sweep_imports()
    confirm(client, url)
    assert str(support.duel("A").played_on) == "2036-03-04"


def test_if_the_record_moves_after_the_preview_a_new_one_is_shown(client, upload, season):
    url = upload(cells=SEASON.replace("1,10,5", "1,11,5"))
    support.load(SEASON.replace("1,10,5", "1,12,5"))
    assert "shots from 12 to 11" in confirm(client, url)
    assert support.duellist("Ada").career.shots == 21
    assert "1 corrected" in confirm(client, url)
    assert support.duellist("Ada").career.shots == 20


@contextmanager
def held_by_a_runner(job):
    """On PostgreSQL a turn belongs to a connection, so this one is taken in another thread."""
    taken = turn(job.turn_name, once=True)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(taken.__enter__).result()
        try:
            yield
        finally:
            thread.submit(taken.__exit__, None, None, None).result()
            thread.submit(connections.close_all).result()


@pytest.mark.parametrize("runner", ["died", "is stuck"])
def test_a_job_is_left_to_its_runner_until_that_has_died_or_is_stuck(client, upload, runner):
    url = upload(cells=SEASON)
    client.post(f"{url}confirm/")
    ImportJob.objects.update(heartbeat=timezone.now(), percent=40)
    with held_by_a_runner(ImportJob.objects.get()):
        jobs.sweep_imports()
        assert 'value="40"' in client.get(url).text
        if runner == "is stuck":
            ImportJob.objects.update(heartbeat=timezone.now() - timedelta(minutes=3))
            jobs.sweep_imports()
    if runner == "died":
        jobs.sweep_imports()
    assert ImportJob.objects.get().state == "done"


def test_serve_does_not_wait_out_the_workers_grace_for_a_job_whose_worker_died(client, upload):
    client.post(f"{upload(cells=SEASON)}confirm/")
    jobs.sweep(timedelta(seconds=30))
    assert ImportJob.objects.get().state == "saving"
    ImportJob.objects.update(heartbeat=timezone.now() - timedelta(seconds=10))
    jobs.sweep(timedelta(seconds=30))
    assert ImportJob.objects.get().state == "done"


def test_a_large_import_has_a_process_of_its_own_and_resumes_when_that_is_killed(new_site):
    site = new_site(migrated=True)
    site.serve()
    token = site.token()
    club = site.api("clubs/", {"name": "Tin Town"}, token)["slug"]
    rows = (f"Heat {n // 5},Duellist {n % 50},{'a remark ' * 20}" for n in range(600))
    cells = "\n".join(["duel,duellist,notes", *rows])
    job = site.api("imports/", {"club": club, "championship": "Big", "cells": cells}, token)["id"]
    (runner,) = eventually(lambda: runners_under(site.web), pause=0.01)
    os.kill(runner, signal.SIGKILL)
    # Far less than the two minutes after which a runner that still lives loses its job.
    eventually(lambda: site.api(f"imports/{job}/", token=token)["state"] == "ready", seconds=30)
    assert site.api(f"imports/{job}/", token=token)["preview"]["new_duels"] == 120
    eventually(lambda: not list(site.home.glob("*import*")))


def runners_under(serve):
    found = [id for web in children(serve) for id in children(SimpleNamespace(pid=web))]
    return [id for id in found if b"spawn_main" in Path(f"/proc/{id}/cmdline").read_bytes()]


@pytest.mark.parametrize(
    ("dies_in", "committed"),
    [("eventlog.operations.project", False), ("eventlog.summaries.catch_up", True)],
)
def test_a_job_that_dies_while_saving_goes_in_exactly_once(client, upload, dies_in, committed):
    rules = SimpleUploadedFile("rule.toml", b"[table]\nplaces = [5, 3, 1]")
    client.post(f"{upload(cells=SEASON, rules=rules)}confirm/")
    before = support.position()
    with patch(dies_in, side_effect=SystemExit), pytest.raises(SystemExit):
        jobs.sweep_imports()
    assert (ImportJob.objects.get().state, support.position() > before) == ("saving", committed)

    jobs.sweep_imports()
    job, season = ImportJob.objects.get(), Championship.objects.get()
    assert (job.state, job.championship) == ("done", season.id)
    assert support.table(season) == support.SEASON_TABLE
    added = StoredEvent.objects.filter(position__gt=before)
    assert len({event.command for event in added}) == 1


def test_a_sheet_that_keeps_killing_its_runner_is_given_up(client, upload):
    url = upload(cells=SEASON)
    client.post(f"{url}confirm/")
    with patch("eventlog.operations.project", side_effect=SystemExit):
        for _ in range(3):
            with pytest.raises(SystemExit):
                jobs.sweep_imports()
        jobs.sweep_imports()
    assert "cut off three times" in client.get(url).text
    assert (ImportJob.objects.get().state, Championship.objects.count()) == ("refused", 0)


def test_a_runner_that_stalled_leaves_the_job_to_the_one_that_took_it_over(client, upload):
    client.post("/clubs/tin-town/import/", {"championship": "Spring", "cells": SEASON})
    job, read = ImportJob.objects.get(), jobs.READERS["results"]

    def stall(*args):
        with patch.dict(jobs.READERS, results=read):
            ImportJob.objects.update(heartbeat=timezone.now() - timedelta(minutes=3))
            jobs.sweep_imports()
            confirm(client, job.get_absolute_url())
        return read(*args)

    with patch.dict(jobs.READERS, results=stall):
        jobs.run_import(job.id)
    job = ImportJob.objects.get()
    assert (job.state, job.preview.new_duels) == ("done", 2)


def test_a_club_named_as_anothers_id_does_not_catch_its_imports(client, upload, club):
    found_club(OPERATOR, name=club.id)
    assert "2 new duels" in confirm(client, upload(cells=SEASON))
    assert Championship.objects.get().club == club


def test_refused_cells_come_back_to_their_sender_alone(client, upload):
    again = client.get(upload(cells="duel,duellist,place\nFinal,Zoë,soon")).context["again"]
    assert "Final,Zoë,soon</textarea>" in client.get(again).text
    client.force_login(Account.objects.create_superuser("boss"))
    other = client.get(again)
    assert (other.status_code, "Zoë" in other.text) == (200, False)


def test_a_deactivated_accounts_sheet_is_not_imported(client, upload):
    client.post(f"{upload(cells=SEASON)}confirm/")
    Account.objects.update(is_active=False)
    jobs.sweep_imports()
    assert "deactivated" in ImportJob.objects.get().preview.problems[0].message
    assert not Championship.objects.exists()


def test_the_role_is_checked_again_when_the_job_runs(client, upload, club, organizer):
    client.post(f"{upload(cells=SEASON)}confirm/")
    support.official(club, "organizer")
    revoke_role(OPERATOR, club=club.id, account=organizer.pk, role=Role.ORGANIZER)
    jobs.sweep_imports()
    assert (ImportJob.objects.get().state, Championship.objects.count()) == ("refused", 0)


def test_an_import_is_its_uploaders_alone_and_is_forgotten_after_a_week(client, upload, club):
    url = upload(cells=SEASON)
    client.force_login(support.official(club, "organizer"))
    assert (client.get(url).status_code, client.post(f"{url}confirm/").status_code) == (404, 404)
    ImportJob.objects.update(queued_at=timezone.now() - timedelta(days=8))
    jobs.sweep_imports()
    assert not Upload.objects.exists()


def test_an_oversized_upload_is_refused_before_it_is_read(client, upload):
    page = client.post("/clubs/tin-town/import/", {}, CONTENT_LENGTH=str(30 * 2**20))
    assert (page.status_code, "20 MB" in page.text) == (413, True)


def test_the_example_sheet_imports(client, club):
    for format in ("csv", "xlsx"):
        support.run_import(client.get(f"/imports/example.{format}").content)
    assert support.duel("Amateur Night").entrants == 3
