from django.db import models

from duellists.models.accounts import Account
from eventlog.fields import KeyField


class SeenResult(models.Model):
    """An account has been told of this result. An ordinary table, since it changes no figure."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    duellist = KeyField()
    duel = KeyField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("account", "duel", "duellist"), name="seen_once"),
        )
