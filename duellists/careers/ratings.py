from collections.abc import Iterator, Sequence

from duellists.careers.played import duels_played, site_keys
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.ratings import Rating
from eventlog.summaries import SITE, Summary
from rules_engine.careers.ratings import rate


def _ratings(keys: Sequence[str]) -> Iterator[Rating]:
    """A late report changes every rating after it, so all are worked out from the start."""
    for duellist, history in rate(duels_played(ResultLine.ranked(), Aliases())).items():
        yield Rating.of(SITE, duellist, history)


RATINGS = Summary("ratings", Rating, "scope", _ratings, site_keys, background=True)
