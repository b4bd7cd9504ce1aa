"""Ratings. A change is rated again from where it happened, and only as far as it reaches."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from duellists.careers.changes import Changed, follow
from duellists.careers.played import by_duel, in_order, moments_in, site_keys
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.ratings import Rating
from eventlog.database import batched
from eventlog.summaries import SITE, Revision, Summary
from rules_engine.careers.chronology import Moment
from rules_engine.careers.ratings import Step, rate
from rules_engine.careers.rivalry import contestants
from rules_engine.duel.results import Result


def _ratings(keys: Sequence[str]) -> Iterator[Rating]:
    lines = ResultLine.ranked()
    moments = moments_in(lines)
    for duellist, history in rate(in_order(by_duel(lines, Aliases()), moments), moments).items():
        yield Rating.of(SITE, duellist, history)


def _resume(changes: Collection[str]) -> Revision:
    aliases = Aliases()
    rewound = _Rewound(follow(changes, aliases), aliases)
    histories = rate(in_order(rewound.duels, rewound.moments), rewound.moments, rewound.kept)
    revision = Revision()
    for duellist, history in histories.items():
        if history != rewound.stored[duellist]:
            revision.passed_on.add(duellist)
            revision.delete(Rating, [duellist])
            if history:
                revision.missing.append(Rating.of(SITE, duellist, history))
    return revision


class _Rewound:
    """The stored histories, taken back to before anything that a change can have reached.

    A duel that is rated again takes back the later steps of everyone in it. Their duels are then
    rated again too, and so on. A duellist whom this never reaches is not read.
    """

    def __init__(self, changed: Changed, aliases: Aliases) -> None:
        self.stored: dict[str, list[Step]] = {}
        self.kept: dict[str, list[Step]] = {}
        # The duels to rate again, and their moments.
        self.duels: dict[str, list[Result]] = {}
        self.moments = dict(changed.moments)
        self._aliases = aliases
        self._reached = set(changed.duels)
        self._unread = set(changed.duels)

        self._read_histories(changed.duellists | changed.entrants)
        for duellist, history in self.stored.items():
            for step in history:
                moved = changed.moments.get(step.duel, step.moment) != step.moment
                if moved or step.duel in changed.duels:
                    self._take_back(duellist, step.moment)
                    break
        while self._unread:
            self._read_duels()

    def _read_histories(self, duellists: Iterable[str]) -> None:
        for batch in batched(set(duellists).difference(self.stored)):
            ratings = Rating.objects.in_bulk(batch)
            for duellist in batch:
                self.stored[duellist] = ratings[duellist].history if duellist in ratings else []
                self.kept[duellist] = list(self.stored[duellist])

    def _read_duels(self) -> None:
        due, self._unread = self._unread, set()
        for batch in batched(due):
            duels = by_duel(ResultLine.ranked().filter(duel__in=batch), self._aliases)
            self.duels |= duels
            self._read_histories(one.duellist for results in duels.values() for one in results)
            for duel, results in duels.items():
                for duellist in contestants(results):
                    self._take_back(duellist, self.moments[duel])

    def _take_back(self, duellist: str, since: Moment) -> None:
        history = self.kept[duellist]
        while history and history[-1].moment >= since:
            step = history.pop()
            if step.duel not in self._reached:
                self._reached.add(step.duel)
                self._unread.add(step.duel)
                self.moments.setdefault(step.duel, step.moment)


RATINGS = Summary("ratings", Rating, "scope", _ratings, site_keys, background=True, resume=_resume)
