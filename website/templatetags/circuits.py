from django import template
from django.db.models import Q, QuerySet

from duellists.models.clubs import Club
from tournaments.championships.circuits.models import Circuit, CircuitLeg, with_legs
from tournaments.results.models.championships import Championship

register = template.Library()

# Any club can make a leg of any championship, so these lists could otherwise grow without end.
_MOST_SHOWN = 12


@register.simple_tag
def legs_of(championship: Championship) -> QuerySet[CircuitLeg]:
    legs = CircuitLeg.listed().filter(championship=championship).select_related("circuit__club")
    return legs.order_by("circuit__opened")[:_MOST_SHOWN]


@register.simple_tag
def circuits_of(club: Club) -> QuerySet[Circuit]:
    """Those that the club hosts, and those in which it has a leg."""
    joined = CircuitLeg.listed().filter(championship__club=club).values("circuit")
    return with_legs(Circuit.objects.filter(Q(club=club) | Q(id__in=joined)))[:_MOST_SHOWN]
