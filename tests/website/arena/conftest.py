import msgspec
import pytest

from eventlog import store
from eventlog.operations import OPERATOR
from rules_engine.duel.arena import actions
from rules_engine.duel.dice import Answer
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.stream import Heading
from rules_engine.vehicles.stock import stock_design
from tests import support
from tests.rules_engine.duel.arena.worked import SCRIPT
from tests.website.test_api import signed_in
from tournaments.championships.operations import create_championship
from tournaments.duels.arena import operations
from tournaments.duels.arena.parties import renamed
from tournaments.duels.scoring.operations import start_duel
from tournaments.results.projections.duels import DUEL

FIGHT, LIVE = "/api/v1/fights/spring-final", "/api/v1/live/spring-final"
PAGE = "/duels/spring-final"
CONSOLE = f"{PAGE}/referee"
CARS = {"ada": "killer-kart", "bo": "sargasso-xh"}
WORKED = [
    (renamed(action, {actions.Party.VEHICLE: lambda who, _: {"a": "ada", "b": "bo"}[who]}), rolls)
    for action, rolls in SCRIPT
]


@pytest.fixture
def api(organizer):
    return signed_in(organizer)


@pytest.fixture
def referee(client, organizer):
    client.force_login(organizer)
    return client


@pytest.fixture
def final(club):
    """An open duel between Ada and Bo, with no vehicles yet."""
    return begin(club.id, create_championship(OPERATOR, club=club.id, name="Spring"))


@pytest.fixture
def fielded(final):
    return field(final)


@pytest.fixture
def running(fielded):
    """Ada is at 60 mph and Bo at 40, in the first phase."""
    return play(fielded, WORKED[:2])


@pytest.fixture
def fought(fielded):
    """The worked duel, up to but not including its close."""
    return play(fielded, WORKED)


@pytest.fixture
def told(fought):
    """The worked duel, with a figure set by hand and a roll still owed."""
    by_hand = actions.State("ada", {"ammo.0": 3}, "Table custom")
    operations.act(OPERATOR, duel=fought.id, action=by_hand)
    operations.act(OPERATOR, duel=fought.id, action=actions.HitObject("bo"))
    return fought


def begin(club, championship):
    start_duel(
        OPERATOR,
        club=club,
        championship=championship,
        heading=Heading("Final"),
        scale=shipped()["kills"],
        switches=Switches(),
        entrants=[("Ada", ""), ("Bo", "")],
    )
    return support.duel("Final")


def field(duel):
    for who, key in CARS.items():
        operations.field_vehicle(OPERATOR, duel=duel.id, duellist=who, design=stock_design(key))
    return duel


def play(duel, script):
    for action, rolls in script:
        operations.act(OPERATOR, duel=duel.id, action=action, rolls=[*map(Answer, rolls)])
    return duel


def state(duel):
    return store.load(DUEL, duel.id).state


def car(duel, name):
    return state(duel).fight.arena.cars[support.duellist(name).id]


def first_hit(duel):
    return next(at for at, one in state(duel).played.plays.items() if one.play.kind == "hit")


def body(action: actions.Action, *totals, **more):
    return {"action": msgspec.to_builtins(action), "rolls": [{"total": n} for n in totals], **more}
