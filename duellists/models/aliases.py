"""Events keep their ids. A merged duellist is resolved to the surviving one when computing."""

from collections.abc import Collection, Iterable

from duellists.models.roster import Duellist


class Aliases:
    """Every merge on the site, in one query."""

    def __init__(self) -> None:
        merged = Duellist.objects.filter(merged_into__isnull=False).order_by("id")
        self._into = {id: str(into) for id, into in merged.values_list("id", "merged_into")}

    def survivor(self, duellist: str) -> str:
        while duellist in self._into:
            duellist = self._into[duellist]
        return duellist

    def behind(self, survivors: Iterable[str]) -> list[str]:
        """These, and then everyone who has been merged into one of them."""
        wanted = dict.fromkeys(survivors)
        return [*wanted, *(id for id in self._into if self.survivor(id) in wanted)]

    def kin(self, duellist: str) -> list[str]:
        """Every id that stands for the same duellist, the survivor's first."""
        return self.behind([self.survivor(duellist)])

    def survivors(self) -> dict[str, str]:
        return {id: self.survivor(id) for id in self._into}


def survivors(duellists: Iterable[str]) -> Iterable[str]:
    return map(Aliases().survivor, duellists)


def one_profile_each(profiles: Iterable[Duellist]) -> list[Duellist]:
    """For a list of choices, in the order given. A survivor stands for those merged into it."""
    given, aliases = list(profiles), Aliases()
    chosen: dict[str, Duellist] = {}
    for profile in given:
        survivor = aliases.survivor(profile.id)
        if survivor == profile.id or survivor not in chosen:
            chosen[survivor] = profile
    kept = {profile.id for profile in chosen.values()}
    return [profile for profile in given if profile.id in kept]


def profile_among(duellist: str, present: Collection[str]) -> str:
    """The id under which a duellist is one of these. Its slug gives only the survivor's."""
    if duellist in present:
        return duellist
    return next((id for id in Aliases().kin(duellist) if id in present), duellist)
