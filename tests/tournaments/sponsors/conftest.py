from decimal import Decimal

import pytest

from eventlog.operations import OPERATOR
from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tests import support
from tournaments.sponsors.models import Sponsor
from tournaments.sponsors.operations import back, register_sponsor


@pytest.fixture
def acme(season):
    """It backs the Opener, which Ada won on 1 March 2036, with an option."""
    terms = Terms(income=Decimal(100))
    id = register_sponsor(OPERATOR, club=season.club_id, name="Acme", terms=terms)
    back(OPERATOR, sponsor=id, kind=Backed.DUEL, target=support.duel("Opener").id, option=True)
    return Sponsor.objects.get()
