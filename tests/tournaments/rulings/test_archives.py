import io
import json
import re

import pytest
from django.core.management import call_command

from rules_engine.core.errors import Refused
from tests import support
from tests.tournaments.rulings.conftest import KILL, V1, ruling
from tournaments.championships.archives.checking import check_archive

SPRING = f"{V1}/championships/spring"


@pytest.fixture
def archive(client, api, final):
    support.player("Bo")
    api.patch(f"{V1}/duellists/cy/", {"name": "Sigh"})
    api.patch(f"{V1}/duellists/cy/", {"name": "Cyrus"})
    ruling(api, "kill_reassigned", duel=final.slug, entry=KILL, duellist="cy")
    ruling(api, "disqualified", championship="spring", duellist="bo", struck=True)
    assert client.get("/championships/spring/archive.jsonl").status_code == 404
    api.post(f"{SPRING}/close/")
    return client.get("/championships/spring/archive.jsonl").content


def test_a_closed_championship_is_frozen_until_a_ruling_reopens_it(api, archive, season):
    opener = api.get(f"{V1}/duels/spring-1-opener/").json()
    changes = [
        lambda: api.post(
            f"{V1}/duels/", {"championship": "spring", "name": "X", "sheet": [{"name": "Di"}]}
        ),
        lambda: api.post(
            f"{V1}/live/", {"championship": "spring", "name": "Y", "scale": "kills", "entrants": []}
        ),
        lambda: api.put(f"{V1}/duels/spring-1-opener/", opener | {"name": "Z"}),
        lambda: api.delete(f"{V1}/duels/spring-2-closer/"),
        lambda: api.patch(f"{SPRING}/", {"rule": {"best": 1}}),
        lambda: api.post(f"{V1}/live/spring-final/reopen/", {"reason": "Why"}),
        lambda: ruling(api, "warned", championship="spring", duellist="ada"),
        lambda: ruling(api, "overturned", overturns=1),
    ]
    before = support.position()
    assert all("frozen" in change().text for change in changes)
    with pytest.raises(Refused, match="frozen"):
        support.run_import("duel,duellist\nLate,Ada")
    assert support.position() == before

    ruling(api, "reopened", championship="spring")
    assert api.get(f"{SPRING}/archive/").status_code == 404
    assert all(change().status_code < 300 for change in changes)
    assert "their end, or removed, first: Y, Final" in api.post(f"{SPRING}/close/").text


def test_the_checker_needs_no_site_and_prints_the_pages_table_and_fingerprint(
    client, api, archive, new_site, tmp_path
):
    (tmp_path / "a.jsonl").write_bytes(archive)
    nowhere = new_site()
    done = nowhere.run("check_archive", tmp_path / "a.jsonl", "--format=csv")
    assert done.stdout == support.command("standings", "Spring", "--format=csv")
    assert client.get("/championships/spring/").text.count(done.stderr.split()[-1]) == 1
    assert done.stderr.split()[-1] == api.get(f"{SPRING}/").json()["fingerprint"]
    assert not nowhere.home.exists()


def test_an_archive_holds_no_account_and_no_former_name_and_never_changes(api, archive):
    private = [*support.Account.objects.values_list("id", flat=True), "olive", "Sigh", '"Cy\\"']
    assert [word for word in private if word.encode() in archive] == []
    api.patch(f"{V1}/duellists/ada/", {"name": "Ida"})
    assert api.get(f"{SPRING}/archive/").content == archive


def test_any_changed_cut_or_withheld_event_is_caught(archive):
    header, *lines = archive.splitlines()
    for at, line in enumerate(lines):
        event = json.loads(line)
        spoilt = [[], [line, line], [json.dumps(event | {"position": 10**6}).encode()]]
        if event["payload"]:
            spoilt.append([json.dumps(event | {"payload": event["payload"] + " "}).encode()])
        if not event["stream"].startswith("duellist:"):
            spoilt.append([json.dumps(event | {"payload": None}).encode()])
        for instead in spoilt:
            with pytest.raises(Refused):
                check_archive([header, *lines[:at], *instead, *lines[at + 1 :]])


def test_an_earlier_closing_keeps_its_archive_and_its_fingerprint(client, api, archive):
    def fingerprints(query=""):
        page = support.markup(client.get(f"/championships/spring/{query}").text)
        return re.findall(r'class="fingerprint"( id)?[^>]*>(\w+)', page)

    first, closed = check_archive(archive.splitlines()).fingerprint, support.position()
    ruling(api, "reopened", championship="spring")
    reopened = support.position()
    assert fingerprints() == [("", first)]
    assert f"archive.jsonl?as_of={closed}" in client.get("/championships/spring/").text
    ruling(api, "overturned", overturns=2)
    second = api.post(f"{SPRING}/close/").json()["fingerprint"]

    assert fingerprints() == [(" id", second), ("", first)]
    assert fingerprints(f"?as_of={closed}") == [(" id", first)]
    assert fingerprints(f"?as_of={closed - 1}") == []
    for path in ("/championships/spring/archive.jsonl", f"{SPRING}/archive/"):
        assert check_archive(client.get(path).content.splitlines()).fingerprint == second
        for query in (f"as_of={closed}", "before_ruling=3"):
            assert client.get(f"{path}?{query}").content == archive
        assert client.get(f"{path}?as_of={closed - 1}").status_code == 404
        assert f"as_of={closed}." in client.get(f"{path}?as_of={reopened}").text


def test_a_blanked_name_is_warned_of(archive, tmp_path):
    def check(lines):
        (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
        out, err = io.StringIO(), io.StringIO()
        call_command("check_archive", tmp_path / "a.jsonl", stdout=out, stderr=err)
        return "Name withheld" in out.getvalue(), "names of 1 of 3 duellists" in err.getvalue()

    lines = [json.loads(line) for line in archive.splitlines()]
    assert check(lines) == (False, False)
    blanked = [e | {"payload": None} if "Cyrus" in (e.get("payload") or "") else e for e in lines]
    assert check(blanked) == (True, True)
