"""A command that writes a file replaces only an earlier copy of the same site."""

import errno
import os

import pytest
from django.conf import settings
from django.core.management import CommandError
from django.db import transaction

from eventlog.database import execute
from tests import support
from tests.support import command

both_commands = pytest.mark.parametrize("name", ["backup", "export_log"])


def refused(name, file, cause):
    """Also checks that the file, and the folder that holds it, are as they were."""
    before = {one: one.read_bytes() for one in file.parent.iterdir()}
    with pytest.raises(CommandError, match=cause):
        command(name, str(file))
    assert {one: one.read_bytes() for one in file.parent.iterdir()} == before


@both_commands
def test_an_earlier_copy_is_replaced_by_a_private_one(season, tmp_path, name):
    (file := tmp_path / "copy").touch(mode=0o644)
    command(name, str(file))
    earlier = file.read_bytes()
    support.load(support.SEASON, championship="Autumn")
    command(name, str(file))
    assert len(file.read_bytes()) > len(earlier) > 0
    assert file.stat().st_mode & 0o777 == 0o600


@both_commands
def test_the_sites_own_files_are_refused_by_any_name(new_site, tmp_path, name):
    site = new_site(migrated=True, DATABASE_URL="")
    site.run("verify")
    site.python("from tests import support; support.load(support.SEASON)")
    (tmp_path / "soft").symlink_to(site.home / "db.sqlite3")
    (tmp_path / "hard").hardlink_to(site.home / "db.sqlite3")
    for file in (site.home / "db.sqlite3", tmp_path / "soft", tmp_path / "hard"):
        done = site.run(name, file, check=False)
        assert (done.returncode, "site's own files" in done.stderr) == (1, True)
    assert "Verified 0" not in site.run("verify").stdout


@pytest.mark.parametrize(
    "own",
    ["db.sqlite3-wal", "DB.SQLITE3", "secret_key", "setup.lock", "address", "backups/daily.zip"],
)
@pytest.mark.parametrize("name", [["backup"], ["export_log"], ["dumpdata", "--output"]])
def test_a_name_that_the_site_uses_is_refused_even_if_it_is_free(season, tmp_path, name, own):
    (link := tmp_path / "link").symlink_to(settings.HOME / own)
    with pytest.raises(CommandError, match="site's own files"):
        command(*name, str(link))


@both_commands
def test_any_other_file_is_kept(season, tmp_path, name):
    (file := tmp_path / "copy").write_bytes(b"Name,Place\n\xff")
    refused(name, file, "not an earlier")
    with pytest.raises(CommandError, match="already exists"):
        command("dumpdata", "--output", str(file))
    file.unlink()
    command("export_log" if name == "backup" else "backup", str(file))
    refused(name, file, "not an earlier")


@both_commands
def test_another_sites_copy_is_kept(db, tmp_path, name):
    with transaction.atomic():
        support.load(support.SEASON)
        command(name, str(file := tmp_path / "copy"))
        transaction.set_rollback(True)
    support.load(support.SEASON)
    refused(name, file, "not an earlier")


@both_commands
def test_a_copy_that_has_more_than_the_site_is_kept(season, tmp_path, name):
    with transaction.atomic():
        support.load(support.SEASON, championship="Autumn")
        command(name, str(file := tmp_path / "copy"))
        transaction.set_rollback(True)
    refused(name, file, "not an earlier")


def test_a_site_with_the_same_log_and_none_of_the_accounts_keeps_the_backup(db, tmp_path):
    support.load(support.SEASON)
    with transaction.atomic():
        support.account("olive")
        command("backup", str(file := tmp_path / "copy"))
        transaction.set_rollback(True)
    refused("backup", file, "not an earlier")


@both_commands
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE eventlog_event SET payload = '{}' WHERE position = 2",
        "UPDATE eventlog_counter SET value = value + 1 WHERE name = 'position'",
    ],
)
def test_a_damaged_log_is_not_written(season, tmp_path, name, damage):
    command(name, str(file := tmp_path / "copy"))
    support.drop_triggers()
    execute(damage)
    refused(name, file, "log is damaged")
    refused(name, tmp_path / "new", "log is damaged")


@both_commands
def test_a_full_disk_leaves_the_earlier_copy(season, tmp_path, monkeypatch, name):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    command(name, str(file := tmp_path / "copy"))
    support.load(support.SEASON, championship="Autumn")
    monkeypatch.setattr(os, "fsync", full)
    refused(name, file, "No space")


@both_commands
def test_an_empty_site_is_refused(db, tmp_path, name):
    refused(name, tmp_path / "copy", "Check DUELMASTER_HOME")


def test_restore_keeps_the_key_of_another_site_in_the_folder(db, tmp_path, settings):
    with transaction.atomic():
        support.load(support.SEASON)
        command("backup", str(file := tmp_path / "copy"))
        transaction.set_rollback(True)
    settings.HOME = tmp_path
    (tmp_path / "setup.lock").touch()
    (tmp_path / "db.sqlite3").write_text("Another site")
    (tmp_path / "secret_key").write_text("Its key")
    refused("restore", file, "another site")
    assert support.position() == 0
