"""A kind of ruling is declared once, and everything else follows from it."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated

import pytest
from rest_framework import serializers

from eventlog import codec, summaries
from eventlog.operations import OPERATOR
from eventlog.verifying import verify
from rules_engine.core.declaring import Label
from rules_engine.duel.docket.effects import Disqualify
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.kinds import KINDS, kinds_at
from rules_engine.duel.rulings.ruling import Button, OnDuellist, Ruling
from tests import support
from tests.tournaments.imports.test_moving import assert_moves
from tests.tournaments.rulings.conftest import V1, ruling
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.queries import table_of
from tournaments.rulings.operations import make_ruling
from tournaments.sponsors.contracts.wins import Wins
from website.desk.case import DeskCase
from website.desk.forms import RulingForm
from website.rulings.serializers import DraftSerializer

GUIDE = Path(__file__).parents[3] / "docs/architecture/adding-a-ruling.md"


@pytest.fixture
def install(monkeypatch):
    """Does for a running site what listing a kind does before it starts."""

    def listed(kind):
        monkeypatch.setitem(KINDS, kind.kind(), kind)
        monkeypatch.setattr(codec, "TYPES", dict(codec.TYPES))
        codec.register([kind])
        for stream in (DUEL, CHAMPIONSHIP):
            monkeypatch.setitem(vars(stream), "events", (*stream.events, kind))
        choices = serializers.ChoiceField(list(KINDS))
        monkeypatch.setitem(DraftSerializer._declared_fields, "kind", choices)
        return kind

    readers = set(codec.READERS)
    yield listed
    for added in codec.READERS.keys() - readers:
        del codec.READERS[added]


@pytest.fixture
def transfer(install):
    # Whoever follows the guide has listed it already.
    if listed := KINDS.get("points_transferred"):
        return listed
    return install(from_the_guide("PointsTransferred"))


def from_the_guide(name):
    sources = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
    [source] = [one for one in sources if name in one]
    module = {"__name__": __name__}
    exec(source, module)
    return module[name]


def points_in(season):
    summaries.catch_up()
    return {row.name: float(row.points) for row in table_of(season).duellists}


def scores_in(api, duel):
    lines = api.get(f"{V1}/results/?duel={duel.slug}").json()["results"]
    return {line["duellist"]: line["score"] for line in lines}


def test_the_guides_example_changes_a_duel_until_it_is_overturned(transfer, api, final):
    before = scores_in(api, final)
    assert before == {"ada": "2", "bo": "0", "cy": "2"}
    asked = {"duel": final.slug, "duellist": "bo", "taken_from": "ada", "points": "1.5"}
    made = ruling(api, "points_transferred", **asked).json()
    assert made["decision"] == "1.5 of Ada's points in Final go to Bo"
    assert scores_in(api, final) == {"ada": "0.5", "bo": "1.5", "cy": "2"}
    assert api.get(f"{V1}/rulings/?duellist=ada").json()["results"] == [made]
    ruling(api, "overturned", overturns=made["number"])
    assert scores_in(api, final) == before


def test_the_guides_own_test_passes(transfer, api, season):
    test = from_the_guide("test_points_are_transferred_until_that_is_overturned")
    test(api, season)


def test_the_guides_example_gets_the_checks_that_every_kind_has(transfer, api, final, club):
    asked = {"duellist": "bo", "taken_from": "ada", "points": "1"}

    def refusal(**more):
        answer = ruling(api, "points_transferred", **asked | more)
        assert answer.status_code == 400
        return answer.text

    assert "cannot be made on a club" in refusal(club=club.slug)
    assert "has no such field" in refusal(duel=final.slug, struck=True)
    assert "two different duellists" in refusal(duel=final.slug, taken_from="bo")
    support.load("duel,duellist,place\nApart,Di,1\nApart,Bo,2", "Other")
    assert "did not take part" in refusal(duel=final.slug, taken_from="di")
    assert "no score here" in refusal(duel=support.duel("Apart").slug, taken_from="di")


def test_the_guides_example_is_on_the_desk_and_in_downloads(transfer, client, final, season):
    before = points_in(season)
    ada, bo = support.duellist("Ada").id, support.duellist("Bo").id
    for row in (season, final):
        case = DeskCase(row)
        assert case.buttons()[-1].label == "Transfer points"
        typed = {"duellist": bo, "taken_from": ada, "points": "2", "reason": "Why"}
        form = RulingForm(transfer, case, typed)
        assert list(form.fields) == ["duellist", "taken_from", "points", "reason", "by_entrant"]
        assert form.is_valid()
        make_ruling(OPERATOR, scope=case.scope, draft=form.draft())
        if row is season:
            assert points_in(season) == before | {"Ada": before["Ada"] - 2, "Bo": before["Bo"] + 2}
    assert_moves(client, season)
    assert verify().faults == []


def test_both_effects_of_one_ruling_on_a_sheet_travel_in_a_download(transfer, client, api, club):
    season = support.load("duel,duellist,points\nHeat,Ada,5\nHeat,Bo,1\nHeat,Cy,4")
    duel = support.duel("Heat")
    ruling(api, "points_transferred", duel=duel.slug, duellist="bo", taken_from="ada", points="3.5")
    assert scores_in(api, duel) == {"ada": "1.5", "bo": "4.5", "cy": "4"}
    assert_moves(client, season)


class CaughtCheating(OnDuellist, frozen=True):
    TYPE = "ruling.caught_cheating"
    LEVELS = (Level.CHAMPIONSHIP,)
    BUTTON = Button("cheating", "Caught cheating", "It strikes every result.")

    def effects(self):
        yield Disqualify(self.duellist, struck=True)

    def in_words(self, wording):
        return f"{wording.names[self.duellist]} cheated"


def test_a_new_kind_that_strikes_results_reaches_duels_wins_and_downloads(
    install, client, api, season
):
    install(CaughtCheating)
    opener, bo = support.duel("Opener"), support.duellist("Bo").id
    made = ruling(api, "caught_cheating", championship=season.slug, duellist="ada").json()
    assert Wins(sources=[opener.id]).winners(opener.id) == {bo}
    assert f"/rulings/{made['number']}/" in client.get(opener.get_absolute_url()).text
    assert_moves(client, season)
    assert verify().faults == []


class Delayed(Ruling, frozen=True):
    TYPE = "ruling.delayed"
    LEVELS = (Level.DUEL,)
    BUTTON = Button("delay", "Delay", "It notes a delay.")

    minutes: Annotated[int, Label("Minutes")]
    excused: bool = False

    def in_words(self, wording):
        return f"{wording.scope} is delayed by {self.minutes} minutes"


def test_only_a_field_with_a_label_can_be_given(install, api, final):
    install(Delayed)
    assert list(RulingForm(Delayed, DeskCase(final)).fields) == ["minutes", "reason", "by_entrant"]
    assert ruling(api, "delayed", duel=final.slug).status_code == 400
    assert ruling(api, "delayed", duel=final.slug, minutes=5, excused=True).status_code == 400
    made = ruling(api, "delayed", duel=final.slug, minutes=5).json()
    assert made["decision"] == "Final is delayed by 5 minutes"


class Booked(OnDuellist, frozen=True):
    TYPE = "ruling.booked"
    LEVELS = (Level.CHAMPIONSHIP,)
    BUTTON = Button("book", "Book", "It notes demerit points.")

    points: Annotated[int, Label("Points")]

    def in_words(self, wording):
        return f"{wording.names[self.duellist]} is booked for {self.points}"


def test_kinds_that_share_an_inputs_name_each_read_it_as_their_own_type(install, api, season):
    install(Booked)
    on_bo = {"championship": season.slug, "duellist": "bo"}
    assert ruling(api, "booked", **on_bo, points=3).json()["decision"] == "Bo is booked for 3"
    [error] = ruling(api, "booked", **on_bo, points="1.5").json()["errors"]
    assert (error["attr"], error["detail"]) == ("points", "A valid integer is required.")
    adjusted = ruling(api, "points_adjusted", **on_bo, points="1.5").json()
    assert adjusted["decision"] == "Bo's points in Spring are adjusted by +1.5"
    assert DraftSerializer().fields["points"].help_text == "Its type depends on the kind."


@pytest.mark.parametrize("body", [[], {"kind": ["warned"], "reason": "Why"}])
def test_a_body_that_names_no_kind_is_refused(api, body):
    assert api.post(f"{V1}/rulings/", body).status_code == 400


def descendants(kind):
    return {one for child in kind.__subclasses__() for one in (child, *descendants(child))}


def test_every_kind_in_the_engine_is_listed():
    ours = {kind for kind in descendants(Ruling) if kind.__module__.startswith("rules_engine.")}
    assert {kind for kind in ours if hasattr(kind, "TYPE")} == set(KINDS.values())


@pytest.mark.parametrize("level", Level)
def test_no_two_kinds_share_an_address_on_the_desk(level):
    verbs = Counter(kind.BUTTON.verb for kind in kinds_at(level))
    assert [verb for verb, uses in verbs.items() if uses > 1] == []


def test_every_kind_is_in_the_manual():
    manual = (GUIDE.parents[1] / "referee/rulings.md").read_text("utf-8")
    assert [kind for kind in KINDS if f"`{kind}`" not in manual] == []
