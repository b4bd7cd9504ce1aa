from collections.abc import Iterable
from datetime import date

import msgspec
from django.db import models

from duellists.models.clubs import Club
from duellists.models.naming import Named
from eventlog.fields import LINK, KeyField


class Duellist(Named):
    club = models.ForeignKey(Club, related_name="duellists", db_index=False, **LINK)
    # One a line, so that an old spreadsheet still finds its duellist.
    former_names = models.TextField()

    # The club that a transfer awaits, and each earlier one with the day of leaving it.
    moving_to = KeyField(null=True, db_index=True)
    former_clubs_json = models.TextField()
    # The profile that this one's results count for, if it has been merged. A full index on this
    # would tempt SQLite to read every unmerged duellist through it, and then sort them.
    merged_into = KeyField(null=True)
    hidden = models.BooleanField(default=False)

    page = "duellist"
    # The stored name and slug of a merged profile that is being shown under its survivor's.
    own_naming: tuple[str, str] | None = None

    class Meta(Named.Meta):
        indexes = (
            models.Index(
                fields=("sort_name", "slug", "merged_into", "id"), name="duellist_by_name"
            ),
            models.Index(fields=("club", "merged_into"), name="duellists_of_clubs"),
            models.Index(
                fields=("id", "merged_into"),
                condition=models.Q(merged_into__isnull=False),
                name="merged_duellists",
            ),
        )

    @property
    def own_name(self) -> str:
        return self.own_naming[0] if self.own_naming else self.name

    @property
    def own_slug(self) -> str:
        return self.own_naming[1] if self.own_naming else self.slug

    @property
    def handle(self) -> str:
        """For an address in a championship, which may hold both a profile and its survivor."""
        return self.id if self.merged_into else self.slug

    @property
    def former_clubs(self) -> list[tuple[str, date]]:
        return msgspec.json.decode(self.former_clubs_json or "[]", type=list[tuple[str, date]])

    def was_known_in(self, club: str) -> bool:
        """Of a hidden duellist: whether the club is, or was, one that knows the name."""
        return club in (self.club_id, *dict(self.former_clubs), *self.hidden_name.clubs.split())

    @classmethod
    def listed(cls) -> models.QuerySet["Duellist"]:
        """One profile for each duellist: none that has been merged into another."""
        return cls.objects.filter(merged_into=None)

    @classmethod
    def slugs_given(cls, among: models.Q) -> Iterable[str]:
        retired = HiddenName.objects.filter(among).values_list("slug", flat=True)
        return [*super().slugs_given(among), *retired]


class Spelling(models.Model):
    """In the files that `club` imports, `name` means this duellist."""

    duellist = models.ForeignKey(Duellist, related_name="spellings", **LINK)
    club = KeyField(db_index=True)
    name = models.TextField()

    @classmethod
    def listed(cls, club: str) -> models.QuerySet["Spelling"]:
        """None of a hidden duellist's, which would give the name away."""
        rows = cls.objects.filter(club=club, duellist__hidden=False).select_related("duellist")
        return rows.order_by("duellist__sort_name", "duellist__slug", "name")


class Disowned(models.Model):
    """A result at another club that is no part of this duellist's career."""

    duellist = models.ForeignKey(Duellist, related_name="+", **LINK)
    duel = KeyField()


class HiddenName(models.Model):
    """What a hidden duellist was called. It is for matching and blanking, and is never shown."""

    duellist = models.OneToOneField(Duellist, primary_key=True, related_name="hidden_name", **LINK)
    slug = KeyField(unique=True)
    # One a line: the name, then the former ones.
    names = models.TextField()
    # The ids of the clubs that had dealings with the duellist before it was hidden.
    clubs = models.TextField()
