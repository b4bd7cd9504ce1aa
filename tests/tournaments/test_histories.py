"""Properties of generated histories: imports, corrections, played duels and rulings."""

import random
from contextlib import suppress
from decimal import Decimal
from functools import partial

import pytest
from msgspec.structs import replace

from duellists.models.roster import Duellist
from eventlog import store, summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.core.errors import Refused
from rules_engine.core.figures import dollars, plain
from rules_engine.duel.docket.effects import Place
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.on_duellists import Disqualified, PointsAdjusted
from rules_engine.duel.rulings.on_plays import KillReassigned, PlayAmended, PlayInserted, PlayVoided
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.rulings.on_results import DuelVoided, KillMoved, Rescored, ResultSet
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.stream import Heading
from tests import support
from tournaments.careers.profiles.profile import Profile
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.closing import close_championship
from tournaments.duels.repeats import RepeatAnswer
from tournaments.duels.scoring.operations import close_duel, record_play, start_duel
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.duels import DUEL
from tournaments.rulings import operations as rulings
from tournaments.rulings.hearing import Scope

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]


def random_sheet(dice):
    rows = ["round,duel,duellist,team,place,points,shots,hits,kills,died"]
    number = dice.randint(1, 5)
    for name in dice.sample(NAMES, dice.randint(2, 5)):
        place = dice.choice([1, 1, 2, 3, 4, "DNF", "DQ", "bye"])
        facts = [dice.randint(3, 9), dice.randint(0, 3), dice.randint(0, 2), dice.choice("yn")]
        team, points = dice.choice(["", "Reds", "Blues"]), dice.randint(-4, 9) / 2
        cells = [
            number,
            "Heat",
            name,
            team,
            place,
            points,
            *([""] * 4 if place == "bye" else facts),
        ]
        rows.append(",".join(map(str, cells)))
    return "\n".join(rows)


def random_play(dice, names):
    who, whom = dice.sample(names, 2)
    kind = dice.choice(["hit", "shot", "kill", "mobility_kill", "firepower_kill", "driver_kill"])
    return Play(kind, who, whom)


def random_played_duel(dice, season):
    names = dice.sample(NAMES, 3)
    duel = start_duel(
        OPERATOR,
        club=season.club_id,
        championship=season.id,
        heading=Heading(f"Live {dice.random()}", str(dice.randint(1, 5))),
        scale=shipped()[dice.choice(["kills", "avro-town-duel", "last-car-standing"])],
        switches=Switches(counts_shots=True),
        entrants=[(name, "") for name in names],
        repeat=RepeatAnswer(another=True),
    )
    for _ in range(6):
        with suppress(Refused):
            record_play(OPERATOR, duel=duel, play=random_play(dice, names))
    close_duel(OPERATOR, duel=duel, call=Call())


def random_draft(dice):
    duel = dice.choice(list(Duel.objects.all()))
    state = store.load(DUEL, duel.id).state
    who, whom = dice.sample(state.entrants, 2)
    points = Decimal(dice.choice([-3, "0.5", 2]))
    if Ruling.objects.exists() and dice.random() < 0.2:
        number = dice.randint(1, Ruling.objects.count())
        return Scope.of_ruling(number), Overturned(number)
    if dice.random() < 0.25:
        drafts = [
            Disqualified(who),
            Disqualified(who, True),
            PointsAdjusted(who, points),
        ]
        return Scope.of(duel.championship), dice.choice(drafts)
    drafts = [Disqualified(who), PointsAdjusted(who, points), DuelVoided()]
    drafts.append(ResultSet(tuple(Place(e, dice.randint(1, 3)) for e in state.entrants)))
    if state.played:
        entry, play = dice.choice(state.played.timeline()).entry, random_play(dice, state.entrants)
        drafts += [PlayAmended(entry, play), PlayInserted(entry, play)] * 2
        drafts += [PlayVoided(entry), KillReassigned(entry, who)] * 2
        drafts.append(Rescored(shipped()["vermont"]))
    else:
        drafts.append(KillMoved(who, whom))
    return Scope.of(duel), dice.choice(drafts)


def allowed_ruling(dice):
    """A ruling's arguments, and its preview."""
    while True:
        scope, draft = random_draft(dice)
        asked = {"scope": scope, "draft": replace(draft, reason="Why")}
        with suppress(Refused):
            return asked, rulings.preview_ruling(OPERATOR, **asked)


def random_ruling(dice):
    return rulings.make_ruling(OPERATOR, **allowed_ruling(dice)[0])


# Random sheets raise questions by chance.
AS_WRITTEN = ("lowest-wins=no", "no-winner=stay", "blank-score=meant")


def random_import(dice):
    return support.run_import(random_sheet(dice), answers=AS_WRITTEN)


@pytest.fixture(params=range(6))
def dice(request, db):
    dice = random.Random(request.param)
    rule = support.RULE if request.param % 2 else None
    season = support.load(random_sheet(dice), rule=rule, answers=AS_WRITTEN)
    steps = [random_ruling, random_ruling, random_import]
    random_played_duel(dice, season)
    for _ in range(20):
        with suppress(Refused):
            dice.choice([*steps, partial(random_played_duel, season=season)])(dice)
        if dice.random() < 0.5:
            summaries.catch_up()
    summaries.catch_up()
    return dice


def figures():
    commands = (["standings", "Spring"], ["standings", "Spring", "--teams"], ["handbook"])
    return [support.command(*command, "--format=csv") for command in commands]


def test_the_live_tables_equal_a_replay(dice):
    assert verify().faults == []
    live = figures()
    support.command("rebuild")
    assert figures() == live


def test_page_api_download_and_command_give_the_same_figures(client, dice):
    standings, _, handbook = (support.csv_rows(text) for text in figures())
    printed = [
        (int(rank) if rank else None, name, points) for rank, name, points, *_ in standings[1:]
    ]
    page = client.get("/championships/spring/").context["rows"]
    api = client.get("/api/v1/championships/spring/standings/").json()["results"]
    assert [(row.rank, row.name, row.points) for row, _ in page] == printed
    assert [(row["rank"], row["name"], row["points"]) for row in api] == printed
    assert support.table(Championship.objects.get(), after_round=5) == printed
    assert support.csv_rows(client.get("/championships/spring/standings.csv").content) == standings

    assert support.csv_rows(client.get("/handbook.csv").content) == handbook
    for name, *line, _ in handbook[1:]:
        listing = client.get(f"/api/v1/duellists/{name.lower()}/").json()["handbook"]
        assert ["" if figure is None else str(figure) for figure in listing.values()] == line
        profile = support.markup(client.get(f"/duellists/{name.lower()}/").text)
        assert all(f">{figure or '–'}</a></dd>" in profile for figure in line)


def test_a_ruling_and_its_overturn_restore_every_figure_and_both_stay(client, dice):
    before, rulings_before = published(client), Ruling.objects.count()
    for _ in range(5):
        rulings.overturn(OPERATOR, ruling=int(random_ruling(dice)), reason="Undo")
        assert published(client) == before
    assert Ruling.objects.count() == rulings_before + 10


def published(client):
    """Every line that a preview speaks of, as it is published, keyed as a preview keys it."""
    summaries.catch_up()

    def rows(path):
        return client.get(f"/api/v1/{path}/?page_size=500").json()["results"]

    def printed(row, *facts):
        words = {True: "yes", False: "no"}
        return {
            f: words[row[f]] if isinstance(row[f], bool) else str("" if row[f] is None else row[f])
            for f in facts
        }

    lines, duels = {}, dict(Duel.objects.values_list("slug", "name"))
    for row in rows("results"):
        facts = printed(row, "score", "shots", "hits", "kills", "combatants_killed", "died")
        place = str(row["place"] or row["status"].upper())
        lines["duel", row["duel"], duels[row["duel"]], row["name"]] = {"place": place, **facts}
    for table in ("standings", "teams"):
        for row in rows(f"championships/spring/{table}"):
            rank = f"{'=' if row['tied'] else ''}{row['rank']}" if row["rank"] else "DQ"
            facts = printed(row, "points", "duels", "wins", "kills")
            lines[table, "", table.capitalize(), row["name"]] = {"rank": rank, **facts}
    for row in rows("duellists"):
        if row["handbook"]:
            lines["handbook", "", "Handbook", row["name"]] = printed(
                row["handbook"], *row["handbook"]
            )
    for duellist in Duellist.listed():
        has = Profile(duellist).ledgers.balances
        facts = {"cash": dollars(has["cash"]), "prestige": plain(has["prestige"])}
        lines["ledgers", "", "Cash and prestige", duellist.name] = facts
    return lines


def test_each_preview_is_its_outcome_and_the_table_before_it_stays_on_view(client, dice):
    season, changed = Championship.objects.get(), 0
    for _ in range(8):
        before, table = published(client), support.table(season)
        asked, preview = allowed_ruling(dice)
        position = support.position()
        rulings.make_ruling(OPERATOR, **asked, seen=preview.seen)
        after = published(client)
        outcome = [
            (key[0], *key[2:], before.get(key, {}), after.get(key, {}))
            for key in before | after
            if before.get(key) != after.get(key)
        ]
        foreseen = [(c.table, c.title, c.name, c.before, c.after) for c in preview.changes]
        assert sorted(foreseen, key=repr) == sorted(outcome, key=repr)
        assert support.table(season, as_of=position) == table
        changed += len(outcome)
    assert changed > 8


def test_the_archive_replays_to_the_live_table(client, dice):
    season = Championship.objects.get()
    close_championship(OPERATOR, championship=season.id)
    checked = check_archive(client.get("/championships/spring/archive.jsonl").content.splitlines())
    assert [(row.rank, row.name, row.points) for row in checked.standings] == support.table(season)
