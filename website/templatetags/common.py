from collections.abc import Iterable, Mapping
from datetime import datetime
from fractions import Fraction
from typing import Any
from urllib.parse import quote

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from duellists.careers.handbook import COLUMNS, HandbookColumn
from eventlog.streams import new_id
from rules_engine.core import divisions, figures, text
from tournaments.results.models.duels import Duel

register = template.Library()
register.filter("ordinal", text.ordinal)
register.filter("dollars", figures.dollars)
register.filter("counted", text.counted)
register.filter("division", divisions.division_title)


@register.filter
def dash(value: Any) -> Any:
    """Not counted is a dash. Zero is a figure."""
    return "\N{EN DASH}" if value in (None, "") else value


@register.filter
def plain(points: Fraction | None) -> str:
    return "" if points is None else figures.plain(points)


@register.filter
def game_year(year: int) -> str:
    """A season's year as the site prints it. Addresses keep the real one."""
    return str(year + settings.YEAR_OFFSET)


@register.filter
def moment(recorded_at: str) -> datetime:
    return datetime.fromisoformat(recorded_at)


@register.filter
def figure(listing: Any, key: str) -> Any:
    return dash(listing[key] if isinstance(listing, dict) else getattr(listing, key, None))


@register.filter
def firsts(lines: Iterable[Any]) -> int:
    """How many of a duel's lines placed first."""
    return sum(figure(line, "place") == 1 for line in lines)


@register.filter
def firsts_in(duels: Mapping[str, Duel], id: str) -> int:
    """A bye and an adjustment have no duel."""
    return duels[id].firsts if id in duels else 0


@register.filter
def separator(forloop: dict[str, Any]) -> str:
    """What goes before this item of a loop, so that it reads "A, B and C"."""
    if forloop["first"]:
        return ""
    return " and " if forloop["last"] else ", "


@register.filter
def provisional_mark(line: Any) -> str:
    """Goes straight before a rating that rests on too few Duels."""
    if not getattr(line, "provisional", False):
        return ""
    return mark_safe('<abbr class="provisional" title="Provisional: too few rated Duels">?</abbr>')


@register.simple_tag(takes_context=True)
def chosen_day_query(context: template.Context) -> str:
    """Carries the day on which contracts are being looked at into a link."""
    request = context.get("request")
    day = request.GET.get("on") if request else None
    return f"?on={quote(day)}" if day else ""


@register.simple_tag
def handbook_columns() -> tuple[HandbookColumn, ...]:
    return COLUMNS


@register.simple_tag
def command_field() -> str:
    """Names the command that a form will send, so that sending it twice does it once."""
    return format_html('<input type="hidden" name="command" value="{}">', new_id())


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, parameter: str, number: int) -> str:
    query = context["request"].GET.copy()
    query[parameter or "page"] = number
    return f"?{query.urlencode()}"


@register.filter
def section(path: str) -> str:
    """The first part of a path, by which the masthead marks where the reader is."""
    return path.lstrip("/").partition("/")[0]
