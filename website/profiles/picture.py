"""The picture that a chat shows beside a profile's link."""

import io
from functools import cache

from anyascii import anyascii
from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

from duellists.careers.handbook import COLUMNS
from tournaments.careers.profiles.profile import Profile

_SIZE, _MARGIN, _SQUARE = (1200, 630), 70, 21
_ASPHALT, _PANEL, _CHALK, _FLAG, _AMBER = "#1c1d21", "#2c2f36", "#f5f0e4", "#c8321b", "#ffc53d"
_FONT = "duelmaster/vendor/barlow-condensed/barlow-condensed-latin-{}.woff2"


def picture(profile: Profile) -> bytes:
    image = Image.new("RGB", _SIZE, _ASPHALT)
    draw, (wide, high) = ImageDraw.Draw(image), _SIZE
    room = wide - 2 * _MARGIN
    for n in range(0, wide // _SQUARE + 1):
        x, y = n * _SQUARE, n % 2 * _SQUARE
        draw.rectangle((x, y, x + _SQUARE - 1, y + _SQUARE - 1), _CHALK)

    def write(text: str, at: tuple[float, int], size: int, fill: str, within: float = room) -> None:
        # The font has only Latin letters.
        text = "".join(c if c < "\u0100" or c == "\N{EN DASH}" else anyascii(c) for c in text)
        face = "700-italic" if size > 100 else "600-normal"
        size = min(size, int(size * within / max(1, _font(face, size).getlength(text))))
        draw.text(at, text, fill, _font(face, max(size, 8)), "ls" if within == room else "ms")

    write(profile.duellist.club.name.upper(), (_MARGIN, 130), 42, _AMBER)
    write(profile.duellist.name, (_MARGIN, 250), 124, _CHALK)
    draw.rectangle((_MARGIN, 310, wide - _MARGIN, 480), _PANEL)
    draw.rectangle((_MARGIN, 480, wide - _MARGIN, 488), _FLAG)
    step = room / len(COLUMNS)
    for n, column in enumerate(COLUMNS):
        middle = _MARGIN + step * (n + 0.5)
        figure = str(getattr(profile.listing, column.key, "")) or "\N{EN DASH}"
        write(column.heading.upper(), (middle, 366), 32, _AMBER, step)
        write(figure, (middle, 444), 58, _CHALK, step - 14)
    won = ", ".join(title.championship.name for title in profile.titles[:2])
    write(f"Champion: {won}" if won else "The Duellist Handbook", (_MARGIN, high - 66), 42, _CHALK)
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(finders.find(_FONT.format(face))), size)
