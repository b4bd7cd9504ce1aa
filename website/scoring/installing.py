"""What lets a browser put one duel's console on the home screen, and open it with no network."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.results.models.duels import Duel

_ASPHALT = "#1c1d21"


def manifest(duel: Duel, console: str) -> HttpResponse:
    icons = [
        {
            "src": static(f"scoring/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": console,
        "start_url": console,
        "scope": console,
        "name": f"Scoring {duel}",
        "short_name": str(duel),
        "display": "standalone",
        "background_color": _ASPHALT,
        "theme_color": _ASPHALT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@never_cache
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker may serve only pages below its own address, so this one is at the root."""
    script = Path(str(finders.find("scoring/worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
