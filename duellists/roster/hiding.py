"""Blanks hidden names in text that people typed, and puts them back when that text returns."""

import glob
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import msgspec
from anyascii import anyascii
from django.db.models import OuterRef, Subquery
from django.utils.crypto import salted_hmac

from duellists.models.naming import SLUG_LENGTH, SLUG_STEM_LENGTH, slug_words
from duellists.models.roster import Duellist, HiddenName
from rules_engine.championship.programmes.presets import presets
from rules_engine.core.text import name_key
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.staging import MARK
from rules_engine.duel.variants import ruleset
from rules_engine.vehicles.stock import stock

T = TypeVar("T")
# The way to a text within JSON: keys, and places in lists.
Path = tuple[str | int, ...]

BLANK = "[hidden]"
# Every field is blanked, unless it is one of the `_CODES`. But one that is not known to be `_TYPED`
# may hold a word of ours, such as `left`, so there a single word needs a capital to be a name.
_TYPED = frozenset(
    [
        "about",
        "arena",
        "biography",
        "championship",
        "club",
        "decided_by",
        "division",
        "filename",
        "gate",
        "grounds",
        "heat",
        "house_rules",
        "item",
        "joins",
        "label",
        "model",
        "name",
        "newcomers",
        "note",
        "reason",
        "reported_club",
        "round",
        "scale_name",
        "skill",
        "skills",
        "sort_name",
        "story",
        "team",
        "text",
        "town",
        "typed_dismissal",
        "typed_grounds",
        "typed_reason",
        "vehicle",
        "venue",
        "what",
        "where",
        "why",
        "written",
    ]
)
_CODES = frozenset(["banned", "time_zone", "weapon"])
_ID = re.compile("[0-9a-f]{20}")
# These spell out the label of a scale's rule, and must stay fit to be keys.
_PLAYS = frozenset(["play", "cancels"])
# Things are found and grouped by these, so two that differ only in a hidden name must stay two.
_LABELS = frozenset(
    [
        "account",
        "arena",
        "division",
        "heat",
        "joins",
        "name",
        "round",
        "skill",
        "skills",
        "sponsor",
        "team",
    ]
)
_LABEL_MARK = re.compile(" #[0-9a-f]{4}$")
# Fewer letters than this of a name that was cut short say nothing about it.
_TELLING_LETTERS = 3
# From here up, scripts have no spaces between words, and no one spelling in Latin letters.
_IDEOGRAPHS = "\u2e80"


class Hidden(NamedTuple):
    """Outside `clubs` the same words are someone else's name, and blanking them would be a hint."""

    spellings: str
    clubs: str


def everyone_hidden() -> list[Hidden]:
    # Not a join, which would leave out those who have been removed.
    own = Duellist._base_manager.filter(id=OuterRef("pk")).order_by()
    homes = (Subquery(own.values(column)) for column in ("club", "former_clubs_json"))
    rows = HiddenName.objects.order_by("pk").values_list("names", "slug", "clubs", *homes)
    return [
        Hidden(f"{names}\n{slug}", " ".join(filter(None, clubs))) for names, slug, *clubs in rows
    ]


class NameBlanker:
    """Call it on a text. The names, one a line, are looked up only once there is text to blank."""

    def __init__(self, names: Callable[[], str]) -> None:
        self._names = names

    @classmethod
    def in_club(cls, club: str) -> "NameBlanker":
        return cls(
            lambda: "\n".join(one.spellings for one in everyone_hidden() if club in one.clubs)
        )

    @classmethod
    def over(cls, hidden: Collection[Hidden]) -> "NameBlanker":
        return cls(lambda: "\n".join(one.spellings for one in hidden))

    def __bool__(self) -> bool:
        return self._pattern is not None

    def __call__(self, text: str, *, spare_words: bool = False) -> str:
        for start, end in reversed(self._spans(text)):
            found = text[start:end]
            if not (spare_words and _could_be_ours(found)):
                text = text[:start] + BLANK + text[end:]
        return text

    def finds(self, text: str) -> bool:
        return bool(self._pattern and self._pattern.search(_plain(text)))

    def finds_in_slug(self, slug: str) -> bool:
        """A long slug was cut short, perhaps in the middle of a name."""
        # A hyphen at the cut was dropped.
        cut = [slug[:at] for at in (SLUG_STEM_LENGTH, SLUG_LENGTH) if len(slug) >= at - 1]
        return self.finds(slug) or any(
            head.rstrip("-").endswith(f"-{name[:letters]}")
            for head in cut
            for name in self._as_slugs
            for letters in range(_TELLING_LETTERS, len(name))
        )

    def field(self, name: str, text: str) -> str:
        """The text of a column, or of a field in JSON."""
        # A thing's id begins so. It changes along with the thing's name.
        is_code = name in _CODES or (text.startswith(MARK) and name not in _TYPED)
        if is_code or not self.finds(text) or text in _our_words() or _ID.fullmatch(text):
            return text
        if name in _PLAYS:
            return self(text).replace(BLANK, "hidden")
        shown = self(text, spare_words=name not in _TYPED)
        if name in _LABELS and shown != text and len(self._as_slugs) > 1:
            return f"{shown} #{self._mark(text)}"
        return shown

    def _mark(self, label: str) -> str:
        """It follows from the hidden names alone, so a round has one mark wherever it is named."""
        names = "\n".join(name_key(label[start:end]) for start, end in self._spans(label))
        # The key keeps a guess from being tested, and the salt keeps it from another club.
        return salted_hmac(self.spellings, names, algorithm="sha256").hexdigest()[:4]

    def json(self, text: str) -> str:
        """It comes back as it was unless it holds a name."""
        if not self.finds(_unescaped(text)):
            return text
        typed = msgspec.json.decode(text)
        shown = self.within(typed)
        return text if shown == typed else msgspec.json.encode(shown).decode()

    def within(self, value: Any, field: str = "") -> Any:
        """Decoded JSON, with all of its text blanked."""
        if isinstance(value, str):
            return self.field(field, value)
        if isinstance(value, list):
            parts = [self.within(part, field) for part in value]
            return _told_apart(parts) if field == "features" else parts
        if isinstance(value, dict) and field == "skills":
            return {self.field(field, skill): level for skill, level in value.items()}
        if isinstance(value, dict):
            own = field == "newcomers"
            return {key: self.within(part, field if own else key) for key, part in value.items()}
        return value

    def blanks(self, stored: Any) -> dict[Path, tuple[str, str]]:
        """Each text that is blanked in decoded JSON: as it was typed, and as it is shown."""
        pairs = zip(texts_in(stored), texts_in(self.within(stored)), strict=False)
        return {path: (typed, shown) for (path, typed), (_, shown) in pairs if typed != shown}

    def restored(self, sent: T, *stored: Any) -> T:
        """Text that comes back with blanks gets back the names that `stored` has behind them.

        `sent` is a text or a struct. The first of `stored` that fits is used.
        """
        if BLANK.encode() not in msgspec.json.encode(sent):
            return sent
        known = [item for one in stored for item in texts_in(_decoded(one))]
        shown = {
            (path, typed): blanked
            for one in stored
            for path, (typed, blanked) in self.blanks(_decoded(one)).items()
        }

        def restore(path: Path, text: str) -> str:
            # Only into a field of the same name, where it is sure to be blanked again.
            alike = [one for one in known if _field(one[0]) == _field(path)]
            alike.sort(key=lambda one: one[0] != path)
            unmarked = _unmarked(text) if _field(path) in _LABELS else text
            same = (one[1] for one in alike if shown.get(one) == text)
            fitting = (one[1] for one in alike if _fits(unmarked, shown.get(one, one[1])))
            edited = (self._refilled(unmarked, typed) for _, typed in alike)
            return next(filter(None, chain(same, fitting, edited)), text)

        return msgspec.convert(_with_texts(_decoded(sent), restore), type(sent), str_keys=True)

    def behind(self, field: str, sent: str, stored: Iterable[str]) -> str:
        """Which of these, such as a championship's teams, is meant by a name with a blank in it."""
        if BLANK not in sent:
            return sent
        by_shown: dict[str, str] = {}
        for typed in stored:
            by_shown.setdefault(name_key(self.field(field, typed)), typed)
        if name_key(sent) in by_shown:
            return by_shown[name_key(sent)]
        # The mark may have been left off, or have changed since the page was drawn.
        alike = [key for key in by_shown if _unmarked(key) == _unmarked(name_key(sent))]
        return by_shown[alike[0]] if len(alike) == 1 else sent

    def _refilled(self, sent: str, stored: str) -> str | None:
        """Text that was edited around its blanks."""
        names = [stored[start:end] for start, end in self._spans(stored)]
        first, *rest = sent.split(BLANK)
        if len(names) != len(rest):
            return None
        filled = first + "".join(name + after for name, after in zip(names, rest, strict=True))
        # A name that had been run into another word would no longer be blanked.
        return filled if self(filled) == sent else None

    def _spans(self, text: str) -> list[tuple[int, int]]:
        if not (self._pattern and self.finds(text)):
            return []
        letters = [_plain(letter) for letter in text]
        origins = [at for at, letter in enumerate(letters) for _ in letter] + [len(text)]
        return [
            # The end takes in any accent that was typed as a mark of its own.
            (origins[found.start()], max(origins[found.end()], origins[found.end() - 1] + 1))
            for found in self._pattern.finditer("".join(letters))
        ]

    @cached_property
    def _pattern(self) -> re.Pattern[str] | None:
        return _compiled(self.spellings)

    @cached_property
    def spellings(self) -> str:
        return self._names()

    @cached_property
    def _as_slugs(self) -> set[str]:
        return set(map(slug_words, self.spellings.splitlines()))


def texts_in(value: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts_in(part, (*path, key))


def _with_texts(value: Any, restore: Callable[[Path, str], str], path: Path = ()) -> Any:
    if isinstance(value, dict):
        return {key: _with_texts(part, restore, (*path, key)) for key, part in value.items()}
    if isinstance(value, list):
        return [_with_texts(part, restore, (*path, n)) for n, part in enumerate(value)]
    return restore(path, value) if isinstance(value, str) and BLANK in value else value


def _unmarked(label: str) -> str:
    return _LABEL_MARK.sub("", label)


def _field(path: Path) -> str:
    return next((key for key in reversed(path) if isinstance(key, str)), "")


def _fits(sent: str, shown: str) -> bool:
    """A blank stands for any text, since the name may have been shown again meanwhile.

    It is matched against what is shown, which gives away nothing to someone who guesses.
    """
    literal = map(glob.escape, sent.replace("\r\n", "\n").split(BLANK))
    return fnmatchcase(shown, "?*".join(literal))


def _decoded(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _unescaped(json: str) -> str:
    """Near enough to search: a name may be broken by a new line, or hold a quotation mark."""
    return json.replace("\\n", " ").replace("\\r", " ").replace("\\t", " ").replace('\\"', '"')


def _could_be_ours(found: str) -> bool:
    return found.isascii() and found.isalnum() and found == found.lower()


def _told_apart(things: list[Any]) -> list[Any]:
    """No two things in an arena may share a name."""
    seen: list[str] = []
    for thing in things:
        if isinstance(thing, dict) and BLANK in (name := thing.get("name", "")):
            seen.append(name)
            if seen.count(name) > 1:
                thing["name"] = f"{name} #{seen.count(name)}"
    return things


@cache
def _our_words() -> frozenset[str]:
    """Nobody typed these, so blanking them would spoil them and be a hint."""
    scales = shipped()
    plays = [[key, kind.label] for one in scales.values() for key, kind in one.plays().items()]
    ours = [scales, plays, ruleset.shipped(), stock().designs, presets()]
    return frozenset(text for _, text in texts_in(_decoded(ours)))


@lru_cache(maxsize=256)
def _compiled(names: str) -> re.Pattern[str] | None:
    """Whole names, whatever their case, accents and spacing. The longest is tried first."""
    plain = [_plain(name) for name in names.splitlines()]
    # An address leaves out a name's punctuation.
    plain += [re.sub("[^a-z0-9]+", " ", name.replace("'", "")) for name in plain if name.isascii()]
    spelt = {tuple(re.findall(r"[^\s_-]+", name)) for name in plain}
    ways = [r"[\s_-]+".join(map(re.escape, words)) for words in spelt if words]
    ways.sort(key=len, reverse=True)
    edge = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
    # A blank matches as itself, so blanking twice is harmless even to one called Hidden.
    return re.compile(f"{re.escape(BLANK)}|{edge}(?:{'|'.join(ways)}){edge}") if ways else None


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return re.sub(f"[\x80-{chr(ord(_IDEOGRAPHS) - 1)}]", lambda one: anyascii(one[0]), text).lower()
