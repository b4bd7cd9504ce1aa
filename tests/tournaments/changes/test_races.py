from functools import partial

import pytest

from eventlog.errors import Conflict
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.championship.stream import ChampionshipFrozen
from tests import support
from tests.support import together
from tests.tournaments.changes.conftest import correct, listed
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.archives.writing import archive_of
from tournaments.championships.closing import close_championship
from tournaments.changes.operations import undo_change
from tournaments.duels.operations import remove_duel
from tournaments.rulings.operations import disqualify_from_duel

pytestmark = [pytest.mark.postgresql, pytest.mark.usefixtures("committing")]


def test_two_who_undo_one_change_undo_it_once(api, club):
    correct(api, "Bo", "Ada", "Cy", name="First")
    undo = partial(undo_change, OPERATOR, club=club.id, change=listed(api)[0]["id"])
    before = support.position()
    assert {type(outcome) for outcome in together(undo, undo)} == {type(None), Conflict}
    assert support.position() == before + 2


def test_nothing_slips_in_while_rulings_have_a_championship_reopened(season):
    close_championship(OPERATOR, championship=season.id)
    ada, cy = support.duellist("Ada").id, support.duellist("Cy").id
    rule = partial(disqualify_from_duel, OPERATOR, reason="Why", reopen=True)
    *numbers, removal = together(
        partial(rule, duel=support.duel("Opener").id, duellist=cy),
        partial(rule, duel=support.duel("Closer").id, duellist=ada),
        partial(remove_duel, OPERATOR, slug="spring-2-closer"),
    )
    assert (sorted(numbers), type(removal)) == (["2", "4"], ChampionshipFrozen)
    season.refresh_from_db()
    support.table(season)
    assert check_archive(archive_of(season).splitlines()).fingerprint == season.fingerprint
    assert verify().faults == []
