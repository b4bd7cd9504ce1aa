"""Asks which stored duel, if any, a duel in a file is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.text import slugify

from duellists.models.naming import fold
from eventlog.chain import sha256
from rules_engine.duel.stream import Heading
from tournaments.duels.titles import title
from tournaments.imports.matching.summaries import DuelInFile, DuelOnRecord
from tournaments.imports.sheets.questions import Interview

SAME, ANOTHER = "same", "another"
SAME_OR_ANOTHER = {
    SAME: "The same duel: make the record read as this file does",
    ANOTHER: "Another duel: add it, and keep what is recorded",
}
_EACH = "each"
_MOST_ASKED_SINGLY = 3


class UnsureMatch(NamedTuple):
    """`word` names what is unsure, and `reason` says what the two duels have."""

    filed: DuelInFile
    offered: Sequence[DuelOnRecord]
    word: str
    reason: str
    # If they are one duel, it takes the file's name, round and date.
    renames: bool = False


def answers(
    unsure: Sequence[UnsureMatch], interview: Interview
) -> Iterator[tuple[UnsureMatch, DuelOnRecord | None]]:
    """Each match that is settled, with the stored duel that was chosen, or None for another."""
    runs: dict[str, list[UnsureMatch]] = {}
    for match in unsure:
        runs.setdefault(match.word if len(match.offered) == 1 else "", []).append(match)
    for word, run in runs.items():
        together = word and len(run) > _MOST_ASKED_SINGLY
        for_all = _ask_of_run(run, interview) if together else _EACH
        for match in run:
            offered = _by_answer(match.offered)
            if answer := _ask(match, offered, interview) if for_all == _EACH else for_all:
                yield match, offered.get(answer)


def question_key(prefix: str, heading: Heading) -> str:
    """Short enough to type. The digest tells apart duels whose names begin alike."""
    digest = sha256(title(heading).casefold().encode())[:4]
    return f"{prefix}-{slugify(fold(heading.name))[:24].strip('-')}-{digest}"


def _by_answer(offered: Sequence[DuelOnRecord]) -> dict[str, DuelOnRecord]:
    if len(offered) == 1:
        return {SAME: offered[0]}
    return {stored.history.state.slug: stored for stored in offered}


def _ask(match: UnsureMatch, offered: dict[str, DuelOnRecord], interview: Interview) -> str:
    ours = f"“{title(match.filed.heading)}”"
    if len(offered) == 1:
        text = f"Is {ours} in this file the recorded duel “{title(offered[SAME].heading)}”? "
        text += f"They have {match.reason}."
        choices = SAME_OR_ANOTHER
    else:
        text = f"{ours} in this file could be any of several recorded duels. Which is it?"
        choices = {answer: title(stored.heading) for answer, stored in offered.items()}
        choices[ANOTHER] = SAME_OR_ANOTHER[ANOTHER]
    return interview.ask(question_key("duel", match.filed.heading), text, choices)


def _ask_of_run(run: Sequence[UnsureMatch], interview: Interview) -> str:
    first = run[0]
    text = (
        f"{len(run):,} duels in this file each look like a recorded duel. For one, "
        f"“{title(first.filed.heading)}” and the recorded “{title(first.offered[0].heading)}” "
        f"have {first.reason}. Are they the same duels?"
    )
    choices = {
        SAME: "The same duels: make the record read as this file does",
        ANOTHER: "Other duels: add them, and keep what is recorded",
        _EACH: "Ask me about each",
    }
    return interview.ask(f"duels-{first.word}", text, choices)
