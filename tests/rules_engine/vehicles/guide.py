"""Adds the guide's parts and uses them, in a process of its own: the reader is built on import."""

import re
from pathlib import Path

from rules_engine.vehicles import accessories, fittings, gear
from rules_engine.vehicles.equipment import by_name
from rules_engine.vehicles.vehicle import Face

GUIDE = Path(__file__).parents[3] / "docs/architecture/adding-a-part.md"
TEXT = "Box - van, super plant, driver (helmet), MG front with muzzle brake, fin, F9, B20 "


def add_parts():
    blocks = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
    fin_rule, fin, ram_rule, ram, helmet, brake = blocks
    exec(fin_rule + ram_rule, vars(accessories))
    accessories.ACCESSORIES |= by_name(*eval(f"({fin}, {ram})", vars(accessories)))
    gear.GEAR |= by_name(eval(helmet, vars(gear)))
    fittings.FITTINGS |= by_name(eval(brake, vars(fittings)))


def use_parts():
    from rules_engine.duel.arena.collisions import plated
    from rules_engine.vehicles.checks import problems
    from rules_engine.vehicles.fighting import fighting
    from rules_engine.vehicles.notation.printer import print_design
    from rules_engine.vehicles.notation.reader import read_design
    from rules_engine.vehicles.totals import figures_of
    from tests.rules_engine.duel.arena.table import Table
    from website.garages.record_sheet import RecordSheet

    design = read_design(TEXT + "tail ram")
    bare = read_design("Box - van, super plant, MG front, F9, B20")
    assert read_design(TEXT + "(rear ram)") == design
    assert read_design(print_design(design)) == design
    assert "B20 (tail ram)" in print_design(design)
    assert figures_of(design).cost - figures_of(bare).cost == 150 + 400 + 20 * 20
    assert figures_of(design).gear_cost == 80
    assert problems(read_design("van, super plant, driver (2 helmets), tail ram")) == [
        "A tail ram needs back armor.",
        "The driver has more than one helmet.",
    ]

    table = Table(fighting(design), fighting(bare), speed=85)
    assert table["a"].hc(off_road=False) == table["b"].hc(off_road=False) + 1
    assert [plated(table[who], Face.BACK) for who in "ab"] == [True, False]

    sheet = RecordSheet(table["a"].vehicle)
    assert sorted(sheet.features) == ["Tail fin", "Tail ram"]
    assert sheet.groups["Crew"][0].detail == "crash helmet"
    assert sheet.groups["Weapons"][0].detail.endswith("muzzle brake")


if __name__ == "__main__":
    add_parts()
    use_parts()
