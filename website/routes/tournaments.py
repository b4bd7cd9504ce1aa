from django.urls import include, path, re_path
from rest_framework.routers import SimpleRouter

from duellists.models.clubs import Club
from tournaments.results.models.championships import Championship
from website.arena.api import Fights
from website.calculators.views import calculators
from website.championships import views as championships
from website.championships.api import Championships
from website.circuits.api import Circuits
from website.contracts.api import Contracts, Options
from website.duels import views as duels
from website.duels.api import Duels, Results
from website.duels.moving import move_duel
from website.elsewhere.api import ResultsElsewhere
from website.entries.api import Applications, Entries
from website.garages.api import Cars, Designs, StockCars
from website.handbook.api import Annuals, Leaders, Ratings
from website.home import views as almanac
from website.identity.api import Identity, MergeRequests
from website.imports import views as imports
from website.imports.api import Imports
from website.imports.undoing import past_imports, take_back
from website.imports.undoing_api import PastImports
from website.kit.downloads import FORMAT
from website.profiles.character_api import Careers
from website.profiles.character_views import campaign
from website.programmes.api import IN_CHAMPIONSHIP, Presets, Stages
from website.protests import views as protests
from website.protests.api import Protests
from website.removals.api import Removed
from website.reports.api import Reports
from website.rulesets.api import ChampionshipRules, DuelRules, Rulesets
from website.rulings import views as rulings
from website.rulings.api import Rulings
from website.scales.api import Scales
from website.scenarios.api import ChampionshipScenario, DuelScenario, Scenarios
from website.scoring.api import Scoring
from website.seals.api import ChampionshipSeal, DuelSeal
from website.sponsors.api import Backings, Sponsors
from website.standings import feed as standings_feed
from website.standings import views as standings
from website.venue.api import Room, Titles
from website.venue.views import club_calendar

api = SimpleRouter()
api.register("championships", Championships, "api-championship")
api.register(f"{IN_CHAMPIONSHIP}/stages", Stages, "api-stage")
api.register(f"{IN_CHAMPIONSHIP}/entries", Entries, "api-entry")
api.register(f"{IN_CHAMPIONSHIP}/applications", Applications, "api-application")
api.register(f"{IN_CHAMPIONSHIP}/cars", Cars, "api-car")
api.register("designs", Designs, "api-design")
api.register("stock-cars", StockCars, "api-stock-car")
api.register(IN_CHAMPIONSHIP, Room, "api-room")
api.register("duellists", Identity, "api-identity")
api.register("merge-requests", MergeRequests, "api-merge-request")
api.register("presets", Presets, "api-preset")
api.register("elsewhere", ResultsElsewhere, "api-elsewhere")
api.register("careers", Careers, "api-career")
api.register("titles", Titles, "api-title")
api.register("handbook", Leaders, "api-leader")
api.register("handbook/annuals", Annuals, "api-annual")
api.register("ratings", Ratings, "api-rating")
api.register("duels", Duels, "api-duel")
api.register("circuits", Circuits, "api-circuit")
api.register("sponsors", Sponsors, "api-sponsor")
api.register("backings", Backings, "api-backing")
api.register("options", Options, "api-option")
api.register("contracts", Contracts, "api-contract")
api.register("live", Scoring, "api-live")
api.register("fights", Fights, "api-fights")
api.register("scales", Scales, "api-scale")
api.register("rulesets", Rulesets, "api-ruleset")
api.register("duels", DuelRules, "api-duel-rules")
api.register("championships", ChampionshipRules, "api-championship-rules")
api.register("scenarios", Scenarios, "api-scenario")
api.register("duels", DuelScenario, "api-duel-scenario")
api.register("championships", ChampionshipScenario, "api-championship-scenario")
api.register("championships", ChampionshipSeal, "api-championship-seal")
api.register("duels", DuelSeal, "api-duel-seal")
api.register("results", Results, "api-result")
api.register("rulings", Rulings, "api-ruling")
api.register("protests", Protests, "api-protest")
api.register("removed", Removed, "api-removed")
api.register("reports", Reports, "api-report")
api.register("imports", Imports, "api-import")
api.register("past-imports", PastImports, "api-past-import")

_SLUG = "(?P<slug>[-a-z0-9]+)"

urlpatterns = [
    path("", include("website.routes.scoring")),
    path("", include("website.arena.urls")),
    path("", include("website.rulesets.urls")),
    path("", include("website.scenarios.urls")),
    path("", almanac.home, name="home"),
    path("", include("website.circuits.urls")),
    path("", include("website.reports.urls")),
    path("", include("website.removals.urls")),
    path("", include("website.elsewhere.urls")),
    path("", include("website.identity.urls")),
    path("", include("website.sponsors.urls")),
    path("", include("website.contracts.urls")),
    path("", include("website.garages.urls")),
    path("", include("website.seals.urls")),
    path("handbook/", include("website.handbook.urls")),
    path("calculators/", calculators, name="calculators"),
    path("calculators/<slug:slug>/", calculators, name="calculator"),
    path("search/", almanac.search, name="search"),
    path("clubs/", almanac.clubs, name="clubs"),
    path("clubs/<slug:slug>/", almanac.club, name="club"),
    path("clubs/<slug:slug>/import/", imports.upload, name="upload"),
    path("clubs/<slug:slug>/duels/new/", duels.new_duel, {"within": Club}, name="new_lone_duel"),
    path(
        "clubs/<slug:slug>/championships/new/",
        championships.new_championship,
        name="new_championship",
    ),
    path("clubs/<slug:slug>/campaign/", campaign, name="campaign"),
    path("duellists/<slug:slug>/", include("website.profiles.urls")),
    path("championships/", almanac.championships, name="championships"),
    path("championships/<slug:slug>/", standings.championship, name="championship"),
    path("championships/<slug:slug>/events/", standings_feed.events, name="standings_events"),
    path(
        "championships/<slug:slug>/edit/", championships.edit_championship, name="edit_championship"
    ),
    path("championships/<slug:slug>/duellists/<slug:duellist>/", standings.total, name="total"),
    path(
        "championships/<slug:slug>/close/",
        championships.close_championship,
        name="close_championship",
    ),
    path("championships/<slug:slug>/archive.jsonl", championships.archive, name="archive"),
    path("championships/<slug:slug>/team/", standings.total, name="team_total"),
    path(
        "championships/<slug:slug>/duels/new/",
        duels.new_duel,
        {"within": Championship},
        name="new_duel",
    ),
    re_path(
        rf"^championships/{_SLUG}/(?P<what>standings|teams|lines|results)\.{FORMAT}$",
        standings.championship_download,
        name="championship_download",
    ),
    path("championships/<slug:slug>/", include("website.routes.championship")),
    path("clubs/<slug:slug>/calendar.ics", club_calendar, name="club_calendar"),
    path("duels/<slug:slug>/", duels.duel, name="duel"),
    path("duels/<slug:slug>/correct/", duels.correct_duel, name="correct_duel"),
    path("duels/<slug:slug>/move/", move_duel, name="move_duel"),
    path("duels/<slug:slug>/remove/", duels.remove_duel, name="remove_duel"),
    re_path(rf"^duels/{_SLUG}/sheet\.{FORMAT}$", duels.duel_download, name="duel_download"),
    path("duels/<slug:slug>/protest/", protests.lodge, name="protest"),
    path("protests/", protests.own_protests, name="protests"),
    path("rulings/", rulings.register, name="rulings"),
    path("rulings/<int:number>/", rulings.ruling, name="ruling"),
    re_path(rf"^imports/example\.{FORMAT}$", imports.example, name="import_example"),
    path("clubs/<slug:slug>/imports/", past_imports, {"within": Club}, name="club_imports"),
    path(
        "championships/<slug:slug>/imports/",
        past_imports,
        {"within": Championship},
        name="past_imports",
    ),
    path("imports/<slug:id>/undo/", take_back, {"restores": False}, name="undo_import"),
    path("imports/<slug:id>/restore/", take_back, {"restores": True}, name="restore_import"),
    path("imports/<slug:id>/", imports.job, name="import"),
    path("imports/<slug:id>/confirm/", imports.confirm, name="confirm_import"),
]
