"""Numbers, dates and times, so that every format gives the same cell for the same value."""

from datetime import datetime, timedelta
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}


def number(value: str | float) -> int | float:
    value = float(value)
    # Beyond fifteen digits a spreadsheet's number is not exact.
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def clock(length: timedelta) -> str:
    """A time of day or a length of time, as text such as "19:30:00"."""
    sign = "-" if length < timedelta() else ""
    minutes, seconds = divmod(abs(length), timedelta(minutes=1))
    fraction = f"{seconds.microseconds / 1e6:.3f}"[1:].rstrip("0.")
    return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{seconds.seconds:02}{fraction}"


class ExcelNumbers:
    """Excel stores a date as a count of days, which only the cell's style tells from a number."""

    def __init__(self, styles: list[int], formats: dict[int, str], *, from_1904: bool) -> None:
        """`styles` has each style's format id, and `formats` the workbook's own formats by id."""
        self._epoch: datetime = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        codes = dict.fromkeys(_EAST_ASIAN_DATES, "yyyy-mm-dd") | BUILTIN_FORMATS
        # Excel allows 255 characters. openpyxl's patterns are slow on far more.
        codes |= {key: code[:255] for key, code in formats.items()}
        dates = {key for key, code in codes.items() if is_date_format(code)}
        lengths = {key for key in dates if is_timedelta_format(codes[key])}
        self._dates = {style for style, key in enumerate(styles) if key in dates}
        self._lengths = {style for style, key in enumerate(styles) if key in lengths}

    def cell(self, value: str | float, style: int) -> Any:
        days = number(value)
        if style not in self._dates:
            return days
        try:
            if style in self._lengths or 0 <= days < 1:
                return clock(timedelta(milliseconds=round(days * 86_400_000)))
            return from_excel(days, self._epoch)
        except (OverflowError, ValueError):
            return days
