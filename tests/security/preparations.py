"""What `given:` names in routes.txt. Each puts the site in a state in which a write can succeed.

One may change what a name in `site.values` stands for, and may return more fields for the request.
"""

from django.contrib.sessions.backends.db import SessionStore

from duellists.models.accounts import Account
from duellists.models.roster import Duellist
from duellists.roster.projection import DUELLIST
from eventlog import store, summaries
from eventlog.backups import folder
from eventlog.operations import OPERATOR, operation
from rules_engine.people.duellists import remember_spelling
from tests import support
from tests.security.forms import own_form
from tests.security.scene import ROLES
from tournaments.imports.jobs import run_import
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL

_OFFICIALS = ("scorer", "referee", "organizer", "administrator")


def _call(site, method, path, body, role="administrator"):
    send = getattr(site.client(role), method)
    response = send(
        f"/api/v1/{path.format_map(site.values)}/", body, content_type="application/json"
    )
    assert response.status_code < 300, response.text
    summaries.catch_up()
    return response.json() if response.content else None


def _get(site, path):
    return _call(site, "get", path, None)


def _post(site, path, role="administrator", /, **body):
    return _call(site, "post", path, body, role)


def _sheet(site, **places):
    return [{"name": f"[{site.values[who]}]", "place": place} for who, place in places.items()]


def _played_by(site, role):
    """The slug of a new duellist, whom this role's account plays."""
    slug = _post(site, "duellists", name=role.title(), club=site.values["club"])["slug"]
    _post(site, "claims", role, duellist=slug)
    _post(site, "claims/answer", duellist=slug, account=site.values[role], approved=True)
    return slug


def _name_duel(site, name, slug):
    site.values |= {name: slug, f"{name}_id": Duel.objects.get(slug=slug).id}


# Accounts


def sessions_for_all(site):
    for role in set(ROLES) - set(site.sessions):
        session = SessionStore()
        session.create()
        site.sessions[role] = session.session_key


def opened_reset_link(site):
    """Django moves the link's token into the session, and puts a word in its place."""
    sessions_for_all(site)
    for role in ROLES:
        site.client(role).get("/account/reset/{uid}/{reset}/".format_map(site.values))
    site.values["reset"] = "set-password"


def email_address(site):
    Account.objects.filter(pk=site.values["account"]).update(email="account@example.org")


def email_for_all(site):
    Account.objects.update(email="everyone@example.org")


def no_administrator(site):
    Account.objects.update(is_superuser=False)


def no_backup(site):
    """Or a request would be answered with the one that is there."""
    for backup in folder.listed():
        backup.path.unlink()


def successors(site):
    """The last organizer of a club, or the last administrator, cannot leave."""
    support.account("successor", is_superuser=True)
    for club in ("clubs/{club}", "clubs/{other_club}"):
        _post(site, f"{club}/roles", role="organizer", username="successor")


# Clubs and duellists


def unapproved_club(site):
    site.values["club"] = _post(site, "clubs", "account", name="Unapproved")["slug"]


def empty_things(site):
    """A second club of the organizer's, with nothing in it that has results."""
    club = _post(site, "clubs", "organizer", name="Empty")["slug"]
    _post(site, f"clubs/{club}/approve")
    for role in ("scorer", "referee"):
        _post(site, f"clubs/{club}/roles", role=role, username=role)
    site.values["club"] = club
    kinds = {
        "cup": "championships",
        "circuit": "circuits",
        "sponsor": "sponsors",
        "ada": "duellists",
    }
    for name, route in kinds.items():
        site.values[name] = _post(site, route, name="Empty", club=club)["slug"]


def suspended_club(site):
    _post(site, "clubs/{club}/suspend")


def invitation_to_a_role_that_nobody_has(site):
    link = _post(site, "clubs/{other_club}/invitations", role="scorer")["link"]
    site.values["invitation_secret"] = link.split("/")[-2]


def spelling(site):
    @operation
    def remember(writer, *, duellist, club):
        writer.lock(DUELLIST.stream(duellist), register=True)
        history = writer.load(DUELLIST, duellist)
        writer.save(history.add(remember_spelling(history.state, club, "Adda")))
        return duellist

    remember(OPERATOR, duellist=site.values["ada_id"], club=site.values["club_id"])


def savings(site):
    for account, amount in (("cash", "5000"), ("general", "50")):
        line = {"account": account, "amount": amount, "reason": "Why", "day": "2036-03-01"}
        _post(site, "careers/{ada}/lines", **line)


def transfer_there_and_back(site):
    _post(site, "careers/{ada}/transfer", club=site.values["other_club"], day="2036-04-01")
    _post(site, "careers/{ada}/transfer", club=site.values["club"], day="2036-05-01")


def result_elsewhere(site):
    sheet = _sheet(site, ada=1, bo=2)
    duel = _post(site, "duels", name="Away", club=site.values["other_club"], sheet=sheet)
    _name_duel(site, "sheet", duel["slug"])


def results_elsewhere_for_all(site):
    """Everyone with an account plays a duellist whose result at another club is news to them."""
    slugs = [_played_by(site, role) for role in site.tokens if role != "player"]
    sheet = [{"name": f"[{slug}]"} for slug in (site.values["ada"], *slugs)]
    duel = _post(site, "duels", name="Away", club=site.values["other_club"], sheet=sheet)
    _name_duel(site, "sheet", duel["slug"])


def disowned_result(site):
    result_elsewhere(site)
    _post(site, "elsewhere/disown", duellist=site.values["ada"], duel=site.values["sheet"])


def duplicate_profile(site):
    site.values["cy"] = _post(site, "duellists", name="Twin", club=site.values["club"])["slug"]


def merged_profile(site):
    duplicate_profile(site)
    _post(site, "duellists/{cy}/merge", into=site.values["ada"])


def merge_asked(site, by="organizer"):
    twin = _post(site, "duellists", name="Twin", club=site.values["other_club"])["slug"]
    site.values["key"] = _post(site, f"duellists/{twin}/merge", by, into=site.values["ada"])["id"]


def merge_to_answer(site):
    merge_asked(site, by="rival")


def hidden_name(site):
    _post(site, "duellists/{ada}/hide")
    site.values["ada"] = Duellist.objects.get(id=site.values["ada_id"]).slug


# Duels


def duel_with_no_ruling(site):
    sheet = _sheet(site, ada=1, bo=2)
    duel = _post(site, "duels", name="Plain", club=site.values["club"], sheet=sheet)
    _name_duel(site, "sheet", duel["slug"])


def moved_duel(site):
    duel_with_no_ruling(site)
    _post(site, "duels/{sheet}/move", round="9")


def closed_duel(site):
    _post(site, "live/{live}/close")


def _play(site, play, **fields):
    _post(site, "live/{live}/plays", play=play, duellist=site.values["ada"], turn=2, **fields)
    site.values["played"] = str(store.version(DUEL, site.values["live_id"]))


def kill(site):
    _play(site, "kill", target=site.values["bo"])


def play_in_doubt(site):
    """A ruling has Bo killed before the play in which Ada kills him."""
    hit = int(site.values["played"])
    kill(site)
    play = {"play": "kill", "duellist": site.values["ada"], "target": site.values["bo"], "turn": 1}
    ruling = {"kind": "play_inserted", "duel": site.values["live"], "entry": hit, "play": play}
    _post(site, "rulings", reason="Why", **ruling)


def removing_play(site):
    entrants = [{"name": f"[{site.values[who]}]"} for who in ("ada", "bo", "cy")]
    rodeo = {"name": "Ball", "club": site.values["club"], "scale": "rodeo-ball"}
    _name_duel(site, "live", _post(site, "live", entrants=entrants, **rodeo)["slug"])
    _play(site, "ball_destroyed")


def scale_editor(site):
    page = site.client("administrator").get("/duels/{live}/scale/".format_map(site.values))
    return own_form(page)


def proposed_scale(site):
    """Once the duel is closed, the scale editor saves nothing, but leads to the desk."""
    closed_duel(site)
    edited = scale_editor(site) | {"name": "New"}
    site.client("administrator").post("/duels/{live}/scale/".format_map(site.values), edited)


def fielded_vehicle(site):
    """The duel that is scored live goes to full depth."""
    _post(site, "fights/{live}/vehicles", duellist=site.values["ada"], design=site.values["car"])


def owed_roll(site):
    fielded_vehicle(site)
    _post(site, "fights/{live}/actions", action={"do": "start", "who": site.values["ada"]})


def action(site):
    _post(site, "fights/{fight}/actions", action={"do": "next_phase"}, roll_rest=True)
    logged = _get(site, "fights/{fight}/actions")["results"]
    site.values["played"] = str(max(one["entry"] for one in logged))


def checked_import(site):
    run_import(site.values["job"])


def undone_import(site):
    _post(site, "past-imports/{past_import}/undo")


def report_of_a_new_duel(site):
    duel = {"name": "New", "championship": site.values["league"], "played_on": "2036-04-01"}
    report = _post(site, "reports", "player", sheet=_sheet(site, ada=1, cy=2), **duel)
    site.values["report"] = report["id"]


# Championships


def draft_draw(site):
    _post(site, "championships/{cup}/stages/1/take-back")


def no_draw(site):
    draft_draw(site)
    _post(site, "championships/{cup}/stages/1/discard")


def _heat(site, **places):
    title = _get(site, "championships/{cup}/stages/1")["title"]
    heat = {"name": "Heat A", "round": title, "championship": site.values["cup"]}
    return _post(site, "duels", sheet=_sheet(site, **places), **heat)


def finished_heat(site):
    _heat(site, ada=1, bo=2)


def tied_heat(site):
    _heat(site, ada=1, bo=1)


def unseated_entrant(site):
    _post(site, "championships/{cup}/entries", names=[f"[{site.values['cy']}]"], checked_in=True)
    heat = {"name": "Heat A", "seats": [site.values["ada"], site.values["bo"]]}
    _call(site, "put", "championships/{cup}/stages/1/seats", {"heats": [heat]})


def competing_officials(site):
    for role in _OFFICIALS:
        name = f"[{_played_by(site, role)}]"
        _post(site, "championships/{cup}/entries", names=[name])
        _post(site, "live/{live}/plays", play="enter", duellist=name, turn=2)


def unsealed_designs(site):
    competing_officials(site)
    for role in _OFFICIALS:
        _post(site, "championships/{cup}/unseal", role, reason="Why")
        _post(site, "duels/{live}/unseal", role, reason="Why")


# Sponsors


def open_offer(site):
    _post(site, "contracts/{contract}/end")
    offer = _post(site, "contracts", sponsor=site.values["sponsor"], duellist=site.values["ada"])
    site.values["contract"] = offer["id"]


def ended_contract(site):
    _post(site, "contracts/{contract}/end")


def backed_duellist(site):
    _post(site, "backings", sponsor=site.values["sponsor"], duellist=site.values["ada"])
