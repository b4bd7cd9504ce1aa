from dataclasses import dataclass
from typing import Annotated, NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from rules_engine.core.declaring import as_answer

# Of one kind. The next takes the place of each that is dealt with.
MOST = 50


@as_answer(schema_name="NeedButton")
class Button(NamedTuple):
    label: str
    page: Annotated[str, "A path on this site."]


@dataclass(frozen=True)
class Need:
    """One thing for one person to do. It is never stored, so it goes as soon as it is done.

    `keys` name what it is about, and never change. A need that counts several things has a key
    for each. It is sent by e-mail when it has a key that has not been sent before.
    """

    title: str
    detail: str
    buttons: list[Button]
    keys: list[str]


def button(label: str, route: str, *args: object, anchor: str = "", **query: object) -> Button:
    asked = f"?{urlencode(query)}" if query else ""  # type: ignore[arg-type]
    return Button(label, reverse(route, args=args) + asked + (anchor and f"#{anchor}"))


def joined(*parts: object) -> str:
    """For a need's detail. It leaves out the empty parts."""
    return " · ".join(str(part) for part in parts if part)
