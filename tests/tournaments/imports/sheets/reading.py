"""Reads a made-up sheet, and says in a line what came of it."""

import io

import openpyxl
import pytest

from rules_engine.core.figures import plain
from tournaments.imports.sheets.questions import Interview, Options, Unanswered
from tournaments.imports.sheets.results import read_results


def read(data, filename="night.csv", columns=(), answers=(), **options):
    interview = Interview(Options(**options).told(columns, answers))
    return read_results(data if isinstance(data, bytes) else data.encode(), interview, filename)


def said(data, *args, **options):
    """Such as "1/Heat A@2036-03-07: Al 1 9p, Bo dnf", one duel after another."""
    return " | ".join(map(_duel, read(data, *args, **options).duels))


def asked(data, **options):
    with pytest.raises(Unanswered) as unanswered:
        read(data, **options)
    return unanswered.value.questions


def _duel(duel):
    round = f"{duel.round}/" if duel.round else ""
    day = f"@{duel.played_on}" if duel.played_on else ""
    return f"{round}{duel.name}{day}: {', '.join(map(_line, duel.lines))}"


def _line(line):
    points = "" if line.points is None else f"{plain(line.points)}p"
    return " ".join(str(part) for part in (line.duellist, line.place, line.status, points) if part)


def workbook(tabs, change=lambda sheet: None):
    """`tabs` are each title, and its rows as CSV."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in tabs.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([int(c) if c.isdecimal() else c or None for c in line.split(",")])
        change(sheet)
    book.save(out := io.BytesIO())
    return out.getvalue()
