from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from duellists.careers.handbook import careers, handbook_table
from duellists.careers.summary import CAREERS
from duellists.models.careers import Career
from duellists.models.clubs import Club
from eventlog import lanes
from website.handbook.filters import HandbookFilter
from website.kit.caching import public_page
from website.kit.downloads import download
from website.kit.paging import page_of


@public_page()
def handbook(request: HttpRequest) -> HttpResponse:
    context = {
        "page": page_of(request, _chosen(request), 100),
        "sort": request.GET.get("sort") or "duellist",
        "clubs": Club.objects.all(),
        "filtered": any(request.GET.get(name) for name in ("q", "club", "min_duels")),
        "behind": CAREERS.is_behind(),
    }
    return render(request, "careers/handbook.html", context)


@public_page()
def handbook_download(request: HttpRequest, format: str) -> HttpResponse:
    lanes.take()
    return download(handbook_table(_chosen(request)), format)


def _chosen(request: HttpRequest) -> QuerySet[Career]:
    filters = HandbookFilter(request.GET, careers())
    if not filters.is_valid():
        raise BadRequest
    rows: QuerySet[Career] = filters.qs
    return rows
