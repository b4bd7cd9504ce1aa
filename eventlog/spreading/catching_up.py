"""Works off many stale marks at once, as a rebuild or a large import leaves them."""

import logging

from eventlog import summaries
from eventlog.database import batched
from eventlog.models import StaleMark
from eventlog.progress import Progress
from eventlog.spreading.shares import KeyShare
from eventlog.spreading.spreader import spreading

logger = logging.getLogger(__name__)


class WorkOutSummary(KeyShare, frozen=True):
    """Follow it with `summaries.catch_up`, which meets any error again and raises it."""

    @property
    def stage(self) -> str:
        return f"Working out {self.summary}"

    def do(self) -> list[str]:
        summary = summaries.SUMMARIES[self.summary]
        for keys in batched(self.keys, summary.batch):
            try:
                summaries.work_out(summary, keys)
            except Exception as error:
                # One that fails holds up no other, and its marks stay.
                logger.info("Could not work out %s for %s (%r).", summary.name, keys[0], error)
        return []


def catch_up(processes: int, progress: Progress) -> None:
    """`summaries.catch_up`, on this many of the machine's processes."""
    shares = []
    for summary in summaries.SUMMARIES.values():
        if not summary.reads:
            marks = StaleMark.objects.filter(summary=summary.name)
            keys = marks.order_by("key").values_list("key", flat=True).distinct()
            shares += WorkOutSummary.covering(summary, list(keys))
    with spreading(processes) as spreader:
        spreader.do(shares, progress)
    summaries.catch_up(progress=progress)
