"""From the names on a sheet to duellists, and back."""

import re
from collections.abc import Collection, Iterable

from django.db.models import Q

from duellists.careers.models import ResultLine
from duellists.naming import Slugs, fold
from duellists.roster.models import Duellist
from duellists.roster.operations import new_duellist
from eventlog.streams import History
from rules_engine.duellists import DuellistState
from rules_engine.errors import Refused
from rules_engine.text import clean_name, name_key, tidy

_WITH_SLUG = re.compile(r"(.*?) ?\[([a-z0-9-]+)\]")


class Roll:
    """Matches names among a championship's entrants, then the host club's duellists.

    Another club's duellist, or one of two namesakes, is written `Name [slug]`. A name that matches
    nobody is a newcomer to the host club.
    """

    def __init__(self, club: str, championship: str | None, entered: Collection[str] = ()) -> None:
        self._club = club
        lines = ResultLine.objects.filter(championship=championship or "").values("duellist")
        self.entrants = set(lines.values_list("duellist", flat=True).distinct())
        self._known = list(Duellist.objects.filter(Q(club=club) | Q(id__in=lines)))
        visitors = set(entered).difference(duellist.id for duellist in self._known)
        self._known += Duellist.objects.in_bulk(sorted(visitors)).values()
        self.entrants.update(entered)
        entrants = [duellist for duellist in self._known if duellist.id in self.entrants]
        members = [duellist for duellist in self._known if duellist.club_id == club]
        self._tiers = [
            _index((duellist.name, duellist) for duellist in entrants),
            _index((duellist.name, duellist) for duellist in members),
            _index((name, d) for d in self._known for name in d.former_names.splitlines()),
        ]
        self._slugs = Slugs(Duellist)
        self._resolved: dict[str, str] = {}
        self.names = {duellist.id: duellist.name for duellist in self._known}
        self.newcomers: list[History[DuellistState]] = []

    def resolve(self, written: str) -> str:
        """The id for a name, which may be a newcomer's."""
        key = name_key(written)
        if key not in self._resolved:
            if duellist := self._by_slug(tidy(written)) or self._by_name(key):
                id, name = duellist.id, duellist.name
            else:
                name = clean_name(written, "duellist")
                self.newcomers.append(new_duellist(self._club, name, self._slugs))
                id = self.newcomers[-1].id
            self._resolved[key], self.names[id] = id, name
        return self._resolved[key]

    def written(self, duellist: Duellist) -> str:
        """The shortest spelling that resolves to this duellist."""
        alone = self._candidates(name_key(duellist.name)) == [duellist]
        return duellist.name if alone else _with_slug(duellist)

    def spellings(self) -> list[str]:
        return [self.written(duellist) for duellist in self._known]

    def near_misses(self) -> list[tuple[str, str]]:
        """Newcomers whose names differ from another's only by accents, spaces or punctuation."""
        seen = {_outline(duellist.name): duellist.name for duellist in self._known}
        names = [newcomer.state.name for newcomer in self.newcomers]
        pairs = [(name, seen.setdefault(_outline(name), name)) for name in names]
        return [(name, other) for name, other in pairs if name != other]

    def _candidates(self, key: str) -> list[Duellist]:
        return next((tier[key] for tier in self._tiers if key in tier), [])

    def _by_name(self, key: str) -> Duellist | None:
        found = self._candidates(key)
        if len(found) > 1:
            choices = " or ".join(f"“{_with_slug(duellist)}”" for duellist in found[:5])
            raise Refused(f"More than one duellist has this name. Write {choices}.", "duellist")
        return found[0] if found else None

    def _by_slug(self, written: str) -> Duellist | None:
        if not (found := _WITH_SLUG.fullmatch(written[:300])):
            return None
        name, slug = found.groups()
        if duellist := Duellist.objects.filter(slug=slug).first():
            names = [duellist.name, *duellist.former_names.splitlines()]
            if not name or name_key(name) in map(name_key, names):
                return duellist
        if not name:
            raise Refused(f"No duellist has the slug “{slug}”.", "duellist")
        return None


def _with_slug(duellist: Duellist) -> str:
    return f"{duellist.name} [{duellist.slug}]"


def _outline(name: str) -> str:
    return re.sub(r"\W", "", fold(name)) or name


def _index(pairs: Iterable[tuple[str, Duellist]]) -> dict[str, list[Duellist]]:
    index: dict[str, list[Duellist]] = {}
    for name, duellist in pairs:
        if duellist not in (namesakes := index.setdefault(name_key(name), [])):
            namesakes.append(duellist)
    return index
