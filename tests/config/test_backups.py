import io
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.db import transaction

from duellists.accounts import links
from duellists.models.accounts import Account, Token
from eventlog.backups.zips import back_up, ordinary_tables, restore
from eventlog.verifying import verify
from rules_engine.core.errors import Refused
from tests import support
from tournaments.championships.entries.models import Application


def test_a_backup_restores_whole_or_not_at_all(db):
    with transaction.atomic():
        Token.objects.create(account=support.account("zoë"), name="Phone")
        support.load(support.SEASON)
        Application.objects.create(id=10**6, championship="spring", name="A\u2028B", key="a")
        whole = io.BytesIO()
        total = back_up(whole)
        with pytest.raises(Refused, match="already has accounts"):
            restore(whole)
        transaction.set_rollback(True)

    spoilt = io.BytesIO()
    with ZipFile(whole) as source, ZipFile(spoilt, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name)[: -9 if name == "tables.jsonl" else None])
    for file in (spoilt, io.BytesIO(whole.getvalue()[:-30]), io.BytesIO()):
        with pytest.raises(Refused, match="not a whole file"):
            restore(file)
        assert (support.position(), Account.objects.count()) == (0, 0)

    assert restore(whole) == (total, settings.SECRET_KEY)
    assert (verify().faults, Token.objects.get().account.username) == ([], "zoë")
    assert Application.objects.get().name == "A\u2028B"
    assert Application.objects.create(championship="spring", name="C", key="c").id > 10**6


def test_a_reset_link_does_not_open_a_restored_site(db):
    with transaction.atomic():
        token = links.RESET_TOKENS.make_token(account := support.account("zoe"))
        assert links.RESET_TOKENS.check_token(account, token)
        back_up(file := io.BytesIO())
        transaction.set_rollback(True)
    restore(file)
    assert not links.RESET_TOKENS.check_token(Account.objects.get(), token)


def test_a_backup_holds_every_table_that_the_log_cannot_make():
    assert {model.__name__ for model in ordinary_tables()} == {
        "Account",
        "Token",
        "Invitation",
        "ScoringPass",
        "HeldTap",
        "Application",
        "Report",
        "ImportJob",
        "Upload",
        "ColumnChoices",
        "Receipt",
        "SeenResult",
        "Subscription",
        "Confirmation",
        "AskedAddress",
        "SentNeed",
    }
