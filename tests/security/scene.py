"""A site with one of everything, every text of it hostile, and someone in each role."""

from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.db import transaction
from django.test import Client
from django.utils.timezone import now
from msgspec import json
from msgspec.structs import replace

from duellists.accounts import links
from duellists.accounts.operations import create_token
from duellists.claims.operations import approve_claim, claim_duellist
from duellists.clubs import operations as clubs
from duellists.models.accounts import Token
from duellists.models.clubs import Club, Invitation
from duellists.models.roster import Duellist
from duellists.roster.operations import register_duellist
from eventlog import store, summaries
from eventlog.backups import making
from eventlog.models import StoredEvent
from eventlog.operations import OPERATOR, Caller
from rules_engine.careers.characters import IncidentRecorded
from rules_engine.championship.programmes.programme import Phase, PlannedRound, Programme, Setting
from rules_engine.core.text import tidy
from rules_engine.duel.arena import actions
from rules_engine.duel.play import Play
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from rules_engine.duel.variants.ruleset import preset
from rules_engine.people.clubs import Role
from rules_engine.people.sponsors import Backed
from rules_engine.vehicles.stock import stock_design
from tests import support
from tournaments.careers import characters
from tournaments.championships.circuits.models import Circuit
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.championships.closing import close_championship
from tournaments.championships.entries.operations import enter_duellists, sign_up
from tournaments.championships.operations import create_championship
from tournaments.championships.programmes.operations import draw_round, take_step
from tournaments.championships.reports.operations import submit_report
from tournaments.changes.change import changes_of
from tournaments.duels.arena.operations import act, field_vehicle
from tournaments.duels.operations import record_duel
from tournaments.duels.scoring.models import HeldTap, ScoringPass
from tournaments.duels.scoring.operations import record_play, start_duel
from tournaments.duels.scoring.passes import issue_pass
from tournaments.garages.operations import add_design, submit_design
from tournaments.imports.jobs import upload_sheet
from tournaments.imports.operations import Source, import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.questions import Interview, Options
from tournaments.imports.sheets.results import read_results
from tournaments.mail.models import Confirmation, Subscription
from tournaments.removals.operations import remove_thing
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.duels import DUEL
from tournaments.rulings.operations import disqualify_from_duel
from tournaments.rulings.protests.operations import lodge_protest
from tournaments.sponsors.contracts import operations as contracts
from tournaments.sponsors.models import Sponsor
from tournaments.sponsors.operations import back, register_sponsor

ROLES = (
    "visitor",
    "account",
    "player",
    "pass",
    "scorer",
    "referee",
    "organizer",
    "rival",
    "administrator",
)
DAY = date(2036, 3, 1)


def hostile(tag, start="="):
    """Short enough for a name. The tag comes first, so that slugs differ."""
    return f"{start}{tag}</textarea><xss>\"onx='onx={{{{7*7}}}}{{%x%}}\u202e,;\r\nEvil: 1"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@dataclass
class Site:
    # Slugs, ids and secrets, by the names that routes.txt gives them.
    values: dict[str, str]
    sessions: dict[str, str]
    # Each signed-in role's API token.
    tokens: dict[str, str]

    def caller(self, role):
        return Caller(self.values[role], is_administrator=role == "administrator")

    def client(self, role, **options):
        if role == "pass":
            options["headers"] = {"Authorization": f"Pass {self.values['pass_secret']}"}
        client = Client(raise_request_exception=False, **options)
        if role in self.sessions:
            client.cookies["sessionid"] = self.sessions[role]
        return client


def build():
    people = {role: support.account(role) for role in ROLES if role not in ("visitor", "pass")}
    people["administrator"].is_superuser = True
    people["administrator"].save()
    by = {role: support.caller(account) for role, account in people.items()}
    ids = _clubs(by)
    for step in (_results, _programme, _played, _careers, _sponsors, _removed):
        ids |= step(by, ids)
    summaries.catch_up()
    models = (Club, Duellist, Championship, Duel, Circuit, Sponsor)
    slugs = {row.id: row.slug for model in models for row in model.objects.all()}
    values = {name: slugs.get(id, id) for name, id in ids.items()}
    values |= {f"{name}_id": id for name, id in ids.items()}
    values |= {role: account.pk for role, account in people.items()}
    sessions = {}
    for role, account in people.items():
        (client := Client()).force_login(account)
        sessions[role] = client.cookies["sessionid"].value
    values["uid"], values["reset"] = links.reset_path(people["account"]).split("/")[-3:-1]
    values |= _odds_and_ends() | _mail_links(people["scorer"])
    changes = changes_of(ids["club"])
    values["change"] = str(next(one.id for one in changes if "scorer's role" in one.sentence))
    values["backup"] = making.on_request().name
    values["setup"] = links.setup_path().split("/")[-2]
    values["password"] = support.PASSWORD
    # A stranger to the club must find no hostile text, so only one of these has any.
    names = dict.fromkeys(by, "Tests") | {"administrator": hostile("token")}
    tokens = {role: Token.objects.get(id=create_token(by[role], name=names[role])) for role in by}
    values["token"] = tokens["account"].id
    return Site(values, sessions, {role: token.secret for role, token in tokens.items()})


def _mail_links(account):
    account.email = "scorer@example.org"
    account.save()
    link = Confirmation.objects.create(account=account, address=account.email, sent_at=now())
    subscription = Subscription.objects.create(account=account, wanted=True)
    return {"confirm_mail": link.secret, "stop_mail": subscription.secret}


def _odds_and_ends():
    tried = {"username": hostile("user"), "user_agent": hostile("agent"), "ip_address": "127.0.0.2"}
    rows = (
        AccessAttempt.objects.create(failures_since_start=1, **tried),
        AccessLog.objects.create(**tried),
        AccessFailureLog.objects.create(**tried),
        StoredEvent.objects.earliest("position"),
    )
    return {row._meta.model_name: str(row.pk) for row in rows} | {
        "ruling_id": str(Ruling.objects.get().pk),
        "team": tidy(hostile("team", "@")),
        "heat": "Heat A",
        "key": "town",
        "car": "Compact, medium power plant, 4 PR tires, driver. Armor: F9, R9, L9, B9, T9, U9.",
    }


def _texts(*fields, tag):
    return {name: hostile(f"{tag} {name}") for name in fields}


def _heading(tag):
    return Heading(played_on=DAY, **_texts("name", "round", "division", "arena", tag=tag))


def _named(id):
    return f"[{Duellist.objects.get(id=id).slug}]"


def _lines(ids):
    return [
        SheetLine(_named(ids[who]), place, team=hostile("team", "@"), shots=4, hits=2, kills=1)
        for place, who in enumerate(("ada", "bo"), 1)
    ]


def _clubs(by):
    club = support.found_club(by["organizer"], **_texts("name", "town", "about", tag="club"))
    clubs.describe_club(OPERATOR, club=club, campaign=True)
    ids = {"club": club, "other_club": support.found_club(by["rival"], name=hostile("other"))}
    for role in ("scorer", "referee"):
        clubs.grant_role(OPERATOR, club=club, username=role, role=Role(role))
    for who, start in (("ada", "="), ("bo", "+"), ("cy", "-")):
        ids[who] = register_duellist(OPERATOR, club=club, name=hostile(who, start))
    claim_duellist(by["player"], duellist=ids["ada"])
    approve_claim(OPERATOR, duellist=ids["ada"], account=by["player"].id)
    claim_duellist(by["player"], duellist=ids["cy"])
    invitation = Invitation.objects.get(
        id=clubs.invite(by["organizer"], club=club, role=Role.SCORER)
    )
    return ids | {"invitation": invitation.id, "invitation_secret": invitation.secret}


def _results(by, ids):
    club, made = ids["club"], {}
    for name, duel in (("closed", "old"), ("league", "sheet")):
        made[name] = id = create_championship(
            OPERATOR, club=club, **_texts("name", "about", tag=name)
        )
        made[duel] = record_duel(
            OPERATOR, club=club, championship=id, heading=_heading(duel), lines=_lines(ids)
        )
    close_championship(OPERATOR, championship=made["closed"])
    league, sheet = made["league"], made["sheet"]
    disqualify_from_duel(OPERATOR, duel=sheet, duellist=ids["bo"], reason=hostile("ruling"))
    circuit = found_circuit(OPERATOR, club=club, **_texts("name", "about", tag="circuit"))
    set_leg(OPERATOR, circuit=circuit, championship=league)
    report = {"heading": _heading("report"), "lines": _lines(ids), "note": hostile("note")}
    cell = hostile("import").replace('"', '""').replace("\r\n", " ")
    upload = {"data": f'duel,duellist\n"{cell}","{cell}"'.encode(), "filename": hostile("file")}
    row = f'duel,duellist\n"{cell}",{_named(ids["bo"])}'
    sheet_of_one = read_results(row.encode(), Interview(Options()))
    into, source = DestinationNames(club, hostile("imported")), Source(hostile("file"))
    return made | {
        "past_import": import_results(OPERATOR, into, sheet_of_one, source=source).recorded_as,
        "circuit": circuit,
        "protest": lodge_protest(
            by["player"], duel=sheet, duellist=ids["ada"], grounds=hostile("grounds")
        ),
        "report": submit_report(by["player"], championship=league, **report),
        "job": upload_sheet(by["organizer"], club=club, championship=hostile("job"), **upload),
    }


def _programme(by, ids):
    texts = _texts("division", "arena", "house_rules", tag="setting")
    ruleset = replace(preset("classic"), name=hostile("ruleset"))
    setting = Setting(
        datetime(2036, 3, 1, 10), scale=shipped()["avro-town-duel"], ruleset=ruleset, **texts
    )
    stages = (
        PlannedRound(hostile("heats"), advance=1, setting=setting),
        PlannedRound("Final", final=True),
    )
    programme = Programme(hostile("venue"), approval=True, setting=setting, stages=stages)
    made = {}
    for name, phase in (("cup", Phase.RUNNING), ("open", Phase.OPEN)):
        made[name] = id = create_championship(
            OPERATOR, club=ids["club"], name=hostile(name), programme=programme, phase=phase
        )
        enter_duellists(OPERATOR, championship=id, names=[_named(ids["ada"]), _named(ids["bo"])])
    sign_up(by["account"], championship=made["open"], name=hostile("applicant"))
    draw_round(OPERATOR, championship=made["cup"], number=1, seed=1)
    take_step(OPERATOR, championship=made["cup"], number=1, step="publish")
    design = replace(stock_design("stinger"), model=hostile("design"))
    submit_design(OPERATOR, championship=made["open"], duellist=ids["ada"], design=design)
    return made | {"design": add_design(OPERATOR, duellist=ids["ada"], design=design)}


def _played(by, ids):
    scale, made = shipped()["avro-town-duel"], {}
    lines = tuple(replace(line, label=hostile(line.play[:9])) for line in scale.lines)
    for name in ("live", "fight"):
        made[name] = start_duel(
            OPERATOR,
            club=ids["club"],
            championship=None,
            heading=_heading(name),
            scale=replace(scale, lines=lines, **_texts("name", "about", tag="scale")),
            switches=Switches(counts_shots=True),
            entrants=[(_named(ids[who]), hostile(f"{who} team")) for who in ("ada", "bo")],
        )
    play = Play("hit", ids["ada"], ids["bo"], turn=1, note=hostile("play"))
    record_play(OPERATOR, duel=made["live"], play=play)
    made["played"] = str(store.load(DUEL, made["live"]).version)
    late = json.encode({"id": "tap", "play": play}).decode()
    HeldTap.objects.create(duel=made["live"], tap="tap", body_json=late)
    design = replace(stock_design("stinger"), model=hostile("car"))
    for who in (ids["ada"], ids["bo"]):
        field_vehicle(OPERATOR, duel=made["fight"], duellist=who, design=design)
        act(OPERATOR, duel=made["fight"], action=actions.Start(who, 30), roll_rest=True)
    held = ScoringPass.objects.get(id=issue_pass(by["scorer"], duel=made["live"]))
    return made | {"pass": held.id, "pass_secret": held.secret}


def _careers(by, ids):
    ada = {"duellist": ids["ada"]}
    characters.describe_character(OPERATOR, **ada, biography=hostile("life"), retired_on=None)
    characters.create_character(OPERATOR, **ada, skills={"Driver": 0, hostile("skill"): 0})
    characters.add_line(
        OPERATOR, **ada, account="prestige", amount=Decimal(2), reason=hostile("line"), day=DAY
    )
    incident = IncidentRecorded(hostile("story"), DAY, 1)
    characters.record_incident(OPERATOR, **ada, incident=incident)
    return {}


def _sponsors(by, ids):
    sponsor = register_sponsor(OPERATOR, club=ids["club"], **_texts("name", "about", tag="sponsor"))
    back(OPERATOR, sponsor=sponsor, kind=Backed.CLUB, target=ids["club"])
    back(OPERATOR, sponsor=sponsor, kind=Backed.DUEL, target=ids["sheet"], option=True)
    other = register_sponsor(OPERATOR, club=ids["club"], name=hostile("patron"))
    contract = contracts.offer_contract(OPERATOR, sponsor=other, duellist=ids["ada"])
    contracts.answer_offer(OPERATOR, contract=contract, accept=True)
    contracts.log_trip(OPERATOR, contract=contract, where=hostile("trip"))
    contracts.log_purchase(OPERATOR, contract=contract, item=hostile("item"), list_price=Decimal(9))
    return {"sponsor": sponsor, "contract": contract}


def _removed(by, ids):
    id = register_sponsor(OPERATOR, club=ids["club"], name=hostile("removed"))
    slug = Sponsor.objects.get(id=id).slug
    return {"tombstone": remove_thing(by["organizer"], kind="sponsor", slug=slug)}
