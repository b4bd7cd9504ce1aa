"""Three properties, over generated histories of imports, corrections, rulings and overturns."""

import random
from contextlib import suppress

import pytest

from eventlog import summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.errors import Refused
from tests import support
from tournaments.models import Championship, Duel, Ruling
from tournaments.rulings import operations as rulings


def random_sheet(dice):
    rows = ["round,duel,duellist,team,place,points,shots,hits,kills,died"]
    number = dice.randint(1, 5)
    for name in dice.sample(["Ada", "Bo", "Cy", "Di", "Ed"], dice.randint(2, 5)):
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


def random_ruling(dice):
    duel = dice.choice(list(Duel.objects.all()))
    ruling = {"duellist": dice.choice(list(duel.club.duellists.all())).id, "reason": "Why"}
    if Ruling.objects.exists() and dice.random() < 0.3:
        number = dice.randint(1, Ruling.objects.count())
        return rulings.overturn(OPERATOR, ruling=number, reason="No")
    if dice.random() < 0.7:
        return rulings.disqualify_from_duel(OPERATOR, duel=duel.id, **ruling)
    return rulings.disqualify_from_championship(
        OPERATOR, championship=duel.championship_id, **ruling
    )


@pytest.fixture(params=range(6))
def dice(request, db):
    dice = random.Random(request.param)
    support.run_import(random_sheet(dice), rule=support.RULE if request.param % 2 else None)
    for _ in range(20):
        with suppress(Refused):
            random_ruling(dice) if dice.random() < 0.4 else support.run_import(random_sheet(dice))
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
        profile = client.get(f"/duellists/{name.lower()}/").text
        assert all(f"<dd>{figure or '–'}</dd>" in profile for figure in line)


def test_a_ruling_and_its_overturn_restore_every_figure_and_both_stay(dice):
    before, rulings_before, made = figures(), Ruling.objects.count(), 0
    while made < 3:
        with suppress(Refused):
            rulings.overturn(OPERATOR, ruling=int(random_ruling(dice)), reason="Undo")
            made += 1
        assert figures() == before
    assert Ruling.objects.count() == rulings_before + 6
