import re
from contextlib import closing
from pathlib import Path

import pytest

from tests.processes import Site

# A comparison of speed is fair only if the peer stores every event, and makes the same of them.
ROUND_TRIP = """
from random import Random
from benchmarks import generator, peer
from duellists.clubs.operations import found_club
from eventlog.operations import OPERATOR
from rules_engine.duel.results import as_it_stands
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.stream import Heading
from tournaments.duels.sheet_decider import SheetDecider

decider = SheetDecider(found_club(OPERATOR, name="Tin Town"), None)
ours = decider.begin(Heading("Opener"), generator.shipped()[generator.SCALE], Switches())
decider.play(ours, [*generator.plays(Random(1), ["Ada", "Bo", "Cy", "Di"], 20)])

library = peer.application()
library.save(copy := peer.PeerDuel().add(list(ours.pending)))
results = as_it_stands("", library.repository.get(copy.id).state)
assert results == as_it_stands("", ours.state)
print(len(results), sum(line.kills for line in results), type(library.recorder).__module__)
library.close()
"""


@pytest.mark.postgresql
def test_the_peer_replays_a_duel_to_the_same_results_as_ours(tmp_path):
    with closing(Site(tmp_path / "site")) as site:
        site.run("migrate")
        assert site.python(ROUND_TRIP) == "4 1 eventsourcing.postgres"


def test_the_scripts_that_benchmarks_send_to_a_site_import_what_exists():
    """They are strings, so neither ruff nor mypy follows them when a module moves."""
    sources = (Path(__file__).parents[1] / "benchmarks").rglob("*.py")
    text = "\n".join(path.read_text("utf-8") for path in sources)
    imports = set(re.findall(r"from [\w.]+ import \w+(?:, \w+)*", text))
    assert "from rules_engine.duel.play import Play" in imports
    for statement in imports:
        exec(statement, {})
