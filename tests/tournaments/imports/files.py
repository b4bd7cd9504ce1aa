"""Importing with answers, and editing a download as its user would."""

import csv
import io

import pytest
from msgspec.structs import replace

from eventlog import store
from eventlog.operations import OPERATOR
from rules_engine.duel.sheets import SheetLine
from tests import support
from tournaments.duels.operations import correct_duel
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.questions import Interview, Options, Unanswered
from tournaments.imports.sheets.results import read_results
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL


def bring(data, championship="Spring", club="Tin Town", filename="", rule=None, **options):
    """Imports text, bytes or rows."""
    text = as_csv(data) if isinstance(data, list) else data
    data = text if isinstance(text, bytes) else text.encode()
    sheet = read_results(data, Interview(Options(**options)), filename)
    return import_results(OPERATOR, DestinationNames(club, championship, rule), sheet).preview


def questions(data, **options):
    before = support.position()
    with pytest.raises(Unanswered) as stopped:
        bring(data, **options)
    assert support.position() == before
    return stopped.value.questions


def answer(data, choice, **options):
    """Meets the file's one question, and returns it once the file is in."""
    (question,) = questions(data, **options)
    bring(data, answers={question.key: choice}, **options)
    return question


def adds_nothing(data, **options):
    before = support.position()
    preview = bring(data, **options)
    return support.position() == before and not preview.changes_anything


def download(client, path="/championships/spring/results.csv"):
    return list(csv.DictReader(io.StringIO(client.get(path).content.decode("utf-8-sig"))))


def as_csv(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def edited(rows, where, **changes):
    """`where` is a duel's name, or that and a duellist's."""
    wanted = where if isinstance(where, tuple) else (where,)
    assert any((row["duel"], row["duellist"])[: len(wanted)] == wanted for row in rows)
    return [
        row | changes if (row["duel"], row["duellist"])[: len(wanted)] == wanted else row
        for row in rows
    ]


def without(rows, *columns):
    return [{column: row[column] for column in row if column not in columns} for row in rows]


def lines(name):
    """A duel's lines by duellist's name."""
    names = dict(support.Duellist.objects.values_list("id", "name"))
    state = store.load(DUEL, support.duel(name).id).state
    return {names[one.duellist]: replace(one, duellist=names[one.duellist]) for one in state.lines}


def places(name):
    return {who: line.place for who, line in lines(name).items()}


def by_hand(name, heading=None, **changes):
    """Each change is a duellist's name, with new facts or with None to take them off."""
    duel, sheet = support.duel(name), lines(name)
    for who, facts in changes.items():
        sheet[who] = facts and replace(sheet.get(who, SheetLine(who)), **facts)
    heading = replace(duel.heading, **(heading or {}))
    correct_duel(OPERATOR, duel=duel.id, heading=heading, lines=list(filter(None, sheet.values())))


def recorded():
    return [(duel.name, str(duel.played_on or "")) for duel in Duel.objects.order_by("opened")]
