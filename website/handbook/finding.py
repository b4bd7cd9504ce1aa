"""What an address of the Handbook names."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from duellists.models.aliases import Aliases
from duellists.models.roster import Duellist
from tournaments.careers.handbook import stored
from tournaments.careers.handbook.annuals import Annual
from tournaments.careers.handbook.selection import with_ratings


def annual_or_404(year: str) -> Annual:
    if int(year) not in stored.years():
        raise Http404
    return Annual(int(year))


def survivor_or_404(slug: str, aliases: Aliases) -> Duellist:
    named = get_object_or_404(Duellist, slug=slug)
    return with_ratings().get(id=aliases.survivor(named.id))
