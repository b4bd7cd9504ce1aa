"""What import-linter cannot check about the layout, and that the manual describes it truly."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = SETTINGS["tool"]["importlinter"]["root_packages"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def folders_in(path):
    return {found.parent.name for found in path.glob("*/__init__.py")}


def test_every_package_is_in_a_layer():
    assert folders_in(ROOT) - {"tests", "benchmarks"} == set(PACKAGES)


def test_no_module_takes_a_name_from_a_package_above_it():
    """Such a cycle runs through an `__init__.py`, which is nobody's sibling."""
    found = []
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            above = {".".join(parent.parts): parent for parent in path.relative_to(ROOT).parents}
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.ImportFrom) and node.module in above:
                    folder = ROOT / above[node.module]
                    modules = {child.stem for child in folder.iterdir()}
                    found += [(path, name.name) for name in node.names if name.name not in modules]
    assert found == []


@pytest.mark.parametrize(
    "package", ["tournaments", "duellists", "rules_engine", "rules_engine/duel"]
)
def test_the_map_has_every_folder(package):
    page = (ROOT / "docs/architecture/map.md").read_text("utf-8")
    section = page.partition(f"\n## {package}\n")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.M))
    listed = set(re.findall(r"`(\w+)`", first_cells))
    assert listed == folders_in(ROOT / package) - {"migrations"}


def paths_in(page):
    """But not a placeholder such as VERSION, or a new file whose text a worked example gives."""
    roots = "|".join([*PACKAGES, "tests", "benchmarks", "docs"])
    text = page.read_text("utf-8")
    named = set(re.findall(rf"`((?:{roots})/[a-z0-9_./-]*)`", text))
    return named - set(re.findall(r"^`(\S+)`\n\n```", text, re.M))


def test_every_path_in_the_manual_exists():
    named = [(page.name, path) for page in PAGES for path in paths_in(page)]
    assert ("map.md", "website/scoring/") in named
    assert [(page, path) for page, path in named if not (ROOT / path).exists()] == []
