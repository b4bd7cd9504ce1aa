import contextlib
import textwrap
import time
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules_engine.calculators.registry import calculate
from rules_engine.core.errors import Refused
from rules_engine.vehicles.accessories import ACCESSORIES, with_accessories
from rules_engine.vehicles.car_limits import CarLimits
from rules_engine.vehicles.checks import budget_of, differences, problems
from rules_engine.vehicles.design import FACES, CrewPosition, Design, Gun, Printed, Tires, Unknown
from rules_engine.vehicles.fighting import as_built, fighting
from rules_engine.vehicles.fittings import FITTINGS
from rules_engine.vehicles.gear import GEAR
from rules_engine.vehicles.notation.printer import print_design
from rules_engine.vehicles.notation.reader import read, read_design
from rules_engine.vehicles.parts import parts
from rules_engine.vehicles.report import report_on
from rules_engine.vehicles.stock import stock
from rules_engine.vehicles.totals import figures_of
from rules_engine.vehicles.vehicle import Face, Tire
from rules_engine.vehicles.weapons import weapons

LIZARD = (
    'Tin Lizard "Mk 2" - Sedan, x-hvy. chassis, hvy. suspension, lg. power plant, four PR radial '
    "tires, driver, gunner (empty position), turreted RL, 2 linked MGs front, 2 SDs (L and R), "
    "link for both spikedroppers, hi-res computer. FP Armor: F20 (ram plate), R15, L15, B20, T10, "
    "U5, two 10-pt. wheelguards back. Accel. 5, top speed 100, HC 4; 5,125 lbs., $21,060."
)
VAN = "Box - van, super power plant, "
PARTS, STOCK = parts(), stock().designs


@pytest.mark.parametrize(
    ("key", "figures", "misprinted"),
    [
        ("naginata-spike", (6600, 24880, 5, 3), []),
        ("katana-2036", (5960, 24175, 5, 3), []),
        ("killer-kart", (2300, 3848, 10, 4), ["hc"]),
        ("sargasso-xh", (2760, 5472, 10, 4), ["hc"]),
        ("tornado", (1000, 5598, 15, 3), ["weight"]),
        ("imp", (1310, 5734, 5, 2), ["weight", "cost", "acceleration"]),
        ("shogun-100", (798, 3120, 10, 2), ["hc"]),
        ("stinger", (2400, 5268, 5, 4), []),
        ("mini-sherman", (3693, 8334, 10, 3), []),
        ("spitfire", (4200, 14550, 5, 3), []),
        ("bodyguard", (5925, 15400, 5, 3), []),
    ],
)
def test_stock_cars_add_up_and_can_fight(key, figures, misprinted):
    design = STOCK[key]
    got = figures_of(design)
    assert (got.weight, got.cost, got.acceleration, got.hc) == figures
    assert [one.figure for one in differences(design)] == misprinted
    assert (problems(design), fighting(design).weight) == ([], got.weight)
    assert read(print_design(design)) == (design, [])


@pytest.mark.parametrize(
    "retyped",
    [
        *(textwrap.fill(LIZARD, width) for width in (18, 31, 47, 72)),
        textwrap.indent(textwrap.fill(LIZARD, 60), "> "),
        *(LIZARD.replace(", ", comma) for comma in (",", "; ", "\r\n", "\n- ", "\n• ")),
        *(LIZARD.replace(" - ", dash) for dash in ("—", " – ", " -- ", ": ", "\n", ". ")),
        "\ufeff" + LIZARD.replace(" ", "\u00a0").replace('"Mk 2"', "“Mk 2”"),
        LIZARD.replace("5,125", "5.125").replace("21,060", "21 060"),
        LIZARD.replace("2 linked MGs front", "twin machine guns forward (linked)"),
        LIZARD.replace("Sedan, ", "").replace("driver,", "driver, sedan,"),
        LIZARD.replace("R15, L15", "sides 15").replace("T10", "top: 10"),
    ],
)
def test_a_design_reads_the_same_however_it_is_typed(retyped):
    assert read_design(retyped) == read_design(LIZARD)


def test_a_labelled_list_is_read():
    listed = "Name: Box\nBody: van\nPower plant: super\nTires: 4 HD\nWeapons: MG front\nSS rear"
    assert read_design(listed) == read_design(VAN + "HD tires, MG front, SS back")


def test_an_unknown_part_is_named_and_counts_once_it_has_figures():
    bare, design = read_design(VAN), read_design(VAN + "a,b,c, laser\nbattery, MG front (HD ammo)")
    assert [part.written for part in design.unknown[3:]] == ["laser battery", "HD ammo"]
    with pytest.raises(Refused, match="“laser battery” is not in the tables"):
        fighting(design)
    figured = read_design(VAN + "winch ($500, 100 lbs, ½ space)")
    assert figured.unknown == (Unknown("winch", 500, 100, Decimal("0.5")),)
    assert figures_of(figured).cost == figures_of(bare).cost + 500
    engine = fighting(read_design("van, V8 engine ($6,500, 825 lb, 6 spaces, 4700 PF, 12 DP)"))
    assert (engine.acceleration, engine.plant_dp) == (15, 12)


def test_weapons_joined_by_and_share_the_facing_that_follows():
    joined = read_design(VAN + "MG and RL in turret, SS, OJ back")
    assert joined == read_design(VAN + "MG in turret, RL in turret, SS front, OJ back")


def test_linked_after_a_comma_joins_the_weapons_before_it():
    design = read_design(VAN + "2 MGs (F), linked, 2 RLs back, linked")
    assert design == read_design(VAN + "2 linked MGs front, 2 linked RLs back")
    assert read_design(VAN + "MG front, RL front, linked").links == ((0, 1),)


@pytest.mark.parametrize(
    "armor",
    [
        "Armor (50 pts): F30, B20",
        "Armor: F30, B20 (50 points)",
        "Armor: F30, B20, 50 points total",
        "50 points of armor: F30, B20",
    ],
)
def test_a_total_of_armor_is_read_and_checked(armor):
    assert read(VAN + armor) == read(VAN + "F30, B20")
    assert "total 60, but its sides have 50" in read(VAN + armor.replace("50", "60")).notes[-1]


@pytest.mark.parametrize(("where", "guards"), [("all wheels", (5, 5)), ("the rear wheels", (0, 5))])
def test_wheelguards_can_be_on_wheels(where, guards):
    design = read_design(VAN + f"5-pt wheelguards on {where}")
    assert (design.front_guards, design.back_guards, design.unknown) == (*guards, ())


def test_what_is_assumed_is_said():
    notes = " ".join(read(VAN + "driver, gunner, MG, body armor").notes)
    for said in ("to face front", "No chassis", "No tires", "No armor", "to be the driver's"):
        assert said in notes
    assert "the last one named" in read(VAN + "driver and gunner with rifle").notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Paste a design"),
        ("Box - blimp, MG front", "No body is given.*“blimp”"),
        (VAN + "sedan", "gives the body a second time"),
        (VAN + "F10, F12", "front armor a second time"),
        (VAN + "3 MGs (R and L)", "how many face each way"),
        (VAN + "2 MGs front and 1 back", "how many face each way"),
        (VAN + "MG front 2", "how many face each way"),
        (VAN + "MGs front", "say how many, as"),
        (VAN + "machine guns front", "say how many, as"),
        (VAN + "999 MGs front", "a count is from 1 to 20"),
        (VAN + "F10/20", "two layers"),
        (VAN + "120 points of armor", "where the 120 points"),
        (VAN + "MG front, link for RLs", "does not name two"),
        (VAN + "MG front, RL back, extra magazine", "Say which weapon"),
        (VAN + "driver (empty", "bracket"),
        (VAN + "x" * 4000, "the limit is 4,000"),
    ],
)
def test_what_is_unclear_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        read_design(text)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (VAN + "F300", "1,570 over its load of 6,000"),
        (VAN + "9 gunners", "fills 26 spaces, and has 24"),
        (VAN + "3 ATGs left", "facing left fill 9 spaces"),
        (VAN + "x-hvy chassis", "needs six wheels"),
        (VAN + "1-space turret, RL in turret", "its weapons fill 2"),
        (VAN + "driver with 7 grenades", "can carry 6"),
        ("compact, large plant, RL in turret", "at most a 1-space turret"),
        ("van, small plant", "It cannot move"),
        ("light cycle, small plant, R5", "only at the front and back"),
        ("light trike, large plant, F5 (ram plate)", "cannot take a ram plate"),
    ],
)
def test_a_broken_rule_is_named(text, problem):
    [found] = problems(read_design(text))
    assert problem in found


def test_the_budget_counts_gear_unless_the_event_says_not():
    assert list(map(budget_of, ("Div. 15", "7.5", "Unlimited", ""))) == [15000, 7500, None, None]
    gear = ("improved body armor", "heavy pistol", "spare clip")
    kart = replace(STOCK["killer-kart"], seats=(CrewPosition("driver", gear=gear),))
    assert problems(kart, "5") == [
        "It costs $5,514 with the gear of its crew: $514 too much for Division 5."
    ]
    assert problems(kart, "5", CarLimits(gear_counts=False)) == []


def test_an_events_limits_count_only_those_aboard():
    limits = CarLimits(crew=1, passengers=False, cars_only=True, banned=("FT",))
    assert problems(STOCK["naginata-spike"], limits=limits) == []
    assert len(problems(read_design(VAN + "gunner, passenger, FT back"), limits=limits)) == 3
    assert problems(STOCK["imp"], limits=limits) == ["This event is for cars only."]


def test_a_design_fights_with_its_computed_figures_and_its_drivers_skills():
    car = fighting(read_design(LIZARD + " Extra magazine for RL."), {"Driver": 2})
    assert [(c.driving, c.gunner, c.computer) for c in car.crew] == [(2, None, 2)]
    assert [(m.facing, m.link, m.weapon.shots) for m in car.mounts[:4]] == [
        (Face.TOP, 0, 20),
        (Face.FRONT, 1, 20),
        (Face.FRONT, 1, 20),
        (Face.LEFT, 2, 10),
    ]
    assert car.tires[1:3] == (Tire("front right", 8), Tire("back left", 8, 10))
    assert (car.hc, car.fireproof, car.ram_plate) == (4, True, True)
    assert fighting(STOCK["tornado"], {"Driver": 1}).crew[0].driving is None
    assert {mount.link for mount in fighting(STOCK["bodyguard"]).mounts} == {1}
    with pytest.raises(Refused, match="Nobody is in the driver's seat"):
        fighting(read_design(VAN + "driver (empty), gunner"))


def test_the_calculator_keeps_printed_and_computed_apart():
    answer = calculate("vehicle", {"text": print_design(STOCK["imp"]), "division": 5})
    assert (answer["cost"], answer["printed"]["cost"], answer["legal"]) == (5734, 6334, False)


def some(items, most=3):
    return st.lists(items, max_size=most).map(tuple)


def one(table):
    return st.sampled_from(list(table))


NAMES = st.text("aZé9 -,.:;()'\"$#*", min_size=1, max_size=12).map(str.split).map(" ".join)
NAMES = NAMES.filter(bool) | one(["Armor", "van", "MG front", "Name: X", "1. A"])
AMOUNTS = st.none() | st.decimals(0, 99_999, places=1)
KIT = one([*GEAR, *weapons().hand, "spare clip"])


@st.composite
def designs(draw):
    def seat(role):
        return st.builds(CrewPosition, st.just(role), st.booleans(), some(KIT))

    body = draw(one(PARTS.bodies))
    fittings = some(one(FITTINGS), 2).map(sorted).map(tuple)
    kinds = one(weapons().mounted) | one(["MG", "L", "OJ", "FOJ"])
    guns = draw(some(st.builds(Gun, kinds, one(FACES[:5]), fittings), 5))
    joined = st.sets(one(range(len(guns))), min_size=2) if len(guns) > 1 else st.just(())
    treated = st.sets(one(PARTS.treatments)).map(
        lambda s: (*(t for t in PARTS.treatments if t in s),)
    )
    tires = st.builds(Tires, st.integers(1, 6), one(PARTS.tires), treated)
    car = PARTS.bodies[body].kind == "car"
    design = Design(
        model=draw(NAMES),
        body=body,
        tires=(draw(tires), *draw(some(tires, 1))),
        plant=draw(one(["", *(name for name, p in PARTS.plants.items() if car or p.for_cycles)])),
        chassis=draw(one(PARTS.chassis)),
        suspension=draw(one(PARTS.suspensions)),
        seats=(
            draw(seat("driver")),
            *draw(some(seat("gunner"), 1)),
            *draw(some(seat("passenger"))),
        ),
        guns=guns,
        links=tuple(sorted(tuple(sorted(link)) for link in draw(some(joined)))),
        turret=draw(st.integers(int(any(gun.facing is Face.TOP for gun in guns)), 3)),
        armor=draw(st.dictionaries(one(FACES), st.integers(1, 999))),
        armor_kind=draw(one(PARTS.armors)),
        front_guards=draw(st.integers(0, 12)),
        back_guards=draw(st.integers(0, 12)),
        unknown=draw(some(st.builds(Unknown, NAMES, *[AMOUNTS] * 3, st.integers(0, 5000)), 2)),
        printed=draw(st.builds(Printed, *[AMOUNTS] * 5)),
    )
    counted = draw(some(one(name for name, part in ACCESSORIES.items() if not part.phrase)))
    single = draw(st.sets(one(name for name, part in ACCESSORIES.items() if part.phrase)))
    return with_accessories(design, [*counted, *single])


@given(designs())
def test_what_is_printed_reads_back(design):
    assert read_design(print_design(design)) == design


SCRAPS = one(
    [
        *LIZARD.split(),
        "(",
        ")",
        "[",
        "]",
        ",",
        ".",
        ":",
        "\n",
        "-",
        "#",
        "0",
        "²",
        "٣",
        "link",
        "with",
        "and",
        "each",
        "L",
        "1e9",
    ]
)


@given(st.text() | st.lists(SCRAPS | st.text(max_size=2)).map(" ".join), one(["", VAN]))
def test_any_text_gives_a_design_or_a_message(text, start):
    try:
        design = read_design(start + text)
    except Refused as refusal:
        assert refusal.problems[0].message  # noqa: PT017 (either outcome will do)
    else:
        assert as_built(design)
        assert read_design(report_on(design).text) == design


@pytest.mark.parametrize(
    "unit", ["a", "a\n", "1 ", "mg front\n" * 45 + ",", "(f 1) " * 45 + "z " * 60 + ",", "- "]
)
@pytest.mark.parametrize("start", ["", VAN])
def test_no_text_takes_long(start, unit):
    began = time.process_time()
    with contextlib.suppress(Refused):
        read_design(start + unit * (3900 // len(unit)))
    assert time.process_time() - began < 1
