"""The day on which contracts are looked at. A club may date things in game years."""

from datetime import date

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter

from rules_engine.dates import check_year
from rules_engine.errors import Refused

ON = OpenApiParameter("on", date, description="Contracts as they stand on this day, or else today.")


class _BadDay(Refused, BadRequest):
    """A 400 from a page, and from the API one that names the field."""


def day_asked(request: HttpRequest) -> date:
    if not (text := request.GET.get("on")):
        return timezone.localdate()
    try:
        day = date.fromisoformat(text)
        check_year(day, "on")
    except ValueError:
        raise _BadDay("Give the day as YYYY-MM-DD.", "on") from None
    except Refused as refusal:
        raise _BadDay(str(refusal), "on") from None
    return day


def today_or_later(earliest: date | None) -> date:
    """The default for a date that cannot be before another, which may be in 2036."""
    return max(timezone.localdate(), earliest or date.min)
