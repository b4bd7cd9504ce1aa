from datetime import datetime
from fractions import Fraction
from typing import Any

from django import template
from django.conf import settings
from django.utils.html import format_html

from duellists.careers.handbook import COLUMNS, HandbookColumn
from eventlog.streams import new_id
from rules_engine.core import divisions, figures, text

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
