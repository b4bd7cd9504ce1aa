from typing import Any

from django import template

from duellists.web.callers import caller_of
from tournaments.almanac.notices import notices_for
from tournaments.championships.models import Championship
from tournaments.entries.models import Application

register = template.Library()


@register.inclusion_tag("almanac/_notices.html", takes_context=True)
def notices(context: template.Context) -> dict[str, Any]:
    caller = caller_of(context["request"])
    return notices_for(caller) if caller.id else {}


@register.filter
def sign_ups_waiting(championship: Championship) -> int:
    return Application.objects.filter(championship=championship.id).count()
