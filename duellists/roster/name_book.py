"""From the names on a sheet to duellists, and back."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from django.db.models import Q

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.clubs import Club
from duellists.models.naming import Slugs
from duellists.models.roster import Duellist
from duellists.roster.operations import new_duellist
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.core.text import clean_name, name_key, tidy
from rules_engine.people.duellists import DuellistState
from rules_engine.people.identity import id_prefix

_WITH_SLUG = re.compile(r"(.*?) ?\[([a-z0-9-]+)\]")


class NameBook:
    """Matches names among a championship's entrants, then the host club's duellists.

    Another club's duellist, or one of two namesakes, is written `Name [slug]`. A name that matches
    nobody is a newcomer to the host club. A merged profile is still found by its own name, so that
    the merge can be undone, and a hidden one by the name that it had.
    """

    def __init__(self, club: str, championship: str | None, entered: Collection[str] = ()) -> None:
        self.club = club
        lines = ResultLine.objects.filter(championship=championship or "").values("duellist")
        self.entrants = set(lines.values_list("duellist", flat=True).distinct())
        nameable = Q(club=club) | Q(club__approved=True)
        self._rows = Duellist.objects.filter(nameable).select_related("hidden_name")
        self.known = list(self._rows.filter(Q(club=club) | Q(id__in=lines)))
        visitors = set(entered).difference(duellist.id for duellist in self.known)
        self.known += self._rows.in_bulk(sorted(visitors)).values()
        self.entrants.update(entered)
        entrants = [duellist for duellist in self.known if duellist.id in self.entrants]
        members = [duellist for duellist in self.known if duellist.club_id == club]
        self._tiers = [
            _index((names_of(duellist, club)[0], duellist) for duellist in entrants),
            _index((names_of(duellist, club)[0], duellist) for duellist in members),
            _index((name, d) for d in self.known for name in names_of(d, club)[1:]),
        ]
        self._slugs = Slugs(Duellist)
        self._resolved: dict[str, str] = {}
        self.names = {duellist.id: duellist.name for duellist in self.known}
        self._found: dict[str, str | None] = {}
        self.newcomers: list[History[DuellistState]] = []
        # Stored duellists for whom a spelling is to be remembered.
        self.respelt: list[History[DuellistState]] = []
        # Another site gave out the sheet's slugs, so here they may be strangers'.
        self.slugs_are_foreign = False
        self._trusted: set[str] = set()

    @cached_property
    def aliases(self) -> Aliases:
        return Aliases()

    def resolve(self, written: str) -> str:
        """The id for a name, which may be a newcomer's."""
        key = name_key(written)
        if key not in self._resolved:
            if duellist := self._find(written):
                self._require_nameable(duellist)
                id, name = duellist.id, duellist.name
            else:
                name = clean_name(written, "duellist")
                self.newcomers.append(new_duellist(self.club, name, self._slugs))
                id = self.newcomers[-1].id
            self._resolved[key], self.names[id] = id, name
        return self._resolved[key]

    def trust(self, written: str) -> None:
        """This spelling was made here, so its slug is ours even on another site's sheet."""
        self._trusted.add(name_key(written))
        self._found.pop(written, None)

    def is_new(self, written: str) -> bool:
        """Whether resolving this would make a newcomer. A name that it would refuse is not new."""
        try:
            return self._find(written) is None and bool(clean_name(written))
        except Refused:
            return False

    def ids_of(self, names: Iterable[str]) -> set[str]:
        """The stored duellists among these. It makes no newcomer, and refuses nothing."""
        ids = set()
        for written in names:
            if written not in self._found:
                try:
                    duellist = self._find(written)
                except Refused:
                    duellist = None
                self._found[written] = duellist.id if duellist else None
            if id := self._found[written]:
                ids.add(id)
        return ids

    def unmasks(self, written: str) -> bool:
        """Whether resolving this would tell a stranger what a hidden duellist is called."""
        if id_prefix(written):
            return False
        if duellist := self._by_slug(tidy(written)):
            return duellist.hidden
        # A name that several share is refused with a list of them.
        return any(duellist.hidden for duellist in self._candidates(name_key(written)))

    def written(self, duellist: Duellist) -> str:
        """The shortest spelling that resolves to this duellist."""
        found = [one.id for one in self._candidates(name_key(duellist.name))]
        if duellist.merged_into and len(found) == 1 and found[0] in self.aliases.kin(duellist.id):
            return duellist.name
        return duellist.name if duellist.hidden or found == [duellist.id] else _with_slug(duellist)

    def spellings(self) -> list[str]:
        """What to suggest: a merged profile gives way to its survivor."""
        listed = {duellist.id: duellist for duellist in self.known if not duellist.merged_into}
        absorbed = (duellist.id for duellist in self.known if duellist.merged_into)
        listed |= self._rows.in_bulk(set(map(self.aliases.survivor, absorbed)) - set(listed))
        return [self.written(duellist) for duellist in listed.values()]

    @cached_property
    def _is_approved(self) -> bool:
        return not Club.objects.filter(id=self.club, approved=False).exists()

    def _require_nameable(self, duellist: Duellist) -> None:
        """Saving would be refused in any case, but here the message can be put by its line."""
        if duellist.club_id != self.club and not self._is_approved:
            message = "This duellist is another club's, and your club still awaits approval."
            raise Refused(message, "duellist")

    def _candidates(self, key: str) -> list[Duellist]:
        found = next((tier[key] for tier in self._tiers if key in tier), [])
        if len(found) < 2:
            return found
        # Merged namesakes are one duellist. The survivor comes last, and so stands for them.
        found = sorted(found, key=lambda duellist: not duellist.merged_into)
        return list({self.aliases.survivor(duellist.id): duellist for duellist in found}.values())

    def _find(self, written: str) -> Duellist | None:
        if (prefix := id_prefix(written)) and (found := self._rows.filter(id__startswith=prefix)):
            return found[0]
        return self._by_slug(tidy(written)) or self._by_name(name_key(written))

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
        if duellist := self._rows.filter(slug=slug).first() or self._retired(slug):
            is_named = name_key(name) in map(
                name_key, [duellist.own_name, *names_of(duellist, self.club)]
            )
            if not name or (is_named and not self._is_stranger(duellist, written)):
                return duellist
        if not name:
            raise Refused(f"No duellist has the slug “{slug}”.", "duellist")
        return None

    def _is_stranger(self, duellist: Duellist, written: str) -> bool:
        if not self.slugs_are_foreign or name_key(written) in self._trusted:
            return False
        return duellist not in self.known

    def _retired(self, slug: str) -> Duellist | None:
        found = self._rows.filter(hidden_name__slug=slug).first()
        return found if found and found.was_known_in(self.club) else None


def names_of(duellist: Duellist, club: str) -> list[str]:
    """What sheets may call it: its name, then its former ones. For matching, never for showing.

    A club that did not know a hidden duellist by name must not be able to test a guess.
    """
    if duellist.hidden and not duellist.was_known_in(club):
        return [duellist.own_name]
    if duellist.hidden:
        return duellist.hidden_name.names.splitlines()
    return [duellist.own_name, *duellist.former_names.splitlines()]


def _with_slug(duellist: Duellist) -> str:
    return f"{duellist.name} [{duellist.slug}]"


def _index(pairs: Iterable[tuple[str, Duellist]]) -> dict[str, list[Duellist]]:
    index: dict[str, list[Duellist]] = {}
    for name, duellist in pairs:
        if duellist not in (namesakes := index.setdefault(name_key(name), [])):
            namesakes.append(duellist)
    return index
