#!/usr/bin/env python3
"""Installs what is needed into .venv, then runs a command. Needs only Python and pip.

python run.py serve    the service, or any other duelmaster command
python run.py test     the tests, or with --quick a subset; further arguments go to pytest
python run.py check    the linters, the formatters, mypy and the migration check
"""

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# CI names another folder, to run the tests on a Python of its own.
VENV = Path(os.environ.get("TEST_VENV") or ROOT / ".venv")
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))
CHECKS = (
    ("ruff", "check"),
    ("ruff", "format", "--check"),
    ("djlint", "--lint", "--check", "website/templates"),
    ("deno", "lint", "--rules-include=eqeqeq,no-eval", "website/static"),
    ("mypy",),
    ("lint-imports",),
    ("duelmaster", "makemigrations", "--check", "--dry-run"),
)


def install(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV.name}. This takes a minute, once.", file=sys.stderr)
    if not Path(PYTHON).exists():
        # Without a pip of its own, since some systems' Python cannot make one.
        venv.create(VENV, symlinks=os.name != "nt")
    pip = [sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("pip could not install Duelmaster. It must be pip 22.3 or later.")
    stamp.write_text(wanted)


def check() -> int:
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "DUELMASTER_HOME": home, "DENO_NO_UPDATE_CHECK": "1"}
        return max(
            subprocess.call([BIN / tool, *more], cwd=ROOT, env=env) for tool, *more in CHECKS
        )


def main(arguments: list[str]) -> int:
    # As in pyproject.toml. This file runs before pip can say so.
    if not (3, 11) <= sys.version_info < (3, 16):
        sys.exit("Duelmaster needs Python 3.11 to 3.15.")
    if arguments[:1] == ["check"]:
        install("[test,check]")
        return check()
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    command = [PYTHON, str(ROOT / "manage.py"), *arguments]
    if os.name != "nt":
        # Become the command, so that signals reach it.
        os.execv(PYTHON, command)
    # Ctrl-C reaches the command too. If it interrupted this call, the command would be killed.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
