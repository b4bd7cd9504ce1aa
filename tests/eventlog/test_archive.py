import io
import re
from collections import Counter
from pathlib import Path

import pytest
from django.urls import resolve

from eventlog.archive import import_log
from eventlog.models import StoredEvent
from eventlog.verifying import verify
from rules_engine.core.errors import Refused
from tests import support
from tournaments.results.models.championships import Championship

# Written in the first format. It must open in every release, so it is never regenerated.
FIRST_FORMAT = (Path(__file__).parent.parent / "data" / "log-1.jsonl").read_bytes()


def test_a_log_in_the_first_format_opens_whole(db):
    import_log(io.BytesIO(FIRST_FORMAT))
    assert verify().faults == []
    assert support.table(Championship.objects.get()) == [
        (1, "Bo", "10"),
        (2, "Cy", "6"),
        (3, "Ada Prime", "1"),
    ]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda log: log.replace(b"Opener", b"Opened"), r"Line \d+: Event \d+ .* changed"),
        (lambda log: log[: log.rindex(b"\n", 0, -1)], r"has \d+ of its \d+ events"),
        (lambda log: log[:-30], "is not an event"),
        (lambda log: log.replace(b'"version":1,"events"', b'"version":2,"events"'), "not a log"),
        (lambda log: b"", "not a log"),
    ],
)
def test_a_spoilt_log_is_refused_whole(db, spoil, cause):
    with pytest.raises(Refused, match=cause):
        import_log(io.BytesIO(spoil(FIRST_FORMAT)))
    assert (StoredEvent.objects.count(), support.position()) == (0, 0)


def test_a_log_saved_again_on_windows_still_opens(db):
    resaved = b"\xef\xbb\xbf" + FIRST_FORMAT.replace(b"\n", b"\r\n") + b"\r\n"
    assert import_log(io.BytesIO(resaved)) == FIRST_FORMAT.count(b"\n") - 1


def test_a_log_goes_only_into_an_empty_site(club):
    with pytest.raises(Refused, match="already has events"):
        import_log(io.BytesIO(FIRST_FORMAT))


def crawl(site):
    """A few of each public page and CSV that links lead to, but those that hold the site's port."""
    pages, waiting, seen = {}, ["/"], Counter()
    while waiting:
        if (path := waiting.pop(0)) not in pages and seen[route := resolve(path).route] < 5:
            seen[route] += 1
            page = site.get(path).replace(site.url.encode(), b"")
            # As an ETag does, these differ by site, and by when a table was worked out.
            pages[path] = re.sub(rb'data-basis="\w+"\s+data-version="\d+"', b"", page)
            links = re.findall(r'href="(/[^"?#]*)["#]', pages[path].decode())
            skipped = "static|account|claim|api|new|xlsx|sign-up|/share/|/print/|/card|[.]ics"
            # These show nothing from the log, or nothing that another page does not.
            skipped += "|vehicles|calculators|rivals|/duels/$"
            waiting += [link for link in links if not re.search(skipped, link)]
    return pages


def test_export_import_and_rebuild_give_identical_pages(new_site, tmp_path):
    # The copy is always on SQLite, so on PostgreSQL this crosses from one database to the other.
    original, copy, back = new_site(), new_site(DATABASE_URL=""), new_site()
    original.serve("--demo")
    pages = crawl(original)
    assert len(pages) > 80

    for source, target in ((original, copy), (copy, back)):
        source.run("export_log", tmp_path / "log.jsonl")
        target.run("import_log", tmp_path / "log.jsonl")
    copy.serve()
    assert crawl(copy) == pages
    back.run("rebuild")
    back.serve()
    assert crawl(back) == pages
    assert back.run("verify").stdout == original.run("verify").stdout
