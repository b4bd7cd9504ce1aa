"""tests/data/events.jsonl holds every version of every event as it was stored. Only add to it."""

import json
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from eventlog import codec
from rules_engine.careers import characters
from rules_engine.championship import imports, protests, seals, stream
from rules_engine.championship.circuits import stream as circuits
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes import proceedings, programme
from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.championship.running import check_in
from rules_engine.championship.tables.rule import FieldPlaces, RoundMultiplier, TableRule
from rules_engine.core.event import Event, UnknownEvent
from rules_engine.duel import stream as duels
from rules_engine.duel.docket.effects import Place
from rules_engine.duel.docket.filed import RulingUndone
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.on_duellists import Disqualified, PointsAdjusted, Suspended, Warned
from rules_engine.duel.rulings.on_plays import (
    KillReassigned,
    PlayAmended,
    PlayInserted,
    PlayLetStand,
    PlayVoided,
)
from rules_engine.duel.rulings.on_record import Overturned, Reopened
from rules_engine.duel.rulings.on_results import DuelVoided, KillMoved, Rescored, ResultSet
from rules_engine.duel.scale import Multiplier, Order, Scale, ScaleLine, Tiebreak
from rules_engine.duel.scoring import events
from rules_engine.duel.scoring.placing import Call, Ending
from rules_engine.duel.scoring.story import DoubtReason
from rules_engine.duel.sheets import SheetLine, Status
from rules_engine.people import clubs, contracts, duellists, identity, sponsors
from rules_engine.vehicles import design, garage
from rules_engine.vehicles.car_limits import CarLimits
from rules_engine.vehicles.vehicle import Face
from tests.eventlog.arena_samples import ARENA_MEANINGS, VARIANT_MEANINGS
from tests.eventlog.scenario_samples import SCENARIO_MEANINGS

_FILE = Path(__file__).parent.parent / "data" / "events.jsonl"
SAMPLES = [json.loads(line) for line in _FILE.read_text("utf-8").splitlines()]
PLAIN_DESIGN = design.Design(
    "Box",
    "van",
    (design.Tires(4, "standard", ()),),
    "",
    "standard",
    "light",
    (design.CrewPosition("driver", False, ()),),
    (),
    (),
    0,
    (),
    {},
    "plastic",
    False,
    0,
    0,
    (),
)
FULL_DESIGN = design.Design(
    "Brick",
    "van",
    (design.Tires(6, "solid", ("radial",)),),
    "super",
    "heavy",
    "improved",
    (design.CrewPosition("driver", True, ("rifle",)),),
    (design.Gun("MG", Face.TOP, ("extra magazine",)), design.Gun("RL", Face.BACK, ())),
    ((0, 1),),
    2,
    ("spoiler",),
    {Face.FRONT: 9},
    "metal",
    True,
    3,
    4,
    (design.Unknown("Horn", Decimal(5), Decimal(2), Decimal("0.5"), 6, 7),),
    design.Printed(*map(Decimal, range(1, 6))),
)
MEANINGS = [
    clubs.ClubFounded("tin-town", "Tin Town", "Gary", "Fridays"),
    clubs.ClubDescribed("Tin City", "", ""),
    clubs.RoleGranted("a1", clubs.Role.REFEREE),
    clubs.RoleRevoked("a1", clubs.Role.SCORER),
    duellists.DuellistRegistered("c1", "zoe", "Zoë"),
    duellists.DuellistRenamed("Zed"),
    stream.ChampionshipCreated("c1", "cup", "Cup", TableRule((), False, None, ()), ""),
    stream.ChampionshipDescribed("Big Cup", "Division 5"),
    stream.TableRuleRestated(TableRule((Decimal(9), Decimal("0.5")), True, 11, ("countback:6",))),
    duels.DuelOpened("c1", "heat", duels.Heading("Heat", "", None, duels.DuelKind.ARENA), "h1"),
    duels.HeadingCorrected(duels.Heading("Heat", "2", date(2036, 3, 1), duels.DuelKind.FOOT)),
    duels.DuelMoved("c2"),
    duels.HeadingCorrected(duels.Heading("Heat"), by_import=True, undoes=True),
    duels.SheetCorrected((SheetLine("d1"),), by_import=True, undoes=True),
    imports.ImportRecorded(
        events=9,
        club="c1",
        into="Spring",
        championship="h1",
        filename="a.csv",
        added=2,
        corrected=1,
        totals=3,
        began=40,
    ),
    imports.ImportUndone(events=4),
    imports.ImportRestored(events=4),
    RulingUndone(7),
    proceedings.EntryUndone("d1"),
    duels.SheetRecorded((SheetLine("d1", None, Status.FOUGHT, None, "", *[None] * 5),)),
    duels.SheetCorrected(
        (SheetLine("d1", 2, Status.DQ, Decimal("-1.5"), "Reds", 4, 3, 0, 1, False),)
    ),
    duels.DuelRemoved(),
    Disqualified("d1", False, number=1, reason="Over budget", by_entrant=False),
    Overturned(1, number=2, reason="Misread", upholds_protest=False),
    duels.SheetCorrected((), True),
    events.ScoringBegan(
        Scale("Plain", "", False, (), (), (), Order.SCORE, (), None, None, False, True),
        events.Switches(False, False),
    ),
    events.ScaleRestated(
        Scale(
            "Ours",
            "Notes",
            True,
            (
                ScaleLine("flag", 0, 0, "", "", *[None] * 5, 0, False, False, False),
                ScaleLine(
                    "kill", Decimal("2.5"), -1, "Scrap", "ram", 2, 30, 3, 4, 5, 1, *[True] * 3
                ),
            ),
            (Multiplier(2, "on_foot", 1, 5),),
            (3,),
            Order.SURVIVAL,
            (Tiebreak.LAST_OUT,),
            15,
            30,
            True,
            False,
        )
    ),
    events.SwitchesSet(events.Switches(True, True)),
    events.ClockSet(4, 2),
    events.PlayRecorded(
        Play("hit", "d1", "d2", 2, 4, 2, "ram", ("d3",), "Reds", "Wow"),
        "t1",
        "p1",
        DoubtReason.TWIN,
    ),
    events.PlayUndone(7),
    events.DuelClosed(Ending.TURN_LIMIT, Call((), ("d2",), "Time")),
    Reopened(number=3, reason="Late tap", by_entrant=True, upholds_protest=True),
    PlayVoided(7, was=Play("hit", "d1")),
    PlayAmended(7, Play("shot", "d1"), was=Play("hit", "d1")),
    PlayInserted(7, Play("exit", "d2"), was=Play("hit", "d1")),
    KillReassigned(7, "d2", ("d3",), was=Play("wrecked", "d1")),
    PlayLetStand(7, True, was=Play("hit", "d1")),
    KillMoved("d1", "d2", True),
    PointsAdjusted("d1", Decimal("-0.5")),
    ResultSet((Place("d1", 1), Place("d2", None))),
    Rescored(Scale("Plain")),
    DuelVoided(),
    Warned("d1"),
    Disqualified("d1", True),
    Suspended("d1", date(2036, 3, 1), date(2036, 4, 1)),
    stream.ChampionshipClosed({"duel:u1": "ab"}),
    duellists.ClaimMade("a1"),
    duellists.ClaimApproved("a1"),
    duellists.ClaimEnded("a1"),
    protests.ProtestLodged("c1", "u1", "d1", "My kill", 7),
    protests.ProtestUpheld(3),
    protests.ProtestDismissed("It was not"),
    stream.TableRuleRestated(
        TableRule(
            (),
            False,
            None,
            (),
            (FieldPlaces(4, (5, 3)),),
            1,
            2,
            3,
            (RoundMultiplier("Final", Decimal("1.5")),),
            4,
            5,
            6,
            True,
        )
    ),
    proceedings.ProgrammeSet(
        programme.Programme(
            "",
            "UTC",
            None,
            False,
            False,
            False,
            programme.Setting(None, "", "", None, ""),
            (
                programme.PlannedRound(
                    "1", 8, Method.RANDOM, 0, 0, programme.WildBy.SCORE, False, False
                ),
            ),
        )
    ),
    proceedings.ProgrammeSet(
        programme.Programme(
            "Hall",
            "Europe/Oslo",
            28,
            True,
            True,
            True,
            programme.Setting(datetime(2036, 7, 26, 10), "15", "Pit", Scale("Plain"), "No mines"),
            (
                programme.PlannedRound(
                    "Heats",
                    6,
                    Method.SEEDED,
                    2,
                    1,
                    programme.WildBy.TABLE,
                    True,
                    False,
                    programme.Setting(arena="Rink"),
                    (programme.HeatSetting("Heat A", programme.Setting(division="5")),),
                ),
                programme.PlannedRound("Final", final=True),
            ),
        )
    ),
    proceedings.PhaseSet(programme.Phase.OPEN),
    proceedings.Entered("d1", False),
    proceedings.Withdrew("d1", True),
    proceedings.CheckedIn("d1", True),
    proceedings.CarChecked("d1", proceedings.CarCheck.STOCK),
    proceedings.Seeded("d1", 2, "final"),
    proceedings.RoundDrawn("1", 7, Method.STANDING, (proceedings.Seats("Heat A", ("d1", "d2")),)),
    proceedings.SeatsChanged("1", (proceedings.Seats("Heat A", ("d2", "d1")),)),
    proceedings.DrawPublished("1", True),
    proceedings.DrawDiscarded("1"),
    proceedings.TieBroken("final", ("d1", "d2"), 1, ("d2",), "Less damage"),
    proceedings.ListOverruled("final", ("d3",), ("d1",), "Had to leave", ("d1", "d2")),
    circuits.CircuitFounded("c1", "tour", "Tour", TableRule(places=(Decimal(9),)), ""),
    circuits.CircuitDescribed("Big Tour", "Two clubs"),
    circuits.CircuitRuleRestated(TableRule(places=(Decimal(5),), best=2, tiebreaks=("wins",))),
    circuits.LegSet("h1", circuits.Tier.REGIONAL, Decimal("1.5")),
    circuits.LegDropped("h1"),
    identity.DuellistMerged("d2"),
    identity.DuellistUnmerged(),
    identity.MergeAsked("d2", "c1", "c2"),
    identity.MergeDeclined("d2"),
    identity.MergeWithdrawn("d2"),
    identity.NameHidden("hidden-duellist-0a1b2c3d", "Hidden duellist 0a1b2c3d", ("c1",)),
    identity.NameRestored(),
    stream.ChampionshipClosed({"duel:u1": "ab"}, {"d1": "d2"}),
    sponsors.SponsorRegistered("c1", "acme", "Acme", contracts.Terms(Decimal(0), 6, 25), "Guns"),
    sponsors.SponsorDescribed("Acme Arms", "More guns"),
    sponsors.TermsRestated(contracts.Terms(Decimal("1500.50"), 4, 50, 24)),
    sponsors.BackingGiven(sponsors.Backed.DUEL, "u1", True),
    sponsors.BackingWithdrawn("u1"),
    contracts.ContractOffered("s1", "d1", contracts.Terms(months=12), date(2036, 1, 31), "u1"),
    contracts.ContractAccepted(),
    contracts.ContractDeclined(),
    contracts.ContractEnded(date(2036, 6, 1), "Bad press"),
    contracts.TripMade(date(2036, 2, 2), "Toledo"),
    contracts.EquipmentBought(date(2036, 2, 3), "Laser", Decimal(8000), Decimal("2000.00")),
    contracts.EntryStruck(2),
    contracts.ContractReinstated(),
    duels.HeadingCorrected(duels.Heading("Heat", division="15", arena="Pit")),
    proceedings.ProgrammeSet(programme.Programme(prizes=Prizes((9,), (), 0, True, 1))),
    proceedings.ProgrammeSet(programme.Programme(prizes=Prizes((), (2, 1), 3, False, 2))),
    clubs.CampaignSet(True, Decimal(10_000)),
    duellists.TransferAsked("c2"),
    duellists.Transferred("c2", date(2036, 5, 1)),
    duellists.TransferRedated(date(2036, 5, 2)),
    duellists.SpellingRemembered("c1", "Zoe"),
    duellists.SpellingForgotten("c1", "Zoe"),
    characters.BiographyWritten("A courier"),
    characters.RetirementSet(date(2036, 5, 1)),
    characters.CharacterCreated({"Gunner": 1}, 20),
    characters.SkillRaised("Mechanic", 0, date(2036, 5, 1), Decimal("1.5"), Decimal("8.5"), 1000),
    characters.TotalsOpened(characters.OpeningTotals(None, 0, 0, *[None] * 4, 0, 0, 0, 0)),
    characters.TotalsOpened(characters.OpeningTotals(2031, 9, Decimal("2.5"), *range(1, 9))),
    characters.LineAdded("cash", Decimal(-50), "Repairs", date(2036, 5, 1)),
    characters.IncidentRecorded("Ambush", date(2036, 5, 1), 2, True, characters.Death.HEROIC),
    characters.CareerEntryStruck(3),
    garage.DesignSaved("g1", PLAIN_DESIGN),
    garage.DesignScrapped("g1"),
    check_in.DesignSubmitted("h1", "d1", "15", FULL_DESIGN),
    check_in.DesignJudged("h1", "d1", "15", proceedings.CarCheck.AMENDED, PLAIN_DESIGN, "Too dear"),
    proceedings.ProgrammeSet(
        programme.Programme(car_limits=CarLimits(2, False, True, False, ("FT",)))
    ),
    *ARENA_MEANINGS,
    *VARIANT_MEANINGS,
    *SCENARIO_MEANINGS,
    clubs.ApprovalAsked(),
    clubs.ClubApproved(),
    clubs.ClubSuspended(),
    clubs.SuspensionLifted(),
    duellists.ResultDisowned("u1"),
    duellists.ResultReclaimed("u1"),
    clubs.KillRuleSet(True),
    clubs.TimeZoneSet("America/Chicago"),
    seals.DesignsUnsealed("c1", "a1", "d1", "To check the cars", "h1", None),
    seals.DesignsUnsealed("c1", "a1", "d1", "To run the console", None, "u1"),
    seals.DesignsSealed("a1"),
    clubs.ClubRemoved(),
    clubs.ClubRestored("tin-town"),
    duellists.DuellistRemoved("c1"),
    duellists.DuellistRestored("zoe-2"),
    stream.ChampionshipRemoved(),
    stream.ChampionshipRestored("cup"),
    proceedings.EntryRemoved("d1"),
    proceedings.EntryRestored("d1"),
    duels.DuelRemoved("h1"),
    duels.DuelRestored("heat"),
    circuits.CircuitRemoved(),
    circuits.CircuitRestored("tour"),
    sponsors.SponsorRemoved(),
    sponsors.SponsorRestored("acme"),
    stream.ChampionshipReaddressed("big-cup"),
    duels.DuelReaddressed("big-cup-heat"),
]


def test_every_stored_sample_still_means_what_it_did():
    assert [codec.decode(s["type"], s["schema"], s["payload"]) for s in SAMPLES] == MEANINGS


def test_every_version_of_every_event_has_a_sample():
    versions = {(name, n + 1) for name, event in codec.TYPES.items() for n in range(event.schema())}
    assert {(sample["type"], sample["schema"]) for sample in SAMPLES} == versions


def test_what_is_written_reads_back_the_same():
    for sample in SAMPLES:
        event = codec.decode(sample["type"], sample["schema"], sample["payload"])
        assert codec.decode(event.TYPE, event.schema(), codec.encode(event)) == event


class LapLed(Event, frozen=True):
    TYPE = "test.lap_led"
    UPCASTERS = (lambda old: {"lap": old["number"]}, lambda old: {"laps": [old["lap"]]})
    laps: tuple[int, ...]


@pytest.mark.parametrize(
    ("schema", "payload"), [(1, '{"number":4}'), (2, '{"lap":4}'), (3, '{"laps":[4]}')]
)
def test_old_versions_are_upcast_step_by_step(monkeypatch, schema, payload):
    monkeypatch.setitem(codec.TYPES, LapLed.TYPE, LapLed)
    assert codec.decode(LapLed.TYPE, schema, payload) == LapLed((4,))


@pytest.mark.parametrize(("name", "schema"), [("duel.exploded", 1), ("duel.removed", 2)])
def test_an_event_from_a_later_release_is_a_loud_error(name, schema):
    with pytest.raises(UnknownEvent):
        codec.decode(name, schema, "{}")
