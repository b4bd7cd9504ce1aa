from datetime import date, datetime, timedelta
from enum import Enum
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from duellists.models.naming import Named
from duellists.models.secrets import Secret
from eventlog.fields import LINK, KeyField
from rules_engine.people.clubs import Role

INVITATION_LIFE = timedelta(days=14)


class Club(Named):
    town = models.TextField()
    about = models.TextField()
    campaign = models.BooleanField()
    clone_cost = models.TextField()
    counts_mobility_kills = models.BooleanField(default=False)
    time_zone = models.TextField(default="UTC")
    approved = models.BooleanField(default=True)
    suspended = models.BooleanField(default=False)

    page = "club"
    club_link = "id"

    @classmethod
    def awaiting_approval(cls) -> QuerySet["Club"]:
        return cls.objects.filter(approved=False, suspended=False)

    @property
    def standing(self) -> str:
        if self.approved:
            return "suspended" if self.suspended else "approved"
        return "declined" if self.suspended else "waiting"

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


def unapproved_clubs() -> set[str]:
    """Their ids. These are the clubs that a visitor cannot see."""
    # Not `Club.objects`, which would ask for the very answer that is being worked out.
    return set(Club._base_manager.filter(approved=False).order_by().values_list("id", flat=True))


class ClubRole(models.Model):
    club = models.ForeignKey(Club, related_name="roles", **LINK)
    account = KeyField(db_index=True)
    role = KeyField()


class Invitation(Secret):
    """A link that gives one role to one person. An ordinary table; only the grant is an event."""

    club = KeyField(db_index=True)
    role = KeyField()
    invited_by = KeyField()
    created_at = models.DateTimeField(default=timezone.now)
    accepted_by = KeyField(default="")

    SALT = "duelmaster.invitation"

    class Meta:
        ordering = ("created_at", "id")

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.secret])

    @property
    def expires_at(self) -> datetime:
        return self.created_at + INVITATION_LIFE

    @classmethod
    def open(cls) -> models.QuerySet["Invitation"]:
        return cls.objects.filter(accepted_by="", created_at__gt=timezone.now() - INVITATION_LIFE)


class Duty(Enum):
    ORGANIZE = (Role.ORGANIZER,)
    RULE = (Role.ORGANIZER, Role.REFEREE)
    SCORE = (Role.ORGANIZER, Role.REFEREE, Role.SCORER)


def clubs_where(account: str, duty: Duty) -> QuerySet[ClubRole, Any]:
    """The ids of the clubs in which an account has a role fit for a duty."""
    roles = ClubRole.objects.filter(account=account, role__in=duty.value)
    return roles.values_list("club", flat=True)
