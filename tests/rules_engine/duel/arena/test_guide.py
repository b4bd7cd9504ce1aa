import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[4]
GUIDE = ROOT / "docs/architecture/adding-a-weapon.md"


def test_the_guides_weapon_passes_the_guides_test(tmp_path):
    """The kinds of action are fixed on import, so the guide is followed on a copy of the engine."""
    blocks = re.findall(r"```\w+\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
    row, module, listing, test = blocks[:4]
    engine = shutil.copytree(ROOT / "rules_engine", tmp_path / "rules_engine")
    table, arena = engine / "vehicles/weapons.toml", engine / "duel/arena"
    table.write_text(table.read_text("utf-8").replace(row, "") + row, "utf-8")
    (arena / "tire_bombs.py").write_text(module, "utf-8")
    with (arena / "special_weapons.py").open("a", encoding="utf-8") as file:
        file.write(f"from rules_engine.duel.arena import tire_bombs\n{listing}")

    [name] = re.findall(r"def (test_\w+)", test)
    script = f"import sys\nsys.path.append({str(ROOT)!r})\n{test}\n{name}()"
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (run.returncode, run.stderr.decode()) == (0, "")
