from django.db import models

from duellists.models.accounts import Account
from eventlog.fields import KeyField


class Application(models.Model):
    """A sign-up that awaits approval. It is no event: a stranger's text stays out of the log."""

    championship = KeyField()
    name = models.TextField()
    key = KeyField()
    made_at = models.DateTimeField(auto_now_add=True)
    # Who will play the duellist, if the name is a new one.
    player = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=("championship", "key"), name="one_application_a_name"),
        )
