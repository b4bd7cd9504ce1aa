"""A merged profile is shown under its survivor's name and address.

Results, seats and rulings keep the profile that they were recorded under, so that a merge can be
undone. While a screen is up, that profile's row arrives renamed, so no view has to remember to look
the survivor up. The row keeps its id, its `own_name` and its `own_slug`.
"""

from duellists.models.aliases import Aliases
from duellists.models.roster import Duellist

_SHOWN = ("name", "sort_name", "slug")


class Survivors:
    """Every merge on the site, in two queries."""

    def __init__(self) -> None:
        self._aliases = Aliases()
        merged = Duellist.objects.filter(merged_into__isnull=False)
        survivors = Duellist.objects.filter(id__in=merged.values("merged_into")).order_by()
        self._shown = {row["id"]: row for row in survivors.values("id", *_SHOWN)}

    def rename(self, row: Duellist) -> None:
        if shown := self._shown.get(self._aliases.survivor(row.id)):
            row.own_naming = row.name, row.slug
            row.name, row.sort_name, row.slug = (shown[column] for column in _SHOWN)
