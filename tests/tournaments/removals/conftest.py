import pytest

from rules_engine.championship.programmes.programme import Phase, PlannedRound, Programme
from tests import support
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship
from tournaments.results.models.championships import Championship


@pytest.fixture
def olive(organizer):
    return support.caller(organizer)


@pytest.fixture
def cup(club, olive):
    """Open for sign-up, with three entrants and no duel."""
    programme = Programme(stages=(PlannedRound("1"),))
    id = create_championship(olive, club=club.id, name="Cup", programme=programme, phase=Phase.OPEN)
    enter_duellists(olive, championship=id, names=["Di", "Ed", "BUY CHEAP PILLS"])
    return Championship.objects.get(id=id)
