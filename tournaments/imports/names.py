"""Asks whether a sheet's newcomers are really new."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from duellists.roster.likeness import NameIndex
from duellists.roster.lookalikes import MOST_OFFERED, Lookalikes
from duellists.roster.name_book import NameBook
from duellists.roster.spellings import Spellings
from rules_engine.core.text import counted, name_key, tidy
from rules_engine.people.identity import id_prefix
from tournaments.imports.sheets.duels import Sheet, SheetDuel
from tournaments.imports.sheets.implied_entrants import has_implied_entries
from tournaments.imports.sheets.questions import Interview

NEW = "new"
_MOST_ASKED_UNBIDDEN = 20
_MOST_NOTED = 100


@dataclass(frozen=True)
class _UnsureName:
    """A newcomer, and those whom it may be: how a sheet writes each, and how to describe each."""

    name: str
    candidates: dict[str, str]

    @property
    def key(self) -> str:
        return f"name:{self.name}"

    @property
    def either(self) -> str:
        return " or ".join(self.candidates.values())


def settle_names(name_book: NameBook, sheet: Sheet) -> list[str]:
    """Rewrites the names on the sheet that are other spellings, and returns notes for the preview.

    Call it before the duels are matched or decided, with the name book that will decide them.
    A page is asked about each likeness. Anyone else gets a note, unless they answered unasked.
    A "yes" is remembered, so `name_book.respelt` must be saved along with `name_book.newcomers`.
    """
    cast, spellings = _Cast(name_book, sheet), Spellings(name_book)
    meant = dict(_remembered(name_book, cast, spellings))
    for written in meant.values():
        name_book.trust(written)
    notes = [
        f"“{name}” is read as {written}, a spelling that the club has confirmed."
        for name, written in meant.items()
        if not id_prefix(written)  # The note would tie a hidden duellist to a name.
    ]
    unsure = list(
        _unsure_names(name_book, cast, [name for name in cast.newcomers if name not in meant])
    )
    asked = _worth_asking(unsure, sheet.interview)
    for newcomer in unsure:
        if newcomer.name not in asked:
            notes.append(f"“{newcomer.name}” is taken to be new, but looks like {newcomer.either}.")
        elif (answer := _ask(newcomer, sheet.interview)) in newcomer.candidates:
            # The answer may be a newcomer who has just turned out to be someone else.
            meant[newcomer.name] = meant.get(answer, answer)
            name_book.trust(meant[newcomer.name])
            if not spellings.meant_by(newcomer.name):
                spellings.remember(newcomer.name, name_book.resolve(meant[newcomer.name]))
    respelt = {name_key(name): written for name, written in meant.items()}
    for duel in sheet.duels if respelt else ():
        _respell(duel, respelt)
    sheet.totals = [
        row._replace(name=respelt.get(name_key(row.name), row.name)) for row in sheet.totals
    ]
    if len(notes) > _MOST_NOTED:
        notes[_MOST_NOTED:] = [f"The same goes for {counted(len(notes) - _MOST_NOTED, 'name')}."]
    return notes


class _Cast:
    """The newcomers on a sheet, and who is certainly not who."""

    def __init__(self, name_book: NameBook, sheet: Sheet) -> None:
        self._name_book = name_book
        # A download's names were told apart at home, so they can only be mistaken for ours.
        self.are_told_apart = sheet.is_download
        self._groups: dict[str, list[list[str]]] = {}
        spelt: dict[str, str] = {}
        uses = Counter[str]()
        groups = [group for duel in sheet.duels for group in _different_people(duel)]
        for group in (*groups, [row.name for row in sheet.totals]):
            for name in group:
                key = name_key(name)
                uses[spelt.setdefault(key, tidy(name))] += 1
                self._groups.setdefault(key, []).append(group)
        # Of two spellings, the later one here is asked about: a lone word, or else the rarer.
        new = filter(name_book.is_new, uses)
        self.newcomers = sorted(new, key=lambda name: (" " not in name, -uses[name]))

    def beside(self, name: str) -> set[str]:
        return {other for group in self._groups[name_key(name)] for other in group}

    def duellists_beside(self, name: str) -> set[str]:
        return self._name_book.ids_of(self.beside(name))


def _different_people(duel: SheetDuel) -> Iterator[list[str]]:
    """Two names in one duel are two people, unless one could be a slip in a list of plays."""
    yield [line.duellist for line in duel.lines]
    if not has_implied_entries(duel):
        yield [play.duellist for play in duel.plays if play.kind == "enter"]
    for play in duel.plays:
        yield play.parties


def _remembered(
    name_book: NameBook, cast: _Cast, spellings: Spellings
) -> Iterator[tuple[str, str]]:
    for name in cast.newcomers:
        if duellist := spellings.meant_by(name):
            present = map(name_book.aliases.survivor, cast.duellists_beside(name))
            if name_book.aliases.survivor(duellist.id) not in present:
                yield name, name_book.written(duellist)


def _unsure_names(name_book: NameBook, cast: _Cast, newcomers: list[str]) -> Iterator[_UnsureName]:
    lookalikes, earlier = Lookalikes(name_book), NameIndex()
    for name in newcomers:
        known = lookalikes.of(name, besides=cast.duellists_beside(name))
        candidates = {one.written: str(one) for one in known}
        if not cast.are_told_apart and (alike := earlier.like(name)):
            present = set(map(name_key, cast.beside(name)))
            for other in alike:
                if name_key(other) not in present and len(candidates) < MOST_OFFERED:
                    candidates[other] = f"{other} (also new in this file)"
        earlier.add(name)
        if candidates:
            yield _UnsureName(name, candidates)


def _worth_asking(unsure: list[_UnsureName], interview: Interview) -> set[str]:
    """A long list of questions is put only to someone who has asked for it."""
    answered = {newcomer.name for newcomer in unsure if interview.options.answers.get(newcomer.key)}
    if not interview.options.is_from_a_page:
        return answered
    first, rest = unsure[:_MOST_ASKED_UNBIDDEN], unsure[_MOST_ASKED_UNBIDDEN:]
    if len(rest) > 1:
        text = (
            f"Besides the first {len(first)}, {len(rest):,} new names look like someone else's, "
            f"such as “{rest[0].name}” and {rest[0].either}. What about those?"
        )
        choices = {"ask": "Ask me about each", NEW: "They are all new people"}
        if interview.ask("names", text, choices) != "ask":
            return answered | {newcomer.name for newcomer in first}
    return {newcomer.name for newcomer in unsure}


def _ask(newcomer: _UnsureName, interview: Interview) -> str:
    choices = {written: f"Yes, {who}" for written, who in newcomer.candidates.items()}
    text = f"Is “{newcomer.name}” the same duellist as {newcomer.either}?"
    return interview.ask(newcomer.key, text, choices | {NEW: "No, someone new"})


def _respell(duel: SheetDuel, respelt: dict[str, str]) -> None:
    def spell(name: str) -> str:
        return respelt.get(name_key(name), name)

    duel.lines = [replace(line, duellist=spell(line.duellist)) for line in duel.lines]
    duel.plays = [
        replace(
            play,
            duellist=spell(play.duellist),
            target=spell(play.target),
            shared_with=tuple(map(spell, play.shared_with)),
        )
        for play in duel.plays
    ]
