import json
from decimal import Decimal
from functools import partial

import pytest

from duellists.clubs import operations as clubs
from duellists.models.clubs import Club, ClubRole, Invitation
from duellists.models.roster import Duellist
from eventlog import summaries
from eventlog.errors import Conflict, NotFound
from eventlog.operations import OPERATOR, Caller
from eventlog.rebuilding import rebuild
from eventlog.verifying import verify
from rules_engine.duel.rulings.on_duellists import PointsAdjusted
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from rules_engine.people.clubs import Role
from tests import support
from tests.processes import eventually
from tests.support import together
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.closing import close_championship
from tournaments.duels.operations import correct_duel, record_duel
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import (
    PreviewOutdated,
    disqualify_from_duel,
    make_ruling,
    preview_ruling,
)

# Takes the head's lock alone, and decides from what it replayed: a lost lock would lose a count.
COUNT_UP = """
import os, pathlib, time
from duellists.clubs.projection import CLUB
from eventlog.operations import OPERATOR, operation
from rules_engine.people.clubs import ClubDescribed

@operation
def count_up(writer, club, town):
    writer.lock(CLUB.stream(club))
    history = writer.load(CLUB, club)
    writer.save(history.add([ClubDescribed(str(int(history.state.name) + 1), town)]))
    return club

home = pathlib.Path(os.environ["DUELMASTER_HOME"])
(home / "ready-{process}").touch()
while not (home / "go").exists():
    time.sleep(0.01)
for n in range(25):
    count_up(OPERATOR, "{club}", f"{process}-{{n}}")
"""


def test_eight_processes_writing_to_one_stream_lose_and_duplicate_nothing(new_site, tmp_path):
    site = new_site()
    site.run("verify")
    club = site.python(
        "from duellists.clubs.operations import *; print(found_club(OPERATOR, name='0'))"
    )
    writers = [site.start("shell", "-c", COUNT_UP.format(club=club, process=n)) for n in range(8)]
    eventually(lambda: len(list(site.home.glob("ready-*"))) == 8)
    (site.home / "go").touch()
    assert [writer.wait(120) for writer in writers] == [0] * 8, writers[0].log.read_text()

    site.run("export_log", tmp_path / "log")
    events = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()[2:]]
    payloads = [json.loads(event["payload"]) for event in events]
    assert [payload["name"] for payload in payloads] == [str(n) for n in range(1, 201)]
    assert {p["town"] for p in payloads} == {f"{p}-{n}" for p in range(8) for n in range(25)}
    assert "Verified 201 events" in site.run("verify").stdout


@pytest.mark.postgresql
@pytest.mark.usefixtures("committing")
class TestOnPostgreSQL:
    def test_a_double_click_is_one_command(self):
        click = partial(clubs.found_club, Caller("operator", True, "click"), name="Tin Town")
        assert set(together(*[click] * 6)) == {Club.objects.get().id}

    def test_clashing_names_get_different_slugs(self):
        together(*[partial(clubs.found_club, OPERATOR, name="Tin")] * 4)
        assert {club.slug for club in Club.objects.all()} == {"tin", "tin-2", "tin-3", "tin-4"}

    def test_of_two_corrections_from_one_version_one_gets_a_conflict(self, season):
        duel = support.duel("Opener")
        correct = partial(
            correct_duel, OPERATOR, duel=duel.id, heading=Heading("Opener"), version=duel.version
        )
        outcomes = together(*(partial(correct, lines=[SheetLine(n, 1)]) for n in ("Ada", "Bo")))
        assert sorted(type(outcome).__name__ for outcome in outcomes) == [Conflict.__name__, "str"]

    def test_a_walk_in_named_on_several_sheets_at_once_is_one_duellist(self, season):
        record = partial(record_duel, OPERATOR, club=season.club_id, championship=season.id)
        lines = [SheetLine("Walk-In", 1)]
        together(*(partial(record, heading=Heading(f"Heat {n}"), lines=lines) for n in range(5)))
        assert Duellist.objects.get(name="Walk-In").results.count() == 5

    def test_one_sheet_imported_twice_at_once_goes_in_once(self):
        outcomes = together(*[partial(support.run_import, support.SEASON)] * 3)
        assert sorted(outcome.preview.new_duels for outcome in outcomes) == [0, 0, 2]
        assert (Club.objects.count(), Duellist.objects.count(), Duel.objects.count()) == (1, 3, 2)

    def test_rulings_made_at_once_get_different_numbers(self, season):
        rule = partial(disqualify_from_duel, OPERATOR, reason="Why")
        together(
            *(
                partial(rule, duel=duel.id, duellist=duellist.id)
                for duel in Duel.objects.all()
                for duellist in Duellist.objects.all()
            )
        )
        assert sorted(Ruling.objects.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]

    def test_of_two_referees_who_saw_one_preview_one_rules(self, season):
        draft = PointsAdjusted(support.duellist("Bo").id, Decimal(1), reason="Why")
        asked = {"scope": Scope.of(season), "draft": draft}
        seen = preview_ruling(OPERATOR, **asked).seen
        outcomes = together(*[partial(make_ruling, OPERATOR, **asked, seen=seen)] * 4)
        assert sum(isinstance(outcome, PreviewOutdated) for outcome in outcomes) == 3
        assert support.table(season)[0] == (1, "Bo", "9")

    def test_no_duel_slips_past_a_closing(self, client, season):
        def late(n):
            return partial(support.run_import, f"duel,duellist,place\nLate {n},Ada,1")

        together(
            late(1), late(2), partial(close_championship, OPERATOR, championship=season.id), late(3)
        )
        checked = check_archive(
            client.get("/championships/spring/archive.jsonl").content.splitlines()
        )
        assert [(row.rank, row.name, row.points) for row in checked.standings] == support.table(
            season
        )

    def test_an_invitation_goes_to_one_person(self, club, organizer):
        id = clubs.invite(support.caller(organizer), club=club.id, role=Role.REFEREE)
        accept = partial(clubs.accept_invitation, token=Invitation.objects.get(id=id).secret)
        outcomes = together(*(partial(accept, Caller(f"guest-{n}")) for n in range(4)))
        assert sum(isinstance(outcome, NotFound) for outcome in outcomes) == 3
        assert ClubRole.objects.filter(role="referee").count() == 1

    def test_writers_workers_and_a_rebuild_agree_and_readers_see_whole_tables(self, season):
        def write(name):
            for n in range(6):
                support.run_import(f"duel,duellist,place\n{name} {n},{name},1")

        def work():
            for _ in range(10):
                summaries.catch_up()

        def read():
            return {season.standings.count() for _ in range(150)}

        outcomes = together(partial(write, "Ada"), partial(write, "Cy"), work, work, rebuild, read)
        assert outcomes == [None, None, None, None, None, {5}]
        assert support.table(season) == [(1, "Ada", "36"), (2, "Cy", "34"), (3, "Bo", "8")]
        assert verify().faults == []
