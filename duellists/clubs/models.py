from datetime import datetime, timedelta

from django.core import signing
from django.db import models
from django.urls import reverse
from django.utils import timezone

from duellists.naming import Named
from eventlog.fields import LINK, KeyField
from eventlog.streams import new_id

INVITATION_LIFE = timedelta(days=14)


class Club(Named):
    town = models.TextField()
    about = models.TextField()

    page = "club"


class ClubRole(models.Model):
    club = models.ForeignKey(Club, related_name="roles", **LINK)
    account = KeyField(db_index=True)
    role = KeyField()


class Invitation(models.Model):
    """A link that gives one role to one person. An ordinary table; only the grant is an event."""

    id = KeyField(primary_key=True, default=new_id)
    club = KeyField(db_index=True)
    role = KeyField()
    invited_by = KeyField()
    created_at = models.DateTimeField(default=timezone.now)
    accepted_by = KeyField(default="")

    SALT = "duelmaster.invitation"

    class Meta:
        ordering = ("created_at", "id")

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])

    @property
    def token(self) -> str:
        return signing.Signer(salt=self.SALT, sep=".").sign(self.id)

    @property
    def expires_at(self) -> datetime:
        return self.created_at + INVITATION_LIFE

    @classmethod
    def open(cls) -> models.QuerySet["Invitation"]:
        return cls.objects.filter(accepted_by="", created_at__gt=timezone.now() - INVITATION_LIFE)

    @classmethod
    def with_token(cls, token: str) -> "Invitation | None":
        try:
            id = signing.Signer(salt=cls.SALT, sep=".").unsign(token)
        except signing.BadSignature:
            return None
        return cls.open().filter(id=id).first()
