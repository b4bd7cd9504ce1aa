from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse

from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from rules_engine.vehicles.design import Design
from tournaments.results.models.championships import Championship


class Designed(models.Model):
    """Show a design only through `queries`, which knows who may see it."""

    design_json = models.TextField()
    version = models.IntegerField()

    class Meta:
        abstract = True

    @cached_property
    def design(self) -> Design:
        return msgspec.json.decode(self.design_json, type=Design)


class GarageDesign(Designed):
    """`version` counts the times that it has been saved."""

    id = KeyField(primary_key=True)
    duellist = models.ForeignKey(Duellist, related_name="+", **LINK)

    def get_absolute_url(self) -> str:
        return reverse("design", args=[self.id])


class Submission(Designed):
    """An entrant's design for one division. `version` counts its submissions and verdicts."""

    check_in = KeyField(db_index=True)
    championship = models.ForeignKey(Championship, related_name="+", **LINK)
    duellist = models.ForeignKey(Duellist, related_name="+", db_index=False, **LINK)
    division = models.TextField()
    car = models.TextField()
    note = models.TextField()
    # What the entrant sent, if that is not what will fight.
    replaced_json = models.TextField()

    @cached_property
    def replaced(self) -> Design | None:
        return msgspec.json.decode(self.replaced_json, type=Design) if self.replaced_json else None
