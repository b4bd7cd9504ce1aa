"""Short ways to set a scene and read it back, through the real operations."""

import csv
import io
import re
import threading
from decimal import Decimal

from django.core.management import call_command
from django.db import connections
from django.test import override_settings

from duellists.claims.operations import approve_claim, claim_duellist
from duellists.clubs import operations as clubs
from duellists.models.accounts import Account
from duellists.models.roster import Duellist
from eventlog import counters, summaries, triggers
from eventlog.database import execute, is_postgresql
from eventlog.operations import OPERATOR, Caller
from rules_engine.championship.tables.rule import TableRule
from rules_engine.people.clubs import Role
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.questions import Interview, Options
from tournaments.imports.sheets.results import read_results
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.standings.queries import table_of

PASSWORD = "eight-wheels-good"
RULE = TableRule(places=(Decimal(5), Decimal(3), Decimal(1)), tiebreaks=("countback",))
SEASON = """\
round,date,duel,duellist,team,place,shots,hits,kills,died
1,2036-03-01,Opener,Ada,Reds,1,10,5,2,
1,2036-03-01,Opener,Bo,Blues,2,8,2,0,
1,2036-03-01,Opener,Cy,Reds,3,4,1,0,yes
2,2036-04-05,Closer,Bo,Blues,1,6,3,1,
2,2036-04-05,Closer,Cy,Reds,2,5,0,0,
2,2036-04-05,Closer,Ada,Reds,3,9,4,1,
"""
SEASON_TABLE = [(1, "Bo", "8"), (2, "Ada", "6"), (3, "Cy", "4")]


def account(username, **fields):
    return Account.objects.create_user(username, PASSWORD, **fields)


def caller(account, key=None):
    return Caller(account.pk, account.is_superuser, key)


@override_settings(OPEN_CLUBS=True)
def found_club(founder, **description):
    """One that needs no approval."""
    return clubs.found_club(founder, **description)


def official(club, role):
    found = account(f"{role}-of-{club.slug}")
    clubs.grant_role(OPERATOR, club=club.id, username=found.username, role=Role(role))
    return found


def run_import(text, championship="Spring", club="Tin Town", rule=None, answers=()):
    data = text if isinstance(text, bytes) else text.encode()
    sheet = read_results(data, Interview(Options().told(answers=answers)))
    return import_results(OPERATOR, DestinationNames(club, championship, rule), sheet)


def load(*args, **options):
    plan = run_import(*args, **options)
    summaries.catch_up()
    return Championship.objects.get(id=plan.championship.id)


def table(championship, after_round=None, as_of=None):
    summaries.catch_up()
    rows = table_of(championship, after_round, as_of).duellists
    return [(row.rank, row.name, row.points) for row in rows]


def duellist(name):
    return Duellist.objects.get(name=name)


def duel(name):
    return Duel.objects.get(name=name)


def position():
    return counters.read(counters.POSITION)


def rule_at_desk(client, path, **fields):
    """Preview, then confirm. Gives the page that follows, or the form if it was refused."""
    typed = {"reason": "Why", **fields}
    shown = client.post(path, typed)
    if "preview" not in shown.context:
        return shown
    return client.post(path, typed | {"seen": shown.context["preview"].seen}, follow=True)


def player(name):
    """An account with an approved claim on the duellist of this name."""
    found, id = account(f"plays-{name.lower()}"), duellist(name).id
    claim_duellist(caller(found), duellist=id)
    approve_claim(OPERATOR, duellist=id, account=found.pk)
    return found


def command(*args):
    out = io.StringIO()
    call_command(*map(str, args), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def markup(html):
    """HTML without its layout: on one line, and with no space just inside a tag or an element."""
    html = re.sub(r" (?=>|</)", "", " ".join(html.split()))
    return re.sub(r"(<\w[^<>]*>) ", r"\1", html)


def csv_rows(text):
    text = text.decode("utf-8-sig") if isinstance(text, bytes) else text
    return list(csv.reader(io.StringIO(text)))


def drop_triggers():
    for name in triggers.expected():
        execute(f"DROP TRIGGER IF EXISTS {name}{' ON eventlog_event' if is_postgresql() else ''}")


def together(*calls):
    """Start calls at one moment, each on its own connection. Gives their results or errors."""
    outcomes = [None] * len(calls)
    barrier = threading.Barrier(len(calls))

    def run(index, call):
        try:
            connections["default"].ensure_connection()
            barrier.wait()
            outcomes[index] = call()
        except Exception as error:
            outcomes[index] = error
        finally:
            connections.close_all()

    threads = [threading.Thread(target=run, args=pair) for pair in enumerate(calls)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return outcomes
