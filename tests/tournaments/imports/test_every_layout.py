"""One generated season, written in every layout, gives the same table."""

import random
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal

import pytest

from eventlog.operations import OPERATOR
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.text import ordinal
from tests import support
from tests.tournaments.imports.sheets.reading import read, workbook
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.results.models.championships import Championship

PEOPLE = ["Mona Quill", "Dutch Varga", "Zoë Spätzle", "Ivo O'Neil", "Pia Lomax", "Rex Tolland"]
ARENAS = ["Quarry", "Old Mall", "Dome", "Stockyard", "Cloverleaf"]
POINTS = (25, 18, 15, 12, 10, 8)


def season(seed):
    """Each duel's name and date, and its entrants from first to last."""
    dice = random.Random(seed)
    return [
        (name, date(2036, 1, 14) + timedelta(weeks=week), dice.sample(PEOPLE, dice.randint(2, 6)))
        for week, name in enumerate(dice.sample(ARENAS, dice.randint(2, 5)))
    ]


def csv(header, rows):
    return "\n".join(",".join(map(str, row)) for row in [header, *rows])


def placed(duels):
    return [(n, day, who, at) for n, day, order in duels for at, who in enumerate(order, 1)]


def totals(duels):
    points = Counter()
    for _, _, who, place in placed(duels):
        points[who] += POINTS[place - 1]
    return points


def cell(order, who, write):
    return write(order.index(who) + 1) if who in order else ""


def score(place):
    return POINTS[place - 1]


def wide(duels, write, last=lambda who: ()):
    rows = [[who, *(cell(o, who, write) for *_, o in duels), *last(who)] for who in totals(duels)]
    return csv(["Helm", *(name for name, *_ in duels), *["Total"][: len(last(""))]], rows)


def alone(order):
    return csv(["Pos", "Racer"], enumerate(order, 1))


def side_by_side(duels):
    header = [f"{word} {seat}" for seat in range(1, 7) for word in ("Player", "Score")]
    rows = [
        [name, *(part for who in sorted(order) for part in (who, cell(order, who, score)))]
        for name, _, order in duels
    ]
    return csv(["Game", *header], rows)


def report(duels):
    lines = []
    for name, _, order in duels:
        lines += [name, *(f"{ordinal(at)} - {who}" for at, who in enumerate(order, 1)), ""]
    return "\n".join(lines)


def files(duels):
    """Each layout's files, by name."""
    places = [ordinal(place) for place in range(1, 7)]
    people = list(totals(duels))
    one_file = {
        "entrants": csv(["Event", "Date", "Driver", "Place"], placed(duels)),
        "dates alone": csv(["Date", "Player", "Finish"], [row[1:] for row in placed(duels)]),
        "split names": csv(
            ["Track", "First name", "Surname", "Rank"],
            [(name, *who.split(), at) for name, _, who, at in placed(duels)],
        ),
        "wide places": wide(duels, str),
        "wide points": wide(duels, score, lambda who: [totals(duels)[who]]),
        "a column a player": csv(
            ["Date", *people], [[day, *(cell(o, w, str) for w in people)] for _, day, o in duels]
        ),
        "finishers": csv(["Game", *places], [[name, *order] for name, _, order in duels]),
        "side by side": side_by_side(duels),
        "order in a cell": csv(["Game", "Result"], [[n, " > ".join(o)] for n, _, o in duels]),
        "captions": "\n\n".join(f"{name}\n{alone(order)}" for name, _, order in duels),
        "report": report(duels),
        "tabs": workbook({f"Week {n}": alone(duel[2]) for n, duel in enumerate(duels, 1)}),
    }
    layouts = {layout: {"season": data} for layout, data in one_file.items()}
    return layouts | {"a file a duel": {f"{day} {n}": alone(order) for n, day, order in duels}}


@pytest.mark.parametrize("seed", range(8))
def test_every_layout_gives_the_same_table(db, seed):
    duels = season(seed)
    rule = TableRule(places=tuple(map(Decimal, POINTS)))
    points = totals(duels)
    right = {
        (1 + sum(more > mine for more in points.values()), who, str(mine))
        for who, mine in points.items()
    }
    for layout, named in files(duels).items():
        for name, data in named.items():
            import_results(
                OPERATOR, DestinationNames("Tin Town", layout, rule), read(data, f"{name}.csv")
            )
        championship = Championship.objects.get(name=layout)
        assert set(support.table(championship)) == right, layout
        assert championship.duels.count() == len(duels), layout
