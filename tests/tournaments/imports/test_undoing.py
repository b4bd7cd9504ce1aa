import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from duellists.models.clubs import Club
from duellists.models.roster import Duellist, Spelling
from eventlog import summaries
from eventlog.archive import import_log
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.errors import Refused
from rules_engine.duel.rulings.on_duellists import Disqualified, Warned
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests import support
from tests.tables import TOMBSTONES, differences, every_table
from tests.tournaments.championships.programmes.conftest import HEATS, Cup, refusal
from tests.tournaments.imports.files import (
    as_csv,
    bring,
    by_hand,
    download,
    edited,
    places,
    questions,
)
from tests.tournaments.imports.test_moving import drafts, generated_season, rule, standings, who
from tests.tournaments.rulings.conftest import ruling
from tests.website.test_api import V1, signed_in
from tournaments.championships.closing import close_championship
from tournaments.duels.moving import Place, move_duel, move_duel_back
from tournaments.duels.operations import record_duel
from tournaments.imports.jobs import confirm_import, run_import, upload_sheet
from tournaments.imports.models import PastImport
from tournaments.imports.undoing.operations import foresee, restore_import, undo_import
from tournaments.removals.operations import restore_thing
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.rulings.protests.operations import lodge_protest

EXTRA = "round,date,duel,duellist,place\n3,2036-05-01,Extra,Di,1\n3,2036-05-01,Extra,Ada,2\n"
SWAPPED = support.SEASON.replace("Ada,Reds,1", "Ada,Reds,2").replace("Bo,Blues,2", "Bo,Blues,1")
NAMES = ["Ada", "Bo", "Cy", "Dietrich", "Edwina", "Florian", "Gus", "Hal"]


def latest():
    return PastImport.objects.first().id


def undo(id=None):
    return undo_import(OPERATOR, id=id or latest())


def tables():
    """A ruling that comes back is made afresh, so its position and time are left out."""
    found = every_table(without=TOMBSTONES)
    return found | {"Ruling": Counter(row[:-2] for row in found["Ruling"])}


def names(model):
    return sorted(model.objects.values_list("name", flat=True))


def by_keyboard(championship, name, *order):
    lines = [SheetLine(one, place) for place, one in enumerate(order, 1)]
    host = {"club": Club.objects.get().id, "championship": championship and championship.id}
    return record_duel(OPERATOR, **host, heading=Heading(name), lines=lines)


def taken_back_and_forth(steps):
    """Imports each in turn, undoes them all, restores them all, and undoes them again."""
    stages, ids = [tables()], []
    for step in steps:
        before = support.position()
        step()
        if support.position() > before:
            stages.append(tables())
            ids.append(latest())
    back = list(zip(ids, stages, strict=False))[::-1]
    forth = list(zip(ids, stages[1:], strict=True))
    for act, way in ((undo_import, back), (restore_import, forth), (undo_import, back)):
        for id, expected in way:
            act(OPERATOR, id=id)
            assert differences(expected, tables()) == {}
    assert verify().faults == []
    return ids


def generated_sheet(dice):
    rows = ["round,date,duel,duellist,place,kills,arena"]
    for number in dice.sample(range(1, 6), dice.randint(1, 3)):
        arena = dice.choice(["", "The Pit", "The Quarry"])
        for place, name in enumerate(NAMES[:3] + dice.sample(NAMES[3:], 1), 1):
            heading = f"{number},2036-0{number}-20,Duel {number}"
            rows.append(f"{heading},{name},{place},{dice.randint(0, 2)},{arena}")
    return "\n".join(rows)


@pytest.mark.parametrize("seed", [1, 2])
def test_importing_and_undoing_restores_every_table(db, seed):
    dice = random.Random(seed)

    def results():
        table = dice.choice([None, support.RULE, TableRule(best=2)])
        into = dice.choice(["Spring", "Spring", "Autumn"])
        bring(generated_sheet(dice), into, rule=table)

    def totals():
        sheet = f"Name,Duels,Wins\nAda,{dice.randint(5, 9)},2\nVeteran,{dice.randint(5, 9)},1"
        (question,) = questions(sheet)
        bring(sheet, answers={question.key: next(iter(question.choices))})

    steps = [results, *(dice.choice([results, results, totals]) for _ in range(3))]
    assert len(taken_back_and_forth(steps)) > 2
    assert not Club.objects.exists()


def test_a_downloads_rulings_go_with_it_and_come_back(client, db):
    dice = random.Random(0)
    season, files = generated_season(dice), []
    for _ in range(2):
        for _ in range(5):
            with suppress(Refused):
                rule(*dice.choice(drafts(dice, season)))
        files.append(download(client))
    brought = []

    def step(file):
        return lambda: brought.append(bring(file, "Copy", "Iron City").rulings)

    taken_back_and_forth(map(step, files))
    assert all(brought)
    assert client.get("/rulings/").status_code == 200


def test_a_downloads_rounds_entries_draws_and_sponsors_go_with_it(client, club, organizer):
    cup = Cup(api := signed_in(organizer), "ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "ABC", "DEF")
    api.post(f"{V1}/clubs/", {"name": "Iron City"})
    programme = {"setting": {"sponsor": "Uncle Al"}}
    api.post(f"{V1}/championships/", {"club": "iron-city", "name": "Copy", "programme": programme})
    file = download(client, "/championships/cup/results.csv")
    (id,) = taken_back_and_forth([lambda: bring(file, "Copy", "Iron City")])
    assert "The draw for Heats comes back." in foresee(OPERATOR, id).others


def test_a_play_sheet_and_a_spelling_go_too(season, tmp_path):
    plays = tmp_path / "plays.csv"
    plays.write_text("duel,scale,duellist,play,target\nBrawl,kills,Ada,kill,Newton\n")

    def misspelt():
        bring(EXTRA.replace("Di", "Newtonn"), answers={"name:Newtonn": "Newton"})
        assert Spelling.objects.exists()

    taken_back_and_forth(
        [lambda: support.command("import_plays", plays, "--championship=Spring"), misspelt]
    )


def test_the_command_goes_back_one_import_at_a_time(db, tmp_path):
    for name, text in (("first.csv", support.SEASON), ("second.csv", SWAPPED)):
        (tmp_path / name).write_text(text)
        support.command("import_results", tmp_path / name, "--championship=Spring")
    run = ("undo_import", "--championship", "Spring")
    assert support.command(*run, "--dry-run").startswith("Would undo the import of second.csv")
    said = "Undid the import of second.csv into Spring: 1 correction.\n"
    assert support.command(*run) == said
    assert places("Opener") == {"Ada": 1, "Bo": 2, "Cy": 3}
    assert support.command(*run).endswith("2 duels and 3 newcomers.\n")
    assert not Club.objects.exists()
    with pytest.raises(CommandError, match="no import left"):
        support.command(*run)
    assert support.command(*run, "--restore").startswith("Restored the import of first.csv")
    assert names(Duel) == ["Closer", "Opener"]


def test_imports_by_the_first_release_are_undone_too(client, committing):
    with (Path(__file__).parents[2] / "data" / "imports-by-0.1.0.jsonl").open("rb") as log:
        import_log(log)
    by_keyboard(spring := Championship.objects.get(), "Typed", "Ada", "Zed")
    run = ("undo_import", "--championship", "Spring")
    assert support.command(*run).endswith(": 1 duel.\n")
    assert support.command(*run).endswith("1 duel and 1 newcomer.\n")
    assert support.command(*run).endswith("1 correction.\n")
    assert places("Opener") == {"Ada": 1, "Bo": 2}

    client.force_login(support.official(spring.club, "organizer"))
    assert "/imports/at-1/undo/" in client.get("/championships/spring/imports/").text
    client.post("/imports/at-1/undo/")
    assert (names(Duel), names(Duellist)) == (["Typed"], ["Ada", "Zed"])
    support.command(*run, "--restore")
    assert names(Duel) == ["Closer", "Opener", "Typed"]
    summaries.catch_up()
    assert verify().faults == []


def test_importing_after_an_undo_is_as_on_a_site_that_never_saw_the_first(db, tmp_path):
    def slugs():
        return [
            sorted(model.objects.values_list("slug")) for model in (Championship, Duel, Duellist)
        ]

    file = tmp_path / "results.csv"
    file.write_text(support.SEASON)
    run = ("import_results", file, "--championship=Spring")
    support.command(*run)
    clean = slugs(), standings(Championship.objects.get())
    undo()
    support.found_club(OPERATOR, name="Tin Town")
    support.command(*run, "--column=team=ignore")
    undo()
    support.command(*run)
    assert (slugs(), standings(Championship.objects.get())) == clean


def test_an_undone_correction_leaves_an_earlier_one_by_hand_safe(client, season):
    by_hand("Opener", Ada={"kills": 1})
    bring(support.SEASON.replace("10,5,2", "10,5,3"))
    undo()
    assert not bring(support.SEASON).changes_anything
    assert "has had 1 correction." in support.markup(client.get("/duels/spring-1-opener/").text)


def test_a_download_of_an_undone_import_can_be_mended_and_imported(client, season):
    bring(EXTRA)
    mended = as_csv(edited(download(client), ("Extra", "Di"), duellist="Diana"))
    undo()
    assert bring(mended).new_duels == 1
    assert places("Extra") == {"Diana": 1, "Ada": 2}


@pytest.mark.parametrize(
    ("later", "reason"),
    [
        (lambda s: rule(support.duel("Opener"), Warned(who("Bo"))), "Ruling 1 was made on “Opener"),
        (lambda s: rule(s, Disqualified(who("Bo"), struck=True)), "Ruling 1 strikes"),
        (lambda s: by_hand("Closer", Bo={"kills": 0}), "Closer .* has been corrected"),
        (lambda s: bring(SWAPPED), "undo the later import"),
        (lambda s: close_championship(OPERATOR, championship=s.id), "Spring is closed"),
        (
            lambda s: lodge_protest(
                support.caller(support.player("Bo")),
                duel=support.duel("Opener").id,
                duellist=who("Bo"),
                grounds="Why",
            ),
            "A protest on “Opener”",
        ),
    ],
)
def test_an_undo_is_refused_when_something_depends_on_the_import(season, later, reason):
    id = latest()
    later(season)
    before = support.position()
    with pytest.raises(Refused, match=reason):
        undo(id)
    assert support.position() == before


def test_a_moved_duel_must_be_moved_back_first(season):
    move_duel(OPERATOR, duel=(duel := support.duel("Opener").id), to=Place(None, "9"))
    with pytest.raises(Refused, match="Move it back first"):
        undo()
    move_duel_back(OPERATOR, duel=duel)
    assert len(undo().duels) == 2


def test_what_has_been_put_to_use_stays_and_says_why(season):
    by_keyboard(season, "Typed", "Ada", "Zed")
    support.player("Bo")
    outcome = undo()
    assert (outcome.newcomers, names(Duellist)) == (["Cy"], ["Ada", "Bo", "Zed"])
    assert outcome.staying == [
        "Spring has duels, such as “Typed”.",
        "Ada is in the duel “Typed”.",
        "Bo has been claimed by a player.",
    ]
    assert support.table(season) == [(1, "Ada", "5"), (2, "Zed", "3")]


def test_what_stayed_for_a_later_import_goes_with_that_one(club):
    before = tables()
    first, second = (support.run_import(text).recorded_as for text in (support.SEASON, EXTRA))
    assert len(undo(first).staying) == 2
    assert undo(second).newcomers == ["Ada", "Di"]
    assert differences(before, tables()) == {}
    for id in (second, first):
        restore_import(OPERATOR, id=id)
    assert names(Duel) == ["Closer", "Extra", "Opener"]


@pytest.mark.parametrize("into", ["Spring", "Autumn"])
def test_restoring_is_refused_if_it_would_duplicate_a_duel(season, into):
    bring(rematch := EXTRA.replace("Di", "Bo"))
    undo(id := latest())
    bring(rematch.replace("Extra", "Mended"), into)
    with pytest.raises(Refused, match="on the site twice"):
        restore_import(OPERATOR, id=id)
    undo()
    assert restore_import(OPERATOR, id=id).duels == ["Extra (Round 3, 1 May 2036)"]


def test_a_restored_ruling_takes_a_new_number_if_its_own_has_gone(client, season):
    rule(support.duel("Opener"), Disqualified(who("Bo")))
    bring(download(client), "Copy", "Iron City")
    undo()
    assert rule(support.duel("Closer"), Warned(who("Bo"))) == 2
    restore_import(OPERATOR, id=latest())
    assert Ruling.objects.get(number=3).championship.name == "Copy"
    steps = (client.get(f"/duels/copy-1-opener/replay/?version={n}") for n in range(1, 8))
    assert [step.status_code for step in steps] == [200] * 7


def test_an_upload_is_undone_from_its_page_and_restored(client, organizer, season):
    me = support.caller(organizer)
    job = upload_sheet(me, club=season.club_id, championship="Spring", data=EXTRA.encode())
    run_import(job)
    confirm_import(me, job=job)
    run_import(job)
    imported, path = support.position(), f"/imports/{job}/undo/"
    client.force_login(organizer)
    for page in (f"/imports/{job}/", "/championships/spring/imports/", "/clubs/tin-town/imports/"):
        assert path in client.get(page).text
    assert "<li>Extra (Round 3, 1 May 2036)</li>" in support.markup(client.get(path).text)

    for _double_click in range(2):
        assert client.post(path, {"command": "once"}).url == "/championships/spring/"
    assert "already undone" in client.post(path, {"command": "twice"}).text
    assert support.table(season) == support.SEASON_TABLE
    assert "has been undone" in client.get(f"/imports/{job}/").text
    assert client.get(f"/championships/spring/?as_of={imported}").status_code == 200
    assert "restored, with 1 duel" in client.post(f"/imports/{job}/restore/", follow=True).text


def test_the_api_lists_previews_undoes_and_restores(organizer, season):
    api = signed_in(organizer)
    (listed,) = api.get(f"{V1}/past-imports/?championship=spring").json()["results"]
    assert (listed["added"], listed["undone"], listed["into"]) == (2, False, "Spring")
    path = f"{V1}/past-imports/{listed['id']}"
    foreseen = api.get(f"{path}/preview/").json()
    assert foreseen["newcomers"] == ["Ada", "Bo", "Cy"]
    assert "has not been undone" in refusal(api.post(f"{path}/restore/"))
    assert signed_in(support.account("stranger")).post(f"{path}/undo/").status_code in (403, 404)
    assert api.post(f"{path}/undo/").json() == foreseen
    assert api.get(f"{V1}/past-imports/").json()["results"][0]["undone"] is True
    assert api.post(f"{path}/restore/").json()["duels"] == foreseen["duels"]


def test_there_is_no_query_for_each_duel(club):
    def queries(duels):
        rows = (
            f"Duel {n},{name} {duels},{place}"
            for n in range(duels)
            for place, name in enumerate(NAMES[:2], 1)
        )
        bring("\n".join(["duel,duellist,place", *rows]), f"League of {duels}")
        with CaptureQueriesContext(connection) as made:
            undo()
            restore_import(OPERATOR, id=latest())
        return len(made)

    # Rows are stored in batches, and the first import also founds the leaderboards.
    few, many = queries(15), queries(165)
    assert many - few < 75


@pytest.mark.postgresql
def test_an_undo_and_a_ruling_never_cross(committing, season):
    id, duel, bo = latest(), support.duel("Opener"), who("Bo")
    outcomes = support.together(lambda: undo(id), lambda: undo(id), lambda: rule(duel, Warned(bo)))
    assert sum(isinstance(outcome, Refused) for outcome in outcomes) == 2
    assert Duel.objects.exists() == Ruling.objects.exists()
    summaries.catch_up()
    assert verify().faults == []


def test_no_part_of_an_undone_import_is_restored_alone(season):
    support.load(EXTRA)
    parts = [support.duel("Extra").id, support.duellist("Di").id]
    undo()
    for id in parts:
        with pytest.raises(Refused, match="Restore the import instead"):
            restore_thing(OPERATOR, id=id)


def test_the_reason_why_a_newcomer_stays_is_whole_whatever_the_name(season):
    support.load(EXTRA.replace(",Di,", ",Dr. Doom,"))
    doom = support.duellist("Dr. Doom")
    ruling(
        signed_in(support.official(season.club, "referee")),
        "warned",
        championship="spring",
        duellist=doom.slug,
    )
    assert undo().staying == ["Dr. Doom has been ruled on, and so stays in the public record."]
