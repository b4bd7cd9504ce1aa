"""An official of one club gets nothing private from another, and changes nothing in it."""

import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType

from duellists.clubs.operations import invite
from duellists.models.accounts import Account
from duellists.models.clubs import Invitation
from rules_engine.people.clubs import Role
from tests import support
from tests.tournaments.rulings.conftest import KILL, V1, ruling
from tests.website.test_api import signed_in
from tournaments.duels.scoring.models import HeldTap, ScoringPass
from tournaments.results.models.rulings import Ruling
from tournaments.rulings.protests.models import Protest


@pytest.fixture
def secrets(api, final, organizer):
    """Plants something private of each kind in Tin Town."""
    protest = {"duel": final.slug, "duellist": "bo", "grounds": "private-grounds"}
    signed_in(support.player("Bo")).post(f"{V1}/protests/", protest)
    ruling(api, "warned", duel=final.slug, duellist="ada")
    invite(support.caller(organizer), club=final.club_id, role=Role.REFEREE)
    late = {"play": "award", "duellist": "ada", "note": "private-tap"}
    api.post(f"{V1}/live/{final.slug}/taps/", {"id": "late-tap-1", "play": late})
    api.post(f"{V1}/live/{final.slug}/passes/", {})
    Account.objects.filter(pk=organizer.pk).update(email="private@example.org")
    assert HeldTap.objects.count() == 1
    links = (Invitation.objects.get().secret, ScoringPass.objects.get().secret)
    return ["private-grounds", "private-tap", "private@example.org", "plays-bo", *links]


@pytest.fixture
def rival(client, db):
    support.found_club(support.caller(rival := support.account("rival")), name="Iron City")
    client.force_login(rival)
    return rival


def everything_stored():
    ours = [m for m in apps.get_models() if m._meta.app_label in ("duellists", "tournaments")]
    return support.position(), [list(model.objects.values_list()) for model in ours]


def admin_paths():
    """Every route of every registered model, for every row."""
    for model, page in admin.site._registry.items():
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}"
        verbs = [kind.BUTTON.verb for kind in getattr(page, "rulings", ())]
        yield from (f"{base}/", f"{base}/add/", f"{base}/?q=private", f"{base}/?all=")
        for row in model.objects.exclude(**{"name": "Iron City"} if hasattr(model, "town") else {})[
            :3
        ]:
            for verb in ("change", "delete", "history", "dismiss", *verbs):
                yield f"{base}/{row.pk}/{verb}/?entry={KILL}"


def test_no_admin_address_shows_or_changes_another_clubs_things(client, secrets, rival):
    before, protest = everything_stored(), Protest.objects.get()
    typed = {"reason": "Why", "duellist": support.duellist("Bo").id, "seen": "x", "post": "yes"}
    typed |= {"action": "delete_selected", "select_across": 1, "_selected_action": 1, "index": 0}
    paths = ["/admin/", *admin_paths()]
    paths += [
        f"/admin/tournaments/club/{rival_club.pk}/change/?protest={protest.id}"
        for rival_club in apps.get_model("duellists.Club").objects.all()
    ]
    for model in (Invitation, ScoringPass):
        paths.append(
            f"/admin/r/{ContentType.objects.get_for_model(model).pk}/{model.objects.get().pk}/"
        )
    for model in (Protest, Ruling):
        for field in ("duel", "club", "duellist"):
            query = f"app_label=tournaments&model_name={model._meta.model_name}&field_name={field}"
            paths.append(f"/admin/autocomplete/?{query}")
    assert len(paths) > 100
    for path in paths:
        for answer in (client.get(path, follow=True), client.post(path, typed, follow=True)):
            shown = answer.text + str(answer.redirect_chain)
            assert answer.status_code < 500, path
            assert not [s for s in (*secrets, "Tin Town", "Spring", "Final") if s in shown], path
    assert everything_stored() == before


@pytest.mark.usefixtures("feeds_that_end")
def test_no_api_route_shows_or_changes_another_clubs_private_things(client, secrets, rival, final):
    api, protest = signed_in(rival), Protest.objects.get()
    slugs = {"clubs": "tin-town", "duellists": "bo", "championships": "spring"}
    ids = (protest.id, Invitation.objects.get().pk, ScoringPass.objects.get().pk)
    known = {"number": 1, "entry": KILL, "account": protest.account, "role": "organizer"}
    bodies = [
        {},
        {"reason": "Why"},
        {"name": "Taken"},
        {"tap": "late-tap-1", "add": False},
        {"duellist": "bo", "account": protest.account, "approved": False},
        {"reason": "Why", "duel": final.slug, "duellist": "bo"},
        {"reason": "Why", "championship": "spring", "duellist": "bo"},
        {"reason": "Why", "kind": "warned", "club": "tin-town", "duellist": "bo"},
        {"reason": "Why", "kind": "overturned", "overturns": 1},
    ]
    routes, before = client.get(f"{V1}/schema/?format=json").json()["paths"], everything_stored()
    # A calculator stores nothing, and is anyone's to use.
    for route, methods in (pair for pair in routes.items() if "/calc/" not in pair[0]):
        values = known | {"slug": slugs.get(route.split("/")[3], final.slug)}
        for path in {
            re.sub("{(.*?)}", lambda m, id=id, values=values: str(values.get(m[1], id)), route)
            for id in ids
        }:
            if path == f"{V1}/elsewhere/seen/":
                continue  # It marks only the caller's own notices.
            # Anyone may found a club or make a token.
            for method in {"get"} if path in (f"{V1}/clubs/", f"{V1}/tokens/") else methods:
                for body in bodies[:1] if method == "get" else bodies:
                    answer = getattr(api, method)(path, body)
                    assert answer.status_code < 500, path
                    assert method == "get" or answer.status_code >= 400, (method, path, body)
                    assert not [s for s in secrets if s in answer.text], path
    assert everything_stored() == before


def test_not_even_a_superuser_can_edit_or_delete_an_event_or_a_projection(client, secrets):
    client.force_login(support.account("boss", is_superuser=True))
    before, checked = everything_stored(), set()
    for model in admin.site._registry:
        if model._meta.app_label in ("eventlog", "tournaments"):
            base, row = (
                f"/admin/{model._meta.app_label}/{model._meta.model_name}",
                model.objects.first(),
            )
            assert client.get(f"{base}/{row.pk}/change/").status_code == 200
            for path in ("add", f"{row.pk}/change", f"{row.pk}/delete"):
                assert client.post(f"{base}/{path}/", {"post": "yes"}).status_code == 403
            client.post(
                f"{base}/", {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
            )
            checked.add(model.__name__)
    assert checked == {"StoredEvent", "Club", "Championship", "Duel", "Ruling", "Protest"}
    assert everything_stored() == before
