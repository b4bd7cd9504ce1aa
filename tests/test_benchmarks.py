from contextlib import closing

import pytest

from tests.processes import Site

ROUND_TRIP = """
from benchmarks import peer
library = peer.application()
library.save(duel := peer.PeerDuel())
print(library.repository.get(duel.id).version, type(library.recorder).__module__)
library.close()
"""


@pytest.mark.postgresql
def test_the_test_extra_brings_all_that_the_peer_needs_on_postgresql(tmp_path):
    with closing(Site(tmp_path / "site")) as site:
        assert site.python(ROUND_TRIP) == "1 eventsourcing.postgres"
