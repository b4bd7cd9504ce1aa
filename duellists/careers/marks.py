from duellists.careers.changes import change_to
from duellists.careers.ratings import RATINGS
from duellists.careers.records import BESTS
from duellists.careers.summary import CAREERS
from duellists.careers.tallies import TALLIES
from eventlog.streams import Mark
from eventlog.summaries import SITE


def result_changed(duellist: str, duel: str = "", championship: str | None = None) -> list[Mark]:
    """What is stale when one result changes or, with no duel, all of a duellist's."""
    change = change_to(duellist, duel, championship)
    return [
        CAREERS.mark(duellist),
        TALLIES.mark(duellist),
        RATINGS.mark(SITE, change),
        BESTS.mark(SITE, change),
    ]


def name_changed(duellist: str) -> list[Mark]:
    """Those who are level on a leaderboard or share a record are stored in name order."""
    return [TALLIES.mark(duellist), BESTS.mark(SITE, change_to(duellist))]
