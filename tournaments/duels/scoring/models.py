"""Ordinary tables. They name their duel by id only."""

from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from duellists.models.secrets import Secret
from eventlog.fields import KeyField
from tournaments.duels.scoring.taps import Tap


class ScoringPass(Secret):
    """The right to score one duel, with no account, until it expires or is revoked."""

    duel = KeyField(db_index=True)
    issued_by = KeyField()
    expires_at = models.DateTimeField()

    SALT = "duelmaster.pass"

    class Meta:
        ordering = ("expires_at", "id")

    def get_absolute_url(self) -> str:
        return reverse("pass_console", args=[self.secret])

    @classmethod
    def valid(cls) -> models.QuerySet["ScoringPass"]:
        return cls.objects.filter(expires_at__gt=timezone.now())

    @property
    def actor(self) -> str:
        """What the log calls whoever holds it."""
        return f"pass:{self.id}"


class HeldTap(models.Model):
    """A tap that came too late, or lost a race for a kill. It counts only if a referee adds it."""

    duel = KeyField()
    tap = KeyField()
    body_json = models.TextField()
    arrived_at = models.DateTimeField(default=timezone.now)
    # Kept once settled, so that a phone which sends it again is not heard twice. A tap that
    # was withdrawn before it arrived has a settled row too.
    settled = models.BooleanField(default=False)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=("duel", "tap"), name="one_held_tap"),)

    @cached_property
    def body(self) -> Tap:
        return msgspec.json.decode(self.body_json, type=Tap)
