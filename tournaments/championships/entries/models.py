from django.db import models

from eventlog.fields import KeyField


class Application(models.Model):
    """A sign-up that awaits approval. It is no event: a stranger's text stays out of the log."""

    championship = KeyField()
    name = models.TextField()
    key = KeyField()
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=("championship", "key"), name="one_application_a_name"),
        )
