"""Everything that is worked out from the log, for comparing before and after."""

from collections import Counter

from duellists.models.tombstones import Tombstone
from eventlog import summaries
from eventlog.projection import compared_columns
from eventlog.streams import KINDS
from tournaments.imports.models import PastImport
from tournaments.results.models.duels import RemovedDuel

TOMBSTONES = (Tombstone, RemovedDuel, PastImport)


def every_table(without=()):
    """The rows of each projection and summary, by model. A stream's version has to move on.

    Give `without=TOMBSTONES` if something that was not there at first has been removed since.
    """
    summaries.catch_up()
    models = {model for kind in KINDS.values() for model in kind.tables}
    models.update(model for summary in summaries.SUMMARIES.values() for model in summary.tables)
    return {model.__name__: _rows(model) for model in models.difference(without)}


def differences(before, after):
    """For each table that differs, the rows that went and those that came."""
    return {
        name: (list(before[name] - after[name]), list(after[name] - before[name]))
        for name in before
        if before[name] != after[name]
    }


def _rows(model):
    # A design's version counts its own changes, and so must come back too.
    moving = {"version"} if hasattr(model, "page") else set()
    columns = [column for column in compared_columns(model) if column not in moving]
    return Counter(model._base_manager.values_list(*columns))
