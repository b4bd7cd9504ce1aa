import codecs
import json
import sys
from typing import Any

import msgspec

from eventlog.management.base import SiteCommand
from rules_engine.calculators.registry import CALCULATORS, calculate
from rules_engine.core import limits
from rules_engine.core.errors import Refused

_SHAPE = '{"calc": NAME, "given": {...}}'


class _Question(msgspec.Struct):
    """Other keys are let by, so that a line can carry its own notes."""

    calc: str
    given: dict[str, Any]


class Command(SiteCommand):
    help = f"Answer each {_SHAPE} line on stdin. The names are: {', '.join(CALCULATORS)}."
    uses_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        lines = iter(lambda: sys.stdin.buffer.readline(limits.UPLOAD_BYTES + 1), b"")
        for number, line in enumerate(lines, 1):
            try:
                if question := _read(line):
                    self.stdout.write(json.dumps(calculate(question.calc, question.given)))
                    # A program at the other end of a pipe may wait for this before it asks again.
                    self.stdout.flush()
            except Refused as refusal:
                raise Refused(f"Line {number}: {refusal}") from refusal


def _read(line: bytes) -> _Question | None:
    if len(line) > limits.UPLOAD_BYTES:
        raise Refused(f"A line can be {limits.UPLOAD_BYTES // 2**20} MB.")
    if not (text := line.removeprefix(codecs.BOM_UTF8).strip()):
        return None
    try:
        return msgspec.json.decode(text, type=_Question)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(f"A line must be {_SHAPE}, in UTF-8. {error}.") from error
