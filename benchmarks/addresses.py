"""One address for each kind of public page and API list, on any generated site."""

_CLUB, _SEASON, _WHO = "club-3", "league-3-4", "eve-flint-3"
_DUEL, _PAIR = f"{_SEASON}-1-heat-1", f"a={_WHO}&b=eve-hex-3"


def _under(start: str, *ends: str) -> list[str]:
    return [start + end for end in ends]


_BOARDS = (
    "",
    "?statistic=wp",
    "?statistic=kills&page=3",
    "?year=2032",
    "?division=15",
    f"?club={_CLUB}",
    f"?championship={_SEASON}",
    "?statistic=wp&min_duels=10",
    "?min_duels=10",
    "?year=2032&division=15",
)
PAGES = [
    *_under("/", "", "clubs/", "championships/", "circuits/", "sponsors/", "rulings/"),
    *_under("/", "rulings/5/", "rulesets/", "vehicles/", "sponsors/garage-3/"),
    *_under("/search/?q=", "flint", "nobody"),
    *_under(f"/clubs/{_CLUB}/", "", "calendar.ics"),
    *_under("/circuits/circuit-3/", "", f"duellists/{_WHO}/"),
    *_under(f"/championships/{_SEASON}/", "", f"duellists/{_WHO}/", "programme/", "entrants/"),
    *_under(f"/championships/{_SEASON}/", "ranks/", "embed/", "print/", "rules/"),
    *_under(f"/duels/{_DUEL}/", "", "plays/", "replay/", "projector/"),
    *_under(f"/duellists/{_WHO}/", "", "duels/", "rivals/", "card/", "garage/"),
    *_under("/handbook/", "", "?sort=-wins", "?sort=tha", "?page=8", "?q=flint", f"?club={_CLUB}"),
    *_under("/handbook/", "records/", "annual/2032/", f"compare/?{_PAIR}"),
    *_under("/handbook/leaders/", *_BOARDS),
]
# A small site has ten clubs, circuits and sponsors, so those lists are asked for ten on both.
LISTS = [
    *(f"/api/v1/{kind}/?page_size=10" for kind in ("clubs", "circuits", "sponsors")),
    *_under("/api/v1/", "duellists/", "championships/", "duels/", "results/"),
    *_under("/api/v1/", "rulings/", "backings/"),
    *_under(
        "/api/v1/",
        "options/",
        "contracts/",
        "titles/",
        "search/?q=flint",
    ),
    *_under("/api/v1/", f"duels/?championship={_SEASON}", f"results/?duellist={_WHO}"),
    *_under("/api/v1/", f"championships/{_SEASON}/standings/", "circuits/circuit-3/standings/"),
    *_under("/api/v1/", f"careers/{_WHO}/", f"ratings/{_WHO}/", f"live/{_DUEL}/plays/"),
    *_under("/api/v1/handbook/", "", "?sort=-wp", "leaders/", "records/"),
    *_under("/api/v1/handbook/", "annuals/", "annuals/2032/"),
]
