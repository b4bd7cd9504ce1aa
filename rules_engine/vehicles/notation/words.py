"""Cutting a text into clauses of plain words, whatever its abbreviations and punctuation."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.core.toml import read_toml
from rules_engine.vehicles.catalogue import all_equipment
from rules_engine.vehicles.parts import parts
from rules_engine.vehicles.weapons import weapons

_TOKEN = re.compile(
    r"""
      \[[^\[\]]*\]                                  # a name, taken as it stands
    | (?<=\$)\d{1,3}(?:[ ]\d{3})+(?![\d,]|[ ]?lb)   # thousands, set off by spaces
    | \d{1,2}[ ]\d{3}(?=[ ]?(?:lb|pound|dollar))
    | \d{1,3}(?:[,.']\d{3})+(?!\d)(?:\.\d\d?(?!\d))?
    | \d+(?:\.\d\d?(?!\d))?
    | [^\W\d_]+(?:'s)?
    | (?<=[ ])-(?=\d)
    | [^\s*_"`-] | \n
    """,
    re.VERBOSE | re.IGNORECASE,
)
_THOUSANDS = re.compile(r"[,.' ](?=\d{3})")
_SEPARATORS = frozenset(",;.|\N{BULLET}")
_SIGNS = {"&": "and", "+": "and", "/": "and", "\N{MULTIPLICATION SIGN}": "x", "=": ":"}
_SHORTENED = re.compile(
    "hvy?|lg?t|med|lge?|lrg|sml?|std|impr?|susp?|ext?|pts?|acc(el)?|wt|fwd|frt|max|lux|spc"
)
_HEADINGS = frozenset(("weapon", "accessories", "equipment", "crew", "body", "gear", "extras"))
_LONGEST_PHRASE = 5


class Word(NamedTuple):
    """`plain` is its one spelling. `after` is what sets it off: a bracket, or a line break."""

    plain: str
    start: int
    end: int
    after: str = ""


def squashed(name: str) -> str:
    """A table's key as a plain word: `off-road` is `offroad`."""
    return re.sub(r"[ -]", "", name).lower()


def by_word(names: Iterable[str]) -> dict[str, str]:
    return {squashed(name): name for name in names}


def clauses(text: str) -> Iterator[list[Word]]:
    """In a list, each line is a clause. In a paragraph, a line may break anywhere."""
    commas = len(re.findall(r"[,;](?!\d{3})(?!\s*[A-Za-z]\d)", text))
    listed = text.strip().count("\n") > 3 * commas or commas < 3
    words, depth, after = _phrases(list(_tokens(text))), 0, ""
    clause: list[Word] = []
    for at, word in enumerate(words):
        plain, label = word.plain, at + 1 < len(words) and words[at + 1].plain == ":"
        if plain == "(":
            depth += 1
        elif plain == ")":
            depth -= 1
        if depth < 0:
            break
        ends = plain in _SEPARATORS or (plain == "\n" and listed)
        if not depth and (ends or (label and _begins_clause(plain, after, clause))):
            yield clause
            clause, after = [], ""
        if plain in ("(", ")", "\n") or ends:
            after = plain if plain == "\n" and not after else "("
        elif plain != ":" and not (label and plain in _HEADINGS and not clause):
            clause.append(word._replace(after=after))
            after = ""
    if depth:
        raise Refused("A bracket is opened and not closed, or closed and not opened.", "text")
    yield clause


def _begins_clause(label: str, after: str, clause: list[Word]) -> bool:
    """A label does at the start of a line. `Armor:` does anywhere, but after its kind or total."""
    if label == "armor":
        return bool(clause) and clause[-1].plain not in (*by_word(parts().armors), "of")
    return after == "\n"


def _tokens(text: str) -> Iterator[Word]:
    last = ""
    for found in _TOKEN.finditer(text):
        token = found[0].lower()
        # The stop of an abbreviation ends nothing, and `w/` is one word.
        if not (token == "." and _SHORTENED.fullmatch(last)) and (last, token) != ("w", "/"):
            plain = _THOUSANDS.sub("", token) if token[0].isdigit() else _SIGNS.get(token, token)
            yield Word("?" if token[0] == "[" else plain, *found.span())
        last = token


def _phrases(tokens: list[Word]) -> list[Word]:
    """The longest phrase wins, so `heavy rocket` is one weapon. It may run over a line's end."""
    words, at = [], 0
    while at < len(tokens):
        word, taken, phrase = tokens[at], 1, ""
        for n, token in enumerate(tokens[at : at + _LONGEST_PHRASE + 1], 1):
            if token.plain == "\n" and phrase:
                continue
            phrase = f"{phrase} {token.plain}" if phrase else token.plain
            if plain := _vocabulary().get(phrase):
                word, taken = Word(plain, word.start, token.end), n
        words.append(word)
        at += taken
    return words


@cache
def _vocabulary() -> dict[str, str]:
    text = files(__package__).joinpath("words.toml").read_text("utf-8")
    table = read_toml(text, dict[str, list[str]], "")
    ways = {plain: [plain, *others] for plain, others in table.items()}
    for part in all_equipment():
        plain = squashed(part.name)
        ways[plain] = [plain, part.name.replace("-", " ").lower(), *part.words]
    for key, listed in (weapons().mounted | weapons().hand).items():
        names = [name.lower() for name in (listed.weapon.name.replace("-", " "), *listed.words)]
        if key == "L":
            # `L` alone is the left side, unless the phrase that it is in shows otherwise.
            ways["laser"] = names
        else:
            ways[squashed(key)] = [*names, key.lower()]
    single = {way: plain for plain, each in ways.items() for way in each}
    plurals = {way + s: plain for way, plain in single.items() for s in ("s", "'s", "es")}
    return {way: plain for way, plain in plurals.items() if not plain.isdigit()} | single
