"""The day on which contracts are looked at. A club may date things in game years."""

from datetime import date

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter

from rules_engine.core.dates import check_year
from rules_engine.core.errors import Refused

ON = OpenApiParameter(
    "on",
    date,
    description="Contracts as they stand on this day. If absent, it is the career's day: "
    "that of the duellist's latest dated fact or today, whichever is later.",
)


class _BadDay(Refused, BadRequest):
    """A 400 from a page, and from the API one that names the field."""


def day_asked(request: HttpRequest) -> date | None:
    if not (text := request.GET.get("on")):
        return None
    try:
        day = date.fromisoformat(text)
        check_year(day, "on")
    except ValueError:
        raise _BadDay("Give the day as YYYY-MM-DD.", "on") from None
    except Refused as refusal:
        raise _BadDay(str(refusal), "on") from None
    return day
