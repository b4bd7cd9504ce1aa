"""Names and free text, as people type them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache, wraps

from rules_engine.core import limits
from rules_engine.core.errors import Refused

# Zero-width and direction marks ride along with pasted text. Joiners stay: scripts need them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2014", "''\"\"---")


def remembering(spell: Callable[[str], str]) -> Callable[[str], str]:
    """Names recur. Longer text is not kept, or refused input could fill the memory."""
    known = lru_cache(4_096)(spell)
    return wraps(spell)(lambda text: (known if len(text) <= limits.NAME_LENGTH else spell)(text))


def tidy(raw: str) -> str:
    """One line, with single spaces and nothing invisible."""
    if not raw.isascii():
        raw = unicodedata.normalize("NFC", _INVISIBLE.sub("", raw))
    elif raw.isalnum():
        return raw
    return " ".join(raw.split())


@remembering
def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case, spacing or typographic marks."""
    return unicodedata.normalize("NFKC", tidy(name)).translate(_PLAIN_MARKS).casefold()


def clean_name(raw: str, field: str = "name", *, required: bool = True) -> str:
    return _checked(tidy(raw), field, limits.NAME_LENGTH, required)


def clean_text(raw: str, field: str, *, required: bool = True) -> str:
    return _checked(raw.replace("\r\n", "\n").strip(), field, limits.TEXT_LENGTH, required)


def is_printable(text: str) -> bool:
    return not _UNPRINTABLE.search(text)


def _checked(text: str, field: str, longest: int, required: bool) -> str:
    if required and not text:
        raise Refused(f"The {field} is missing.", field)
    if len(text) > longest:
        raise Refused(f"The {field} has {len(text):,} characters; the limit is {longest:,}.", field)
    if not is_printable(text):
        raise Refused(f"The {field} holds a character that cannot be printed.", field)
    return text


def ordinal(number: int) -> str:
    teen = 11 <= number % 100 <= 13
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def and_list(words: Sequence[str], most: int = 12) -> str:
    """“A, B and C” or, with too many, “A, B and 5 others”."""
    if len(words) > most:
        words = [*words[: most - 1], counted(len(words) - most + 1, "other")]
    return " and ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])} and {words[-1]}"
