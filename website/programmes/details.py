"""Saving any of the forms that edit a programme's details."""

from typing import Any

from django.urls import reverse

from eventlog.operations import Caller
from tournaments.championships.programmes import operations
from tournaments.results.models.championships import Championship


def save_details(championship: Championship, caller: Caller, data: dict[str, Any]) -> str:
    operations.set_details(caller, championship=championship.id, **data)
    return reverse("programme", args=[championship.slug])
