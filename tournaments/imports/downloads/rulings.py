"""The rulings that a duel's rows in a download carry."""

import re
from collections.abc import Iterator, Sequence

from rules_engine.duel.rulings.on_duellists import Disqualified
from rules_engine.duel.rulings.on_results import DuelVoided
from rules_engine.duel.rulings.ruling import Ruling
from tournaments.imports.downloads.carried import rulings_in_cell
from tournaments.imports.downloads.duel_ids import stamp_of
from tournaments.imports.matching.summaries import some_of
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.duels import SheetDuel
from tournaments.imports.sheets.questions import Interview

CARRIED_OVER = "Carried over by importing a results download"

_WITH_FIGURES = ("points adjusted", "result set", "kill moved")
_WORDS = re.compile(rf"(duel voided|disqualified|{'|'.join(_WITH_FIGURES)}) by ruling (\d{{1,9}})")


def reason_for(ruling: Ruling) -> str:
    if not ruling.number:
        return f"{CARRIED_OVER}, in which a play expelled this duellist."
    return f"{CARRIED_OVER}, in which it is ruling {ruling.number}."


def is_vouched_for(duel: SheetDuel) -> bool:
    """Whether its rows are as a download wrote them, with data behind each ruling's words."""
    worded = (row for row in duel.cells if _WORDS.search(cells.text(row.get("ruling"))))
    return bool(stamp_of(duel)) and all(cells.text(row.get("ruling_data")) for row in worded)


def rulings_of(duel: SheetDuel) -> list[Ruling]:
    """Duellists are named as in its rows. Without data, only what the words alone can say."""
    found: list[Ruling] = []
    for row, line in zip(duel.cells, duel.lines, strict=False):
        if data := cells.text(row.get("ruling_data")):
            found += rulings_in_cell(data)
        else:
            found += _from_words(cells.text(row.get("ruling")), line.duellist)
    return list(dict.fromkeys(found))


def _from_words(words: str, duellist: str) -> Iterator[Ruling]:
    for kind, number in _WORDS.findall(words):
        if kind == "duel voided":
            yield DuelVoided(number=int(number))
        elif kind == "disqualified":
            yield Disqualified(duellist, number=int(number))


def to_be_ruled(duels: Sequence[SheetDuel], interview: Interview) -> list[SheetDuel]:
    """Of these new duels, those whose rulings have only words, if the user wants them made."""
    worded = [(duel, found) for duel in duels if (found := _kinds_in_words(duel))]
    if not worded:
        return []
    every = sorted({kind for _, found in worded for kind in found})
    text = (
        f"The ruling column notes rulings on {some_of([duel.name for duel, _ in worded])} "
        f"({', '.join(every)}), which the sheets do not show. Should they be made here too?"
    )
    choices = {
        "apply": "Yes: void those duels and disqualify those duellists",
        "ignore": "No: count the sheets as they are written",
    }
    if by_hand := [kind for kind in every if kind in _WITH_FIGURES]:
        text += (
            f" The file lacks the figures for some ({', '.join(by_hand)}). "
            "A referee must make those again, unless you import a fresh download."
        )
    if by_hand == every:
        del choices["apply"]
    answer = interview.ask("rulings", text, choices)
    return [duel for duel, _ in worded] if answer == "apply" else []


def _kinds_in_words(duel: SheetDuel) -> set[str]:
    words = (cells.text(row.get("ruling")) for row in duel.cells)
    return {kind for written in words for kind, _ in _WORDS.findall(written)}
