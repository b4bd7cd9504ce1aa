"""What must hold for every record of a part."""

import subprocess
import sys
from pathlib import Path

import pytest

from rules_engine.vehicles.accessories import ACCESSORIES, accessories_in, accessories_on
from rules_engine.vehicles.catalogue import all_equipment
from rules_engine.vehicles.fighting import as_built
from rules_engine.vehicles.fittings import FITTINGS
from rules_engine.vehicles.gear import GEAR
from rules_engine.vehicles.notation.reader import read_design
from rules_engine.vehicles.weapons import weapons
from tests.rules_engine.duel.arena.table import Table, car

VAN = "Box - van, super power plant, MG front, "


def parts_in(design):
    return [
        *(accessory.name for accessory in accessories_in(design)),
        *design.seats[0].gear,
        *design.guns[0].fittings,
        *(gun.weapon for gun in design.guns[1:]),
    ]


def test_each_word_of_a_part_is_read_as_that_part():
    ways = [(word, part.name) for part in all_equipment() for word in (part.name, *part.words)]
    for key, listed in (weapons().mounted | weapons().hand).items():
        ways += [(word, key) for word in (listed.weapon.name, *listed.words)]
    read = [(word, parts_in(read_design(VAN + word))) for word, _ in ways]
    assert read == [(word, [name]) for word, name in ways]


@pytest.mark.parametrize("accessory", ACCESSORIES.values(), ids=ACCESSORIES)
def test_a_duels_vehicle_has_the_accessory_that_was_bought_and_no_other(accessory):
    vehicle = as_built(read_design(VAN + accessory.name))
    assert accessories_on(vehicle) == ([accessory] if accessory.stored_as else [])


def test_of_two_parts_that_share_a_figure_the_better_counts():
    vehicle = as_built(read_design(VAN + "IFE, FE, HRSWC, SWC, driver (IBA, BA, cyberlink, TC)"))
    [driver], [mount] = vehicle.crew, vehicle.mounts
    assert (vehicle.extinguisher, mount.computer) == (4, 2)
    assert (driver.body_armor, driver.computer) == (6, 3)


def test_parts_with_fields_of_their_own_are_not_stored_by_name_too():
    names = "ram plate, FE, LDR, smart link, roll cage, spoiler, airdam, TC, BA, SWC, magazine"
    assert as_built(read_design(VAN + names)).equipment == ()


def test_no_two_kinds_of_part_share_a_name():
    names = [*ACCESSORIES, *GEAR, *FITTINGS, *weapons().hand, *weapons().mounted]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(("speed", "hc"), [(60, [3, 3, 3, 3]), (65, [3, 4, 4, 4])])
def test_a_spoiler_or_an_airdam_adds_one_to_hc_above_60_and_both_add_no_more(speed, hc):
    cars = car(), car(spoiler=True), car(airdam=True), car(spoiler=True, airdam=True)
    table = Table(*cars, speed=speed)
    assert [table[who].hc(off_road=False) for who in "abcd"] == hc


def test_the_guides_parts_are_read_priced_shown_and_used_in_a_duel():
    command = [sys.executable, "-m", "tests.rules_engine.vehicles.guide"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
