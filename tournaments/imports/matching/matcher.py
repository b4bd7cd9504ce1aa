"""Which stored duel each duel in a file is, going by its round, name, date and results."""

import re
from collections.abc import Collection, Container, Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.rounds import round_key
from rules_engine.core.text import name_key
from rules_engine.duel.stream import Heading, identity, on_other_days
from tournaments.imports.matching.asking import UnsureMatch, answers
from tournaments.imports.matching.lookalikes import lookalikes
from tournaments.imports.matching.summaries import DuelInFile, DuelOnRecord, mostly_shared
from tournaments.imports.sheets.questions import Interview

_MOST_OFFERED = 12
_NUMBERED = re.compile(r" \(\d+\)$")


@dataclass
class Match:
    """With no `stored`, the duel is new, and is to be recorded under `heading`."""

    filed: DuelInFile
    stored: DuelOnRecord | None
    heading: Heading
    renames: bool = False


class _Shelves:
    """Stored duels under keys, to be found on any day that does not tell them apart."""

    def __init__(self) -> None:
        self._shelves: dict[Hashable, dict[date | None, list[DuelOnRecord]]] = {}

    def add(self, key: Hashable, day: date | None, stored: DuelOnRecord) -> None:
        self._shelves.setdefault(key, {}).setdefault(day, []).append(stored)

    def find(self, key: Hashable, day: date | None) -> list[DuelOnRecord]:
        days = self._shelves.get(key, {})
        if day:
            return [*days.get(day, ()), *days.get(None, ())]
        return [stored for found in days.values() for stored in found]


class Matcher:
    """`claimed` are the stored duels that the file has already named by their ids.

    In the `fixed` rounds a name is one duel, whatever its date.
    """

    def __init__(
        self,
        stored: Sequence[DuelOnRecord],
        claimed: Collection[DuelOnRecord],
        fixed: Container[str],
    ) -> None:
        self._stored, self._fixed = stored, fixed
        self._claimed = set(claimed)
        self._matches: dict[DuelInFile, Match] = {}
        # Whether any duel of the file finished as its namesake on record did.
        self._repeats_any = self._has_several = False
        self._is_from_a_page = False
        self._names, self._present = _Shelves(), _Shelves()
        for one in stored:
            self._present.add(identity(one.heading), self._day(one.heading), one)
            if one not in self._claimed:
                self._shelve(one)

    def match(self, filed: Sequence[DuelInFile], interview: Interview) -> list[Match]:
        """In the file's order. A duel whose question is still open is left out."""
        for one in filed:
            self._match_repeat(one, exactly=True)
        for one in self._unmatched(filed):
            self._match_repeat(one, exactly=False)
        self._repeats_any = bool(self._matches) or any(map(self._has_its_order, filed))
        self._has_several = len(filed) > 1
        self._is_from_a_page = interview.options.is_from_a_page
        # A duel that has a stored one's very heading has first call on it.
        rest = sorted(self._unmatched(filed), key=lambda one: not self._has_exact(one))
        unsure = [match for one in rest if (match := self._match_changed(one))]
        asked_about = {match.filed for match in unsure}
        unsure += self._lookalikes(
            [one for one in self._unmatched(filed) if one not in asked_about]
        )
        undecided = {match.filed for match in unsure}
        for match, chosen in answers(unsure, interview):
            undecided.remove(match.filed)
            if chosen:
                self._settle(match.filed, chosen, match.renames)
        self._name_new([one for one in self._unmatched(filed) if one not in undecided])
        return [self._matches[one] for one in filed if one in self._matches]

    def _shelve(self, stored: DuelOnRecord) -> None:
        now = stored.heading
        unnumbered = replace(now, name=_NUMBERED.sub("", now.name))
        for heading in dict.fromkeys([now, *stored.history.state.former_headings, unnumbered]):
            self._names.add(identity(heading), self._day(heading), stored)
        twin = (name_key(now.name), stored.entrants, bool(now.round))
        self._names.add(twin, now.played_on, stored)

    def _day(self, heading: Heading) -> date | None:
        return None if round_key(heading.round) in self._fixed else heading.played_on

    def _candidates(self, filed: DuelInFile) -> list[DuelOnRecord]:
        """The unclaimed duels that have or had its name, or that were numbered after it."""
        heading, day = filed.heading, self._day(filed.heading)
        found = self._names.find(identity(heading), day)
        if filed.duel.heat:
            found += self._names.find(identity(_with_heat(filed)), day)
        # A round column may have been added to the sheet, or dropped.
        twin = (name_key(heading.name), filed.entrants, not heading.round)
        found = found or self._names.find(twin, heading.played_on)
        return [stored for stored in dict.fromkeys(found) if stored not in self._claimed]

    def _is_exact(self, filed: DuelInFile, stored: DuelOnRecord) -> bool:
        same_day = self._day(filed.heading) == self._day(stored.heading)
        return same_day and identity(filed.heading) == identity(stored.heading)

    def _has_exact(self, filed: DuelInFile) -> bool:
        return any(self._is_exact(filed, stored) for stored in self._candidates(filed))

    def _has_its_order(self, filed: DuelInFile) -> bool:
        return any(map(filed.finished_like, self._candidates(filed)))

    def _unmatched(self, filed: Sequence[DuelInFile]) -> list[DuelInFile]:
        return [one for one in filed if one not in self._matches]

    def _settle(self, filed: DuelInFile, stored: DuelOnRecord, renames: bool = False) -> None:
        self._matches[filed] = Match(filed, stored, filed.heading, renames)
        self._claimed.add(stored)

    def _match_repeat(self, filed: DuelInFile, *, exactly: bool) -> None:
        for stored in self._candidates(filed):
            if filed.repeats(stored) and (self._is_exact(filed, stored) or not exactly):
                self._settle(filed, stored)
                return

    def _match_changed(self, filed: DuelInFile) -> UnsureMatch | None:
        """Its results differ from those of every candidate, so a wrong match would lose some."""
        found = self._candidates(filed)
        exact = [stored for stored in found if self._is_exact(filed, stored)]
        if exact and round_key(filed.heading.round) in self._fixed:
            self._settle(filed, exact[0])
            return None
        if exact and filed.heading.played_on:
            found = [one for one in found if one.heading.played_on]
        alike = [stored for stored in found if mostly_shared(filed.entrants, stored.entrants)]
        if len(alike) == 1 and self._is_correction(filed, alike[0]):
            self._settle(filed, alike[0])
            return None
        if alike:
            return self._unsure(filed, alike, "rerun", "much the same entrants, but other results")
        named = [stored for stored in found if identity(stored.heading) == identity(filed.heading)]
        named = [one for one in named if not on_other_days(one.heading, filed.heading)]
        if not named or (filed.duel.heat and not any(filed.entrants & s.entrants for s in named)):
            return None
        return self._unsure(filed, named, "entrants", "one name, but mostly other entrants")

    def _is_correction(self, filed: DuelInFile, stored: DuelOnRecord) -> bool:
        state, heading = stored.history.state, filed.heading
        names = {name_key(one.name) for one in (state.heading, *state.former_headings)}
        if names.isdisjoint(name_key(one.name) for one in (heading, _with_heat(filed))):
            return False
        if heading.played_on and heading.played_on != state.heading.played_on:
            # This could as well be the next night's.
            return not state.heading.played_on and filed.finished_like(stored)
        if filed.duel.unnamed:
            return bool(heading.played_on and self._matches)
        if self._repeats_any or heading.played_on:
            return True
        # With no date it may be the next night's. Programs are documented to correct by name.
        if self._is_from_a_page:
            return False
        if state.heading.played_on:
            return True
        # March's R1 and R2 are not April's, and a club comes back to its tracks.
        return not (self._has_several or filed.duel.named_after_arena)

    def _unsure(
        self, filed: DuelInFile, offered: list[DuelOnRecord], word: str, reason: str
    ) -> UnsureMatch:
        offered = offered[-_MOST_OFFERED:]
        self._claimed.update(offered)
        return UnsureMatch(filed, offered, word, reason)

    def _lookalikes(self, filed: Sequence[DuelInFile]) -> Iterator[UnsureMatch]:
        absent = [stored for stored in self._stored if stored not in self._claimed]
        for one, stored, sign in lookalikes(filed, absent, len(self._claimed)):
            yield UnsureMatch(one, [stored], sign.word, sign.reason, renames=True)

    def _name_new(self, new: Sequence[DuelInFile]) -> None:
        in_file = {(identity(one.heading), one.heading.played_on) for one in new}
        for one in new:
            heading = one.heading
            if self._is_taken(heading):
                heading = next(
                    other
                    for other in _other_headings(one)
                    if not self._is_taken(other)
                    and (identity(other), other.played_on) not in in_file
                )
                in_file.add((identity(heading), heading.played_on))
            self._matches[one] = Match(one, None, heading)

    def _is_taken(self, heading: Heading) -> bool:
        day = self._day(heading)
        return any(
            not day or one.heading.played_on for one in self._present.find(identity(heading), day)
        )


def _with_heat(filed: DuelInFile) -> Heading:
    name = ", ".join(filter(None, [filed.heading.name, filed.duel.heat]))
    return replace(filed.heading, name=name)


def _other_headings(filed: DuelInFile) -> Iterator[Heading]:
    if filed.duel.heat:
        yield _with_heat(filed)
    for number in count(2):
        suffix = f" ({number})"
        name = filed.heading.name[: limits.NAME_LENGTH - len(suffix)]
        yield replace(filed.heading, name=name + suffix)
