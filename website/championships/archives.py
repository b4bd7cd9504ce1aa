from django.http import HttpResponse

from eventlog import lanes
from tournaments.championships.archives.writing import archive_of
from tournaments.results.models.championships import Championship
from website.kit.downloads import attachment


def archive_download(championship: Championship, as_of: int | None) -> HttpResponse:
    lanes.take()
    name = f"{championship.slug}-archive.jsonl"
    return attachment(name, archive_of(championship, as_of), "application/jsonl")
