"""Apart from the summary itself, which replays the streams that set these."""

from eventlog.streams import Mark

STANDINGS_NAME = "standings"


def outdated(championship: str | None) -> list[Mark]:
    return [Mark(STANDINGS_NAME, championship)] if championship else []
