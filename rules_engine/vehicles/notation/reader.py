"""Reading a design. What is not understood becomes an unknown part, and is never dropped."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from rules_engine.core import limits
from rules_engine.core.text import clean_name, clean_text, tidy
from rules_engine.vehicles.accessories import ACCESSORIES
from rules_engine.vehicles.design import UNNAMED, Design, Unknown
from rules_engine.vehicles.notation.draft import DraftDesign, unclear
from rules_engine.vehicles.notation.phrases import NUMBER, meaning_of
from rules_engine.vehicles.notation.words import Word, clauses, squashed

_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2212", "''\"\"----")
_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85]")
_MARGIN = re.compile(r"^(?:(?:>|\d{1,2}[.)](?= [A-Za-z0-9])) ?)+")
_EXACT_NAME = re.compile(r"\[([^\[\]]+)\]\s-\s")
_NAMED = r"(?i:name ?: ?)?"
# It may be wrapped once. A dash that starts a line is a bullet.
_DASHED_NAME = re.compile(
    _NAMED + r"([^,;:\n]+?(?:\n[^,;:\n]+?(?<!\n))??)(?:\s-+\s| ?--+|- )(?<!\n- )"
)
_FIRST_ITEM = re.compile(_NAMED + r"([^,;:\n]+?)[,;:\n]")
_OWN_FIGURE = (
    rf"\$ (?P<cost>{NUMBER})|(?P<weight>{NUMBER})lb |(?P<spaces>{NUMBER})space "
    r"|(?P<power>\d{1,7} )pf |(?P<dp>\d{1,3} )dp "
)
_LABELS = re.compile(
    r"(.* )?armor |(body|chassis|suspension|plant|tire|weapon|crew|hc|acceleration) "
)
_JOINERS = ("and", "with")
# These can follow the points of armor with no comma, as in `F30 ram plate`.
_OPENERS = ("acceleration", *(squashed(name) for name, one in ACCESSORIES.items() if one.face))
# In a clause no longer than this, trying every place where it might divide stays quick.
_MOST_JOINTS, _MOST_WORDS = 50, 160


class DesignReading(NamedTuple):
    """`notes` say what was assumed."""

    design: Design
    notes: list[str]


def read(text: str) -> DesignReading:
    model, rest = split_name(_plain_text(text))
    draft = DraftDesign()
    for clause in clauses(rest):
        draft.beside_seats, draft.beside_guns, draft.unfaced = [], [], {}
        _read_clause(draft, clause, rest)
    if re.match(rf"{re.escape(model)}\s*[,;]", text.lstrip()):
        draft.notes.append(f"“{model}” is taken as the name.")
    return DesignReading(draft.finish(model), list(dict.fromkeys(draft.notes)))


def read_design(text: str) -> Design:
    return read(text).design


def split_name(text: str) -> tuple[str, str]:
    """The name ends at a dash. Without one, it is a first item that is no part."""
    if exact := _EXACT_NAME.match(text):
        return _name(exact[1]) or UNNAMED, text[exact.end() :]
    if not (found := _DASHED_NAME.match(text) or _FIRST_ITEM.match(text)):
        return UNNAMED, text
    name = found[1].strip("*_#`\n ")
    if name.count("(") != name.count(")"):
        return UNNAMED, text
    first, dashed = _phrase(next(clauses(name))), found.re is _DASHED_NAME
    if _LABELS.fullmatch(first) or (not dashed and meaning_of(first)):
        return UNNAMED, text
    before, stop, last = name.partition(". ")
    if stop and not dashed and meaning_of(_phrase(next(clauses(last)))):
        return _name(before) or UNNAMED, text.partition(". ")[2]
    return _name(name) or UNNAMED, text[found.end() :]


def _plain_text(text: str) -> str:
    # Form feeds and the like are line breaks here, and not unprintable.
    lines = clean_text(_BREAKS.sub("\n", text), "text", required=False)
    lines = re.sub("([0-9]?) ?\N{VULGAR FRACTION ONE HALF}", lambda n: f" {n[1] or 0}.5", lines)
    lines = lines.replace("\N{EM DASH}", " - ")
    tidied = map(tidy, unicodedata.normalize("NFKC", lines).translate(_MARKS).splitlines())
    # Mail quotes its lines, and a forum numbers or bullets them.
    bare = (_MARGIN.sub("", line) for line in tidied)
    if not (plain := "\n".join(filter(None, bare))):
        raise unclear("Paste a design, such as: Compact, medium power plant, 4 HD tires, MG front.")
    return plain


def _read_clause(draft: DraftDesign, words: list[Word], text: str) -> None:
    """Takes the longest known phrase each time. From the first that is not, the rest is unknown."""
    if sum(map(_is_joint, words)) > _MOST_JOINTS or len(words) > _MOST_WORDS:
        raise unclear("Too much runs on without a comma. Put commas between the parts.")
    while words := _unjoined(words):
        if not (found := _longest(words)):
            draft.unknown.append(_unknown(words, text))
            return
        length, meaning = found
        draft.written = _written(words[:length], text)[: limits.NAME_LENGTH]
        meaning(draft)
        words = words[length:]


def _longest(
    words: list[Word], alone: bool = False
) -> tuple[int, Callable[[DraftDesign], None]] | None:
    for end in range(len(words), 0, -1):
        rest = words[end:]
        if (rest and not _is_joint(rest[0])) or not (meaning := meaning_of(_phrase(words[:end]))):
            continue
        # Half of a wrapped `laser battery` is not a laser.
        if alone or not rest or rest[0].after != "\n" or _longest(_unjoined(rest), True):
            return end, meaning
    return None


def _is_joint(word: Word) -> bool:
    return bool(word.after) or word.plain in (*_JOINERS, *_OPENERS)


def _unjoined(words: list[Word]) -> list[Word]:
    return words[1:] if words and words[0].plain in _JOINERS else words


def _unknown(words: list[Word], text: str) -> Unknown:
    """Its owner's figures follow it in brackets."""
    figures: dict[str, Any] = {}
    for at, word in enumerate(words):
        if at and word.after == "(" and re.fullmatch(f"(?:{_OWN_FIGURE})+", _phrase(words[at:])):
            for found in re.finditer(_OWN_FIGURE, _phrase(words[at:])):
                name = str(found.lastgroup)
                figures[name] = (int if name in ("power", "dp") else Decimal)(found[name].strip())
            words = words[:at]
            break
    written = _written(words, text)
    if len(words) == 1 and written[0] == "[":
        written = written[1:-1]
    elif written.count("(") > written.count(")"):
        written += ")"
    if len(written) > limits.NAME_LENGTH:
        raise unclear(f"This is too long for a part. Does it lack commas? “{written[:60]}…”")
    return Unknown(_name(written) or "?", **figures)


def _name(written: str) -> str:
    """Square brackets are the notation's own."""
    return clean_name(written.replace("[", "(").replace("]", ")"), "name", required=False)


def _phrase(words: list[Word]) -> str:
    return "".join(f"{word.plain} " for word in words)


def _written(words: list[Word], text: str) -> str:
    return tidy(text[words[0].start : words[-1].end])
