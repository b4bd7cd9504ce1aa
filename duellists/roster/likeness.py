"""Whether two names look like one person's. A likeness is a reason to ask, and never a match."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import combinations, permutations
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from duellists.roster.short_forms import forms_of, is_first_name
from rules_engine.core import limits
from rules_engine.core.text import name_key

_TITLES = {"the", "mr", "mrs", "ms", "miss", "dr"}
_GENERATIONS = {"jr": "jr", "jnr": "jr", "sr": "sr", "snr": "sr", "ii": "ii", "iii": "iii"}
# From here up, many different names have the same spelling in Latin letters.
_IDEOGRAPHS = "\u2e80"
_MOST_WORDS = 5
# In a shorter word, one other letter usually makes another name: Mark and Mary, Hall and Ball.
_LONG_WORD = 5
# A first name that fits more people than this points to none of them.
_MOST_FITS = 3


class _Name(NamedTuple):
    words: tuple[str, ...]
    # These two tell people apart on purpose: Driver 1 and Driver 2, Jr and Sr.
    numbers: tuple[str, ...]
    generation: str
    # Every letter, with nothing between them.
    outline: str


class _Fit(Enum):
    """How one word stands for another."""

    SAME = auto()
    SHORT_FORM = auto()
    INITIAL = auto()
    CLIPPED = auto()
    TYPO = auto()


def look_alike(one: str, other: str) -> bool:
    """True of Tex Haloran and Tex Halloran, of Zoe and Zoë, and of Mike and Michael Garrity."""
    return _alike(_parse(one), _parse(other))


def nearest(name: str, among: Iterable[str]) -> str:
    """The closest of these, however far it is. One that looks alike comes first."""
    return max(among, key=lambda other: (look_alike(name, other), _closeness(name, other)))


class NameIndex:
    """Finds the names that look like a given one, without comparing it with them all."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._parsed: dict[str, _Name] = {}
        self._filed: dict[tuple[object, ...], list[str]] = {}
        self._lone_words: dict[tuple[str, ...], dict[str, str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        if name in self._parsed:
            return
        parsed = self._parsed[name] = _parse(name)
        for key in set(_filed_under(parsed)):
            self._filed.setdefault((parsed.numbers, *key), []).append(name)
        if len(parsed.words) == 1:
            self._lone_words.setdefault(parsed.numbers, {})[name] = parsed.words[0]

    def like(self, name: str, *, in_part: bool = True) -> list[str]:
        """The closest first. Without `in_part`, a lone Mike is not like Michael Garrity."""
        parsed = _parse(name)
        found = [other for other in self._near(parsed) if _alike(parsed, self._parsed[other])]
        partial = {other for other in found if _is_part(parsed, self._parsed[other])}
        if not in_part or len(partial) > _MOST_FITS:
            found = [other for other in found if other not in partial]
        return sorted(found, key=lambda other: (other in partial, -_closeness(name, other), other))

    def _near(self, name: _Name) -> set[str]:
        near: set[str] = set()
        for key in _sought_under(name):
            near.update(self._filed.get((name.numbers, *key), ()))
        if len(name.words) == 1:
            words = self._lone_words.get(name.numbers, {})
            typos = process.extract(
                name.words[0], words, scorer=OSA.distance, score_cutoff=2, limit=None
            )
            near.update(other for _, _, other in typos)
        return near


def _filed_under(name: _Name) -> Iterator[tuple[str, ...]]:
    """Two full names that look alike share a word, and the start or the end of another."""
    yield "outline", name.outline
    for word in name.words:
        yield "alone" if len(name.words) == 1 else "part", word
    for word, other in permutations(name.words, 2):
        yield "start", word, other[0]
        yield "end", word, other[-2:]


def _sought_under(name: _Name) -> Iterator[tuple[str, ...]]:
    yield "outline", name.outline
    for word in name.words:
        for form in forms_of(word):
            yield "alone", form
            if len(name.words) == 1:
                yield "part", form
    for word, other in permutations(name.words, 2):
        starts = {form[0] for form in forms_of(other)}
        for form in forms_of(word):
            yield "end", form, other[-2:]
            yield from (("start", form, start) for start in starts)


def _parse(name: str) -> _Name:
    key = name_key(name[: 2 * limits.NAME_LENGTH])
    plain = key if key.isascii() else "".join(map(_plain, key))
    family, _, given = re.sub("['`]", "", plain).partition(",")
    words = re.findall(r"[^\W\d_]+", f"{given} {family}")
    generation = next((_GENERATIONS[word] for word in words if word in _GENERATIONS), "")
    words = [word for word in words if word not in _GENERATIONS and word not in _TITLES] or words
    numbers = tuple(number.lstrip("0") for number in re.findall(r"\d+", plain))
    return _Name(tuple(words[:_MOST_WORDS]), numbers, generation, "".join(words) or key)


def _plain(letter: str) -> str:
    if unicodedata.category(letter).startswith("S"):
        return " "
    return letter if letter >= _IDEOGRAPHS else anyascii(letter).lower()


def _closeness(one: str, other: str) -> float:
    return fuzz.ratio(_parse(one).outline, _parse(other).outline)


def _is_part(one: _Name, other: _Name) -> bool:
    return one.outline != other.outline and (len(one.words) == 1) != (len(other.words) == 1)


def _alike(one: _Name, other: _Name) -> bool:
    if one.numbers != other.numbers or len({one.generation, other.generation} - {""}) > 1:
        return False
    if one.outline == other.outline:
        return True
    fewer, more = sorted((one.words, other.words), key=len)
    if len(fewer) < 2:
        return bool(fewer) and _lone_word_fits(fewer[0], more)
    if any(_words_fit(fewer, some) for some in combinations(more, len(fewer))):
        return True
    # The family name may have been put first, with no comma.
    return sorted(fewer) == sorted(more) or (len(more) == 2 and _turned_round(fewer, more))


def _lone_word_fits(word: str, words: tuple[str, ...]) -> bool:
    if len(words) > 1:
        return len(word) > 1 and (words[0] in forms_of(word) or word == words[-1])
    if words[0] in forms_of(word):
        return True
    return max(len(word), len(words[0])) >= _LONG_WORD and _first_fit(word, words[0]) is _Fit.TYPO


def _turned_round(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Garrity M is Michael Garrity. But Michael G is not George Michael, as far as we can tell."""
    shared = set(one) & set(other)
    if any(map(is_first_name, shared)):
        return _words_fit(one[::-1], other) and min(map(len, one + other)) > 1
    return _words_fit(one[::-1], other) or _words_fit(one, other[::-1])


def _words_fit(these: tuple[str, ...], those: tuple[str, ...]) -> bool:
    """One word may be unsure, if another is sure."""
    fits = [_first_fit(these[0], those[0]), *map(_later_fit, these[1:], those[1:])]
    sure = [
        word
        for word, fit in zip(these, fits, strict=True)
        if fit in (_Fit.SAME, _Fit.SHORT_FORM) and len(word) > 1
    ]
    unsure = fits.count(_Fit.TYPO) + fits.count(_Fit.CLIPPED)
    return None not in fits and bool(sure) and unsure <= 1


def _first_fit(one: str, other: str) -> _Fit | None:
    short, long = sorted((one, other), key=len)
    if one != other and other in forms_of(one):
        return _Fit.SHORT_FORM
    if len(short) >= 3 and len(long) >= len(short) + 3 and long.startswith(short):
        return _Fit.CLIPPED
    # Paul and Paula, or Mario and Maria, may well be family.
    his_and_hers = long == f"{short}a" or {one, other} == {f"{one[:-1]}o", f"{one[:-1]}a"}
    if len(short) > 3 and his_and_hers:
        return None
    return _later_fit(one, other)


def _later_fit(one: str, other: str) -> _Fit | None:
    short, long = sorted((one, other), key=len)
    if one == other:
        return _Fit.SAME
    if not (short < _IDEOGRAPHS and long < _IDEOGRAPHS):
        return None
    if len(short) == 1:
        return _Fit.INITIAL if long.startswith(short) else None
    return _Fit.TYPO if _is_typo(short, long) else None


def _is_typo(short: str, long: str) -> bool:
    if short[0] != long[0]:
        sounds_the_same = {short[0], long[0]} == {"c", "k"}
        enough = len(long) >= _LONG_WORD + 2 or sounds_the_same
        dropped = len(long) >= _LONG_WORD and long[1:] == short
        return dropped or (enough and short[-2:] == long[-2:] and OSA.distance(short, long) == 1)
    slips = OSA.distance(short, long, score_cutoff=2)
    if slips == 2:
        # Haloran for Hallorann: letters were doubled, or left single.
        return len(long) >= _LONG_WORD and _undoubled(short) == _undoubled(long)
    if slips != 1 or len(long) < 3:
        return False
    replaced = len(short) == len(long) and sorted(short) != sorted(long)
    return not replaced or len(long) >= _LONG_WORD or _spelt_by_ear(short) == _spelt_by_ear(long)


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _spelt_by_ear(word: str) -> str:
    """Erik and Eric, or Toni and Tony."""
    return word.translate(str.maketrans("kyz", "cis"))
