"""What one cell says. A cell is text or, from a workbook, a number, date or truth value."""

import re
from datetime import datetime
from typing import Any, NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.core.text import is_printable, remembering, tidy
from rules_engine.duel.sheets import Status
from rules_engine.duel.stream import DuelKind

NOT_COUNTED = "not counted"

_DASHES = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}"}
_UNKNOWN = {NOT_COUNTED, "n/c", "n/a", "na", "#n/a", "?", "unknown", "null", "nan"}
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "died", "dead", "killed", "kia"}
_NO = {"no", "n", "false", "f", "0", "0.0", "none", "alive", "survived", *_DASHES}
_ERROR = re.compile(
    r"#(?:ref|div/0|value|name|num|null|spill|calc|field|blocked|error"
    # German, French, Spanish, Portuguese, Italian, Dutch, Scandinavian, Polish and Russian.
    r"|bezug|wert|zahl|überlauf|réf|valeur|nom|nombre|nul|valor|nulo|nome|núm|rif|valore"
    r"|verw|deel/0|waarde|naam|getal|leeg|referens|saknas|division/0|värdefel|namn|navn"
    r"|verdi|værdi|adr|arg|dzielenie/0|dziel/0|nazwa|liczba|ссылка|дел/0|знач|имя|число)[!?]"
    r"|#(?:n/a|nv|n/d|n/b|i/t|н/д|getting_data)!?"
    r"|(?:err|fehler) ?: ?\d{3}|#{3,}"
)


class ResultWord(NamedTuple):
    """What a word such as Win or DNF says of a line."""

    place: int | None = None
    status: Status = Status.FOUGHT


def _words(listed: str) -> list[str]:
    return listed.replace(" ", "").split(",")


_LOSSES = _words("loss, lost, lose, loser, l, survived")
# How a car went out. Cars are often placed in the order that they fell, so a place stands.
_FATES = _words(
    "killed, kia, dead, died, wrecked, destroyed, crashed, eliminated, out, surrendered"
)
_FINISHES = _words("finished, finish, ok, fought, classified, placed, none")
_ORDINALS = _words(
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, "
    "thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth"
)
_DRAWS = _words("draw, drawn, drew, tie, tied, d")
_MEANINGS = (
    (ResultWord(), _FINISHES + _LOSSES),
    (ResultWord(1), _words("win, won, winner, w, champion, 🥇, 🏆") + _DRAWS),
    (ResultWord(2), _words("runner up, 🥈")),
    (ResultWord(3), _words("🥉")),
    (
        ResultWord(None, Status.DNF),
        _words("dnf, did not finish, ret, retired, rtd, nc, not classified, ocs, raf, nsc, tle")
        + _FATES,
    ),
    (
        ResultWord(None, Status.DNS),
        _words(
            "dns, did not start, did not fight, did not play, no show, absent, abs, "
            "dnc, dnp, dna, dnq, dnpq, wd, withdrawn, withdrew"
        ),
    ),
    (
        ResultWord(None, Status.DQ),
        _words("dq, dqd, dqed, dsq, disq, disqualified, dne, ex, excluded, bfd, ufd"),
    ),
    (ResultWord(None, Status.BYE), ["bye"]),
)
_OUTCOMES = {word: outcome for outcome, words in _MEANINGS for word in words} | {
    word + ending: ResultWord(place)
    for place, word in enumerate(_ORDINALS, 1)
    for ending in ("", "place")
}
_KINDS = {kind.value: kind for kind in DuelKind} | {
    "on foot": DuelKind.FOOT,
    "road": DuelKind.HIGHWAY,
}
_FOOTNOTES = "*†‡§ "
_TIE = r"(?:=|t|tied?|joint|\(t\)|\(tied?\))"
_ENDING = r"(?:[.,]0*|\.?[ºª°]| ?(?:st|nd|rd|th)|er|re|[eè]re|[eè]me|e|ste|de)"
_PLACE = re.compile(
    rf"(?:{_TIE}-? ?|[p#] ?|[🥇🥈🥉🏆] ?)?\+?([0-9]{{1,6}}){_ENDING}?(?: place)? ?{_TIE}?"
    r"(?: \(?([a-z.' ]+)\)?| ?[🥇🥈🥉🏆])?"
)
_NUMBER = r"(?P<number>[-+\u2212]?[0-9][0-9.,]*)"
_WORD = r"(?P<word>[a-z][a-z.' ]*?)"
_NUMBER_AND_WORD = (
    re.compile(rf"[(\[]?{_NUMBER}[ /]*\(?{_WORD}[)\]]*"),
    re.compile(rf"[(\[]?{_WORD}[ /:]*\(?{_NUMBER}[)\]]*"),
)


def text(cell: Any) -> str:
    if isinstance(cell, str):
        return tidy(cell)
    if isinstance(cell, float):
        # Twelve digits leave out the noise of binary arithmetic.
        return f"{cell:.12g}"
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    return "" if cell is None else str(cell)


def quoted(cell: Any) -> str:
    shown = text(cell)
    shown = shown if len(shown) <= 40 else f"{shown[:40]}…"
    return f"“{shown if is_printable(shown) else ascii(shown)[1:-1]}”"


def is_blank(cell: Any) -> bool:
    return text(cell) in _DASHES


def is_missing(cell: Any) -> bool:
    word = text(cell).lower()
    return word in _DASHES or word in _UNKNOWN


def is_error(cell: Any) -> bool:
    """A spreadsheet's own complaint, such as `#REF!`."""
    return bool(_ERROR.fullmatch(re.sub("[¡¿]", "", text(cell).lower())))


def is_loss(cell: Any) -> bool:
    """Fought and did not win. Only the rest of the duel can say what place that is."""
    return _key(text(cell)) in _LOSSES


def is_fate(cell: Any) -> bool:
    """A word such as Wrecked, which is a DNF only for someone who has no place."""
    return _key(text(cell)) in _FATES


def is_draw(cell: Any) -> bool:
    return _key(text(cell)) in _DRAWS


def place(cell: Any) -> ResultWord:
    """`1`, `1st`, `T1`, `=1`; or a word, such as `Win` or `DNF`; or both, as in `2 DQ`."""
    word = text(cell).lower().rstrip(_FOOTNOTES)
    if word == "n/c":
        return ResultWord(None, Status.DNF)
    if is_missing(cell):
        return ResultWord()
    if found := _PLACE.fullmatch(word):
        number, remark = int(found[1]), found[2] or "ok"
        if is_fate(remark) or is_draw(remark):
            return ResultWord(number)
        if (beside := outcome(remark)) and beside.place in (None, number):
            return ResultWord(number, beside.status)
    elif _key(word) not in _FINISHES and (stated := outcome(word)):
        return stated
    raise Refused(f"{quoted(cell)} is not a place. Write 1, 2nd, T3, DNF, DNS or DQ.")


def status(cell: Any) -> Status:
    if is_missing(cell):
        return Status.FOUGHT
    if (stated := outcome(cell)) is None:
        raise Refused(
            f"{quoted(cell)} is not a status. Write dnf, dns, dq or bye, or leave it empty."
        )
    return stated.status


def outcome(cell: Any) -> ResultWord | None:
    """What the cell says, if it is a result word and nothing else."""
    return _OUTCOMES.get(_key(text(cell)))


def figure_and_word(cell: Any) -> tuple[Any, str]:
    """Parts a score such as `12 DNC` into its number and its result word. Either may be empty."""
    if not isinstance(cell, str):
        return cell, ""
    written = text(cell).lower().rstrip(_FOOTNOTES)
    if _is_result(bare := written.strip("()[]")):
        return "", bare
    for pattern in _NUMBER_AND_WORD:
        if (found := pattern.fullmatch(written)) and _is_result(found["word"]):
            return found["number"], found["word"]
    return cell, ""


def kind(cell: Any) -> DuelKind | None:
    if is_missing(cell):
        return None
    if stated := _KINDS.get(text(cell).lower()):
        return stated
    raise Refused(f"{quoted(cell)} is not a kind of duel. Write one of: {', '.join(DuelKind)}.")


def yes_or_no(cell: Any) -> bool | None:
    word = text(cell).lower()
    if word in _UNKNOWN:
        return None
    if word in _YES or word in _NO:
        return word in _YES
    raise Refused(f"{quoted(cell)} is neither yes nor no.")


def _is_result(word: str) -> bool:
    return _key(word) in _OUTCOMES and _key(word) not in _FINISHES


@remembering
def _key(word: str) -> str:
    return re.sub(r"[ .'_\-\u2019\ufe0f]", "", word.lower().rstrip(_FOOTNOTES))
