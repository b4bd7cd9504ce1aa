"""The settings, their table in the manual and docker-compose.yml stay in step."""

import re
import runpy
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text("utf-8"))["services"]
# The image and the compose file choose these themselves.
FIXED = {"DUELMASTER_HOME", "DATABASE_URL", "REDIS_URL"}


def documented():
    manual = (ROOT / "docs/operating/running.md").read_text("utf-8")
    return set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE))


def defaults(service):
    """Each variable that is passed on under its own name, and its value if nobody sets it."""
    passed = {
        name: re.fullmatch(rf"\$\{{{name}:-(.*)\}}", value)
        for name, value in SERVICES[service]["environment"].items()
    }
    return {name: found[1] for name, found in passed.items() if found}


def test_the_manual_lists_every_setting():
    source = (ROOT / "config/settings.py").read_text("utf-8")
    assert set(re.findall(r'"(DUELMASTER_[A-Z_]+|[A-Z]+_URL)"', source)) | FIXED == documented()


@pytest.mark.parametrize("service", ["web", "worker", "beat"])
def test_compose_passes_on_every_setting(service):
    assert set(defaults(service)) == documented() - FIXED


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
def test_compose_changes_no_default_but_says_where_its_port_is(monkeypatch):
    plain = runpy.run_module("config.settings")
    for name, value in defaults("web").items():
        monkeypatch.setenv(name, value)
    composed = runpy.run_module("config.settings")
    changed = {name for name in plain if name.isupper() and composed[name] != plain[name]}
    assert changed == {"DOCKER_BIND"}


def test_no_port_is_open_to_the_network_unless_asked():
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert ports == ["${DUELMASTER_BIND:-127.0.0.1}:8000:8000"]
    assert defaults("web")["DUELMASTER_BIND"] == "127.0.0.1"
