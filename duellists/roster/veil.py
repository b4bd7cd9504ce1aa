"""Blanks hidden names in text that people typed. It is done on reading, so it can be undone."""

import glob
import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Any

import msgspec
from anyascii import anyascii
from django.db.models import Exists, Func, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Concat

from duellists.careers.models import ResultLine
from duellists.roster.models import HiddenName
from eventlog.database import execute_often
from rules_engine.plays.play import Play
from rules_engine.variants.ruleset import Ruleset, shipped

BLANK = "[hidden]"
# The fields of any event that hold free text.
FREE_TEXT = (
    "reason",
    "note",
    "grounds",
    "story",
    "biography",
    "where",
    "item",
    "model",
    "written",
    "house_rules",
    "arena",
    "ruleset",
    "vehicle",
    "gate",
    # Only a sheet's lines have a `club` that was typed. Elsewhere that is an id.
    "lines",
    # At full depth, these can hold the name of a skill or of a gamebook item.
    "skill",
    "why",
    "text",
)
# A `name` is typed text in these, and nowhere else.
_NAMED = ("vehicle", "items", "weapon", "ruleset", "features")
_TYPED_WITHIN = dict.fromkeys(_NAMED, "name") | {"lines": "club"}
# From here up, scripts have no spaces between words, and no one spelling in Latin letters.
_IDEOGRAPHS = "\u2e80"


class Veil:
    """Call it on a text. The names, one a line, are looked up only once there is text to blank."""

    def __init__(self, names: Callable[[], str | None]) -> None:
        self._names = names

    @classmethod
    def over(cls, hidden: QuerySet[HiddenName]) -> "Veil":
        return cls(lambda: _spellings(hidden)[0])

    @classmethod
    def in_club(cls, club: str, *visitors: str) -> "Veil":
        """`visitors` may have no result there yet."""

        def names() -> str | None:
            # Every play asks, and building the real query costs more than the play's own work.
            if not execute_often("SELECT 1 FROM duellists_hiddenname LIMIT 1", []):
                return None
            known = _known_in(club, club) | Q(pk__in=visitors)
            found: str | None = _spellings(HiddenName.objects.filter(known))[0]
            return found

        return cls(names)

    @classmethod
    def in_clubs(cls, clubs: Iterable[str]) -> "Veil":
        """For text that belongs to no one club."""
        return cls.over(HiddenName.objects.filter(reduce(or_, (_known_in(c, c) for c in clubs))))

    @classmethod
    def of(cls, row: Any) -> "Veil":
        """For a club's row. A list saves the query by annotating `hidden_names`."""
        if hasattr(row, "hidden_names"):
            return cls(lambda: row.hidden_names)
        return cls.in_club(row.club_id)

    def __bool__(self) -> bool:
        return self._pattern is not None

    def __call__(self, text: str) -> str:
        if not (text and self._pattern):
            return text
        letters = [_plain(letter) for letter in text]
        origins = [at for at, letter in enumerate(letters) for _ in letter] + [len(text)]
        for found in reversed(list(self._pattern.finditer("".join(letters)))):
            # The end takes in any accent that was typed as a mark of its own.
            end = max(origins[found.end()], origins[found.end() - 1] + 1)
            text = text[: origins[found.start()]] + BLANK + text[end:]
        return text

    def restored(self, sent: str, stored: str) -> str:
        """Text that comes back with its blanks stays as stored, even if the name is shown again."""
        if BLANK not in sent:
            return sent
        # Matching the blanked text gives away nothing to someone who guesses at a name.
        pattern = "?*".join(map(glob.escape, sent.split(BLANK)))
        return stored if fnmatchcase(self(stored), pattern) else sent

    def play(self, play: Play) -> Play:
        return msgspec.structs.replace(play, note=self(play.note)) if play.note else play

    def ruleset(self, ruleset: Ruleset) -> Ruleset:
        if _is_preset(ruleset.name):
            return ruleset
        return msgspec.structs.replace(ruleset, name=self(ruleset.name))

    def payload(self, payload: str) -> str:
        """A stored event's JSON. It comes back as it was unless its free text holds a name."""
        if not (any(f'"{field}":' in payload for field in FREE_TEXT) and self):
            return payload
        typed = msgspec.json.decode(payload)
        shown = self._within(typed)
        return payload if shown == typed else msgspec.json.encode(shown).decode()

    def _within(self, value: Any, field: str = "") -> Any:
        if isinstance(value, list):
            return [self._within(part, field if field in _TYPED_WITHIN else "") for part in value]
        if isinstance(value, dict):
            if field == "ruleset" and _is_preset(value.get("name")):
                return value
            if field == "skills":
                return {self(skill): level for skill, level in value.items()}
            typed = _TYPED_WITHIN.get(field)
            return {
                key: self._within(part, "text" if key == typed else key)
                for key, part in value.items()
            }
        return self(value) if field in FREE_TEXT and isinstance(value, str) else value

    @cached_property
    def _pattern(self) -> re.Pattern[str] | None:
        return _compiled(self._names() or "")


def hidden_names() -> Subquery:
    """For `Veil.of`, on rows that have a `club`."""
    known = _known_in(OuterRef("club"), OuterRef(OuterRef("club")))
    return Subquery(_spellings(HiddenName.objects.filter(known)))


def _is_preset(name: str | None) -> bool:
    """Nobody typed a preset's name, so blanking it would be a hint."""
    return any(name == one.name for one in shipped().values())


def _known_in(club: Any, for_lines: Any) -> Q:
    """Elsewhere the same words are someone else's name, and blanking them would be a hint."""
    lines = ResultLine.objects.filter(duellist=OuterRef("pk"), club=for_lines)
    member = Q(duellist__club=club) | Q(duellist__former_clubs_json__contains=club)
    return Q(clubs__contains=club) | member | Q(Exists(lines))


class _Lines(Func):
    """Every row's text as one. It is no `Aggregate`, which would group the rows."""

    function = "STRING_AGG"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **options)


def _spellings(hidden: QuerySet[HiddenName]) -> QuerySet[HiddenName, Any]:
    each = Concat("names", Value("\n"), "slug", output_field=TextField())
    return hidden.annotate(lines=_Lines(each, Value("\n"))).values_list("lines", flat=True)


@lru_cache(maxsize=256)
def _compiled(names: str) -> re.Pattern[str] | None:
    """Whole names, whatever their case, accents and spacing. The longest is tried first."""
    spelt = {tuple(re.findall(r"[^\s_-]+", "".join(map(_plain, n)))) for n in names.splitlines()}
    ways = [r"[\s_-]+".join(map(re.escape, words)) for words in spelt if words]
    ways.sort(key=len, reverse=True)
    edge = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
    # A blank matches as itself, so blanking twice is harmless even to one called Hidden.
    return re.compile(f"{re.escape(BLANK)}|{edge}(?:{'|'.join(ways)}){edge}") if ways else None


def _plain(letter: str) -> str:
    return (letter if letter >= _IDEOGRAPHS else anyascii(letter)).lower()
