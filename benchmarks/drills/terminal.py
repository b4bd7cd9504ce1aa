"""Runs a site's commands in one process, since starting Django costs more than most of them."""

import io
import json
import subprocess
import sys
from pathlib import Path

import django
from django.core.management import CommandError, call_command
from django.db import connections


class Failed(Exception):
    """A command ended with an error."""


class Terminal:
    def __init__(self, environment: dict[str, str], log: Path) -> None:
        with log.open("w") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                cwd=Path(__file__).parents[2],
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        self._log = log

    def run(self, *args: object) -> str:
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps([str(arg) for arg in args]), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            raise Failed(self._log.read_text())
        worked, said = json.loads(line)
        if not worked:
            raise Failed(said)
        return str(said)

    def python(self, code: str) -> str:
        return self.run("shell", "--no-imports", "--command", code).strip()

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


def _answer_commands() -> None:
    django.setup()
    answers = sys.stdout
    for line in sys.stdin:
        sys.stdout = said = io.StringIO()
        try:
            call_command(*json.loads(line))
            answer = (True, said.getvalue())
        except CommandError as error:
            answer = (False, str(error))
        connections.close_all()
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    _answer_commands()
