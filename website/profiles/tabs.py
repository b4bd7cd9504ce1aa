"""What every tab of a profile shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from duellists.clubs.roles import duties
from duellists.models.claims import Claim
from duellists.models.roster import Duellist
from duellists.roster.keepers import plays
from tournaments.careers.profiles import splits
from tournaments.careers.profiles.profile import Profile
from website.kit.caching import public_page
from website.kit.callers import caller_of
from website.kit.contract_day import day_asked

View = Callable[..., HttpResponse]


def of_duellist(view: View) -> View:
    """Gives a view the profile. A merged profile's address leads to the survivor's."""

    @public_page()
    @wraps(view)
    def page(request: HttpRequest, slug: str, **more: str) -> HttpResponse:
        if request.GET.get("figure", "") not in ("", *splits.FIGURES):
            raise BadRequest
        profile = Profile(get_object_or_404(Duellist, slug=slug), day_asked(request))
        if (own := profile.duellist.slug) != slug:
            return redirect(
                request.get_full_path().replace(f"/duellists/{slug}", f"/duellists/{own}")
            )
        return view(request, profile, **more)

    return page


def render_tab(request: HttpRequest, profile: Profile, tab: str, **context: Any) -> HttpResponse:
    duellist, caller = profile.duellist, caller_of(request)
    may, own = duties(caller, duellist.club_id), plays(caller, duellist.id)
    claims = dict(Claim.objects.filter(duellist__in=profile.ids).values_list("account", "approved"))
    context |= {
        "profile": profile,
        "duellist": duellist,
        "tab": tab,
        "may": may,
        "own": own,
        "keeps": own or may["organize"],
        "campaign": duellist.club.campaign,
        "claim": "waiting" if caller.id in claims else ("taken" if any(claims.values()) else ""),
        "behind": profile.is_behind(rating=tab in ("profile", "card")),
    }
    return render(request, f"profiles/{tab}.html", context)
