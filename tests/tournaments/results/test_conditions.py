"""A rule that changes how duels are settled reaches every figure, and can be taken back."""

import io
from importlib import import_module

import pytest
from django.apps import apps

from duellists.clubs.operations import describe_club
from duellists.models.careers import Career
from eventlog import summaries
from eventlog.models import StaleMark
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from eventlog.verifying import verify
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_record import Reopened
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tests import support
from tests.tournaments.championships.programmes.conftest import Cup
from tests.website.test_api import V1, signed_in
from tournaments.championships.archives.checking import check_archive
from tournaments.championships.archives.writing import archive_of
from tournaments.championships.closing import close_championship
from tournaments.championships.operations import create_championship, edit_championship
from tournaments.duels.operations import record_duel
from tournaments.results.models.championships import Championship
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import make_ruling, preview_ruling
from website.championships.forms import ChampionshipForm, rule_initial

SCORES = "duel,duellist,points\nOne,Ada,9\nOne,Bo,2\n"
LOW = TableRule(lowest_wins=True)
ADA_AHEAD, BO_AHEAD = ["Ada", "Bo"], ["Bo", "Ada"]


def order(championship, **when):
    return [name for _, name, _ in support.table(championship, **when)]


def close(championship):
    close_championship(OPERATOR, championship=championship.id)


def archived(championship):
    file = io.BytesIO(archive_of(championship))
    return [row.name for row in check_archive(file).standings]


def assert_sound():
    summaries.catch_up()
    assert verify().faults == []


@pytest.mark.parametrize("by_import", [False, True])
def test_choosing_lowest_wins_settles_stored_duels_again(club, by_import):
    spring = support.load(SCORES)
    then = support.position()
    if by_import:
        support.load(SCORES, rule=LOW)
    else:
        edit_championship(OPERATOR, championship=spring.id, rule=LOW)
    spring.refresh_from_db()
    assert support.duel("One").winner.name == "Bo"
    assert (order(spring), order(spring, as_of=then)) == (BO_AHEAD, ADA_AHEAD)
    close(spring)
    assert archived(spring) == BO_AHEAD
    assert_sound()


def test_a_wild_card_goes_to_the_lowest_score(club, organizer):
    stages = [{"name": "Heats", "wild_cards": 1}, {"name": "Final", "final": True}]
    cup = Cup(signed_in(organizer), "AB", stages, {"lowest_wins": True})
    sheet = [{"name": "A", "points": 9}, {"name": "B", "points": 2}]
    cup.ok(cup.record("Heats", "Heat A", "", sheet=sheet))
    assert cup.due(2) == "B"


@pytest.mark.parametrize(
    "breaks",
    [("head-to-head", "kills", "head-to-head"), ("countback:1", *["wins"] * 5, "countback")],
)
def test_the_form_keeps_a_rule_that_lists_a_tie_break_again(breaks):
    rule = TableRule(tiebreaks=breaks, lowest_wins=True)
    form = ChampionshipForm({"name": "Cup", **rule_initial(rule)})
    assert form.is_valid(), form.errors
    assert form.cleaned_data["rule"] == rule


@pytest.fixture
def level(club):
    """Ada and Bo are level. Ada has more kills, unless Bo's mobility kills count."""
    id = create_championship(
        OPERATOR, club=club.id, name="Cup", rule=TableRule(tiebreaks=("kills",))
    )
    lines = [SheetLine("Ada", 1, kills=2), SheetLine("Bo", 1, kills=1, mobility_kills=4)]
    record_duel(OPERATOR, club=club.id, championship=id, heading=Heading("One"), lines=lines)
    return Championship.objects.get(id=id)


def count_mobility_kills(club, counts=True):
    describe_club(OPERATOR, club=club.id, counts_mobility_kills=counts)


def ace(name):
    summaries.catch_up()
    return Career.objects.get(duellist__name=name).listing.ace


def test_a_club_can_count_mobility_kills_and_stop_again(club, level, organizer, client):
    api, then = signed_in(organizer), support.position()
    answer = api.patch(f"{V1}/clubs/{club.slug}/", {"counts_mobility_kills": True})
    assert answer.json()["counts_mobility_kills"] is True
    assert (order(level), ace("Bo"), order(level, as_of=then)) == (BO_AHEAD, "A", ADA_AHEAD)
    assert "include the mobility kills" in client.get(support.duel("One").get_absolute_url()).text
    assert_sound()
    counting = support.position()
    client.force_login(organizer)
    club.refresh_from_db()
    client.post(f"/clubs/{club.slug}/edit/", {"name": club.name, "version": club.version})
    assert (order(level), ace("Bo"), order(level, as_of=counting)) == (ADA_AHEAD, "", BO_AHEAD)
    assert_sound()


def test_a_stand_alone_duel_follows_its_club(club):
    lines = [SheetLine("Bo", 1, mobility_kills=5)]
    record_duel(OPERATOR, club=club.id, championship=None, heading=Heading("One"), lines=lines)
    count_mobility_kills(club)
    assert ace("Bo") == "A"
    assert_sound()


@pytest.mark.parametrize(("counts", "closed"), [(True, BO_AHEAD), (False, ADA_AHEAD)])
def test_a_closed_championship_keeps_its_kills_until_it_is_reopened(club, level, counts, closed):
    count_mobility_kills(club, counts)
    close(level)
    count_mobility_kills(club, not counts)
    assert_sound()
    rebuild()
    assert order(level) == archived(level) == closed
    reopening = {"scope": Scope(Level.CHAMPIONSHIP, level.id), "draft": Reopened(reason="Why")}
    assert "standings" in {change.table for change in preview_ruling(OPERATOR, **reopening).changes}
    make_ruling(OPERATOR, **reopening)
    assert order(level) == closed[::-1]
    assert_sound()


def test_an_upgrade_works_out_again_a_table_whose_rounds_have_moved(club):
    sheet = "round,duel,duellist,place\n{},A,Ada,1\n{},A,Bo,1\n"
    moved = support.load(sheet.format("Final", "Semi-final"), "Moved")
    support.load(sheet.format("1", "Final"), "Unmoved")
    import_module("tournaments.migrations.0004_order_of_named_rounds").mark_stale(apps, None)
    stale = StaleMark.objects.filter(summary="standings")
    assert [mark.key for mark in stale] == [moved.id]
    assert_sound()
    assert not StaleMark.objects.exists()


def test_a_played_duels_page_agrees_with_the_clubs_rule(club, organizer, client):
    api, live = signed_in(organizer), f"{V1}/live/night"
    entrants = [{"name": name} for name in ADA_AHEAD]
    start = {"club": club.slug, "name": "Night", "scale": "kills", "entrants": entrants}
    api.post(f"{V1}/live/", start)
    api.post(f"{live}/plays/", {"play": "mobility_kill", "duellist": "ada", "target": "bo"})
    api.post(f"{live}/close/", {"winners": ["ada"], "reason": "Time"})
    count_mobility_kills(club)
    shown = client.get("/duels/night/plays/?figure=kills&duellist=ada").context
    assert (shown["value"], len(shown["entries"])) == (1, 1)
    assert_sound()
