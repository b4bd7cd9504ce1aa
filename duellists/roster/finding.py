"""Finding a duellist by any name or slug that it has been merged from."""

from django.db.models import QuerySet

from duellists.models.aliases import Aliases
from duellists.models.naming import find, fold, matching
from duellists.models.roster import Duellist


def duellists_matching(query: str) -> QuerySet[Duellist]:
    found = matching(Duellist.objects.all(), query)
    absorbed = list(
        found.filter(merged_into__isnull=False).order_by("id").values_list("id", flat=True)
    )
    if absorbed:
        found |= Duellist.objects.filter(id__in=list(map(Aliases().survivor, absorbed)))
    return found.filter(merged_into=None)


def find_duellist(rows: QuerySet[Duellist], text: str, where: str = "") -> Duellist:
    """Like `find`, but it answers with the survivor, and merged namesakes are one."""
    namesakes = rows.filter(sort_name=fold(text))
    echoes = namesakes.filter(merged_into__in=namesakes.values("id"))
    return survivor_of(find(rows.exclude(id__in=echoes.values("id")), text, where))


def survivor_of(duellist: Duellist) -> Duellist:
    if not duellist.merged_into:
        return duellist
    return Duellist.objects.get(id=Aliases().survivor(duellist.id))


def ids_behind(slug: str) -> list[str]:
    """For a filter by duellist, which should take in every merged profile."""
    id = Duellist.objects.filter(slug=slug).values_list("id", flat=True).first()
    return Aliases().kin(id) if id else []
