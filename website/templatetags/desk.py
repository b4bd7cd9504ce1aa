from typing import Any

from django import template

from tournaments.championships.closing import reopened_championships
from tournaments.results.models.championships import Championship
from website.desk.attention import attention
from website.desk.pages import desk_url
from website.kit.callers import caller_of

register = template.Library()
register.filter("desk_url", desk_url)


@register.filter
def is_reopened(championship: Championship | None) -> bool:
    if not championship or championship.closed:
        return False
    return reopened_championships().filter(id=championship.id).exists()


@register.inclusion_tag("desk/_attention.html", takes_context=True)
def needs_attention(context: template.Context) -> dict[str, Any]:
    waiting = attention(caller_of(context["request"]))
    referred = {one.duel for one in waiting["referred"]}
    waiting["flagged"] = [duel for duel in waiting["flagged"] if duel not in referred]
    # A removal stands without the referee, so it is listed but awaits nothing.
    all_clear = not any(rows for name, rows in waiting.items() if name != "removals")
    return {**waiting, "all_clear": all_clear}
