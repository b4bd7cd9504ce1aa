from typing import Any

from django import template

from tournaments.championships.entries.models import Application
from tournaments.results.models.championships import Championship
from website.home.notices import notices_for
from website.kit.callers import caller_of

register = template.Library()


@register.inclusion_tag("home/_notices.html", takes_context=True)
def notices(context: template.Context) -> dict[str, Any]:
    caller = caller_of(context["request"])
    return notices_for(caller) if caller.id else {}


@register.filter
def sign_ups_waiting(championship: Championship) -> int:
    return Application.objects.filter(championship=championship.id).count()
