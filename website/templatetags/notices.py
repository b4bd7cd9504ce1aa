"""What needs the person who is signed in. A page that shows it is drawn for that account alone."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django import template
from django.conf import settings

from duellists.models.claims import Claim
from duellists.models.clubs import ClubRole
from tournaments.championships.entries.models import Application
from tournaments.mail.models import Subscription
from tournaments.needs.registry import KINDS, how_many, needs_of
from tournaments.results.models.championships import Championship
from website.kit.callers import caller_of

register = template.Library()

# Of one kind. The rest are folded away, so that thirty heats do not hide one protest.
_MOST_SHOWN = 3
_NOTED = [kind for kind in KINDS if kind.name in ("sign-up", "club", "elsewhere")]


@register.inclusion_tag("needs/_list.html", takes_context=True)
def needs_list(context: template.Context) -> dict[str, Any]:
    caller = caller_of(context["request"])
    found, groups = needs_of(caller), []
    for kind, listed in groupby(found, attrgetter("kind")):
        needs = [one.need for one in listed]
        shown = _MOST_SHOWN if len(needs) > _MOST_SHOWN + 1 else len(needs)
        groups.append((kind, needs[:shown], needs[shown:]))
    parts = (model.objects.filter(account=caller.id) for model in (ClubRole, Claim))
    return {
        "heading": how_many(len(found)) if found else "What needs you",
        "groups": groups,
        "takes_part": bool(found) or caller.is_administrator or any(one.exists() for one in parts),
        "subscription": Subscription.of(caller.id) if settings.SENDS_EMAIL else None,
    }


@register.inclusion_tag("needs/_count.html", takes_context=True)
def needs_count(context: template.Context) -> dict[str, Any]:
    found = needs_of(caller_of(context["request"]))
    return {"count": found and how_many(len(found))}


@register.inclusion_tag("needs/_notes.html", takes_context=True)
def notices(context: template.Context) -> dict[str, Any]:
    """The few kinds that a club's page and a player's own profile repeat."""
    caller = caller_of(context["request"])
    return {"needs": needs_of(caller, _NOTED) if caller.id else []}


@register.filter
def sign_ups_waiting(championship: Championship) -> int:
    return Application.objects.filter(championship=championship.id).count()
