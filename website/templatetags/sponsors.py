from typing import Any

from django import template

from duellists.models.naming import Named
from tournaments.sponsors.queries import backings_of

register = template.Library()


@register.inclusion_tag("sponsors/_sponsored_by.html")
def sponsored_by(backed: Named, may_change: bool = False) -> dict[str, Any]:
    """For a club, a championship or a duel."""
    return {
        "backings": backings_of([backed.id]),
        "kind": backed._meta.model_name,
        "slug": backed.slug,
        "may_change": may_change,
    }
