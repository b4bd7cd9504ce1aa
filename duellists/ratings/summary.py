from collections.abc import Iterator, Sequence

from duellists.careers.models import ResultLine
from duellists.ratings.models import Rating
from duellists.ratings.played import duels_played, site_keys
from duellists.roster.aliases import Aliases
from eventlog.summaries import SITE, Summary
from rules_engine.careers.ratings import rate


def _ratings(keys: Sequence[str]) -> Iterator[Rating]:
    """A late report changes every rating after it, so all are worked out from the start."""
    for duellist, history in rate(duels_played(ResultLine.ranked(), Aliases())).items():
        yield Rating.of(SITE, duellist, history)


RATINGS = Summary("ratings", Rating, "scope", _ratings, site_keys, background=True)
