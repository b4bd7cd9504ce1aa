"""The one place where hidden names, and those of merged profiles, leave what is shown.

Whatever a page, a download or a command shows was read as a row or as a stream's history. While a
`NameScreen` is up, both arrive with the names already blanked, so no view has to remember to.
Text that a visitor types is never blanked on its way back, so a guess reveals nothing.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Model
from django.db.models.signals import post_init, pre_save

from duellists.models.naming import Named, stand_in_slug
from duellists.models.roster import Duellist
from duellists.roster.blanked_events import blanked_history
from duellists.roster.hiding import BLANK, Hidden, NameBlanker, everyone_hidden
from duellists.roster.projection import DUELLIST
from eventlog import codec, showing, store
from eventlog.streams import KINDS, History
from rules_engine.core.event import Event
from rules_engine.duel.staging import id_of
from tournaments.careers.identity import scope
from tournaments.careers.identity.columns import screened_models, text_columns
from tournaments.careers.identity.survivors import Survivors


class NameScreen:
    def __init__(self, *, for_operator: bool = False) -> None:
        self.for_operator = for_operator
        self._blankers: dict[scope.Owner, NameBlanker] = {}

    def forget(self) -> None:
        for looked_up in ("hidden", "everyone", "survivors"):
            self.__dict__.pop(looked_up, None)
        self._blankers = {}

    @cached_property
    def hidden(self) -> list[Hidden]:
        return everyone_hidden()

    @cached_property
    def everyone(self) -> NameBlanker:
        return NameBlanker.over(self.hidden)

    @cached_property
    def survivors(self) -> Survivors:
        return Survivors()

    def hides_anything(self) -> bool:
        return bool(self.hidden)

    def may_change(self, text: str) -> bool:
        return self.everyone.finds_in_slug(text)

    def blanker(self, owner: scope.Owner) -> NameBlanker:
        """Text that belongs to no known club has every hidden name blanked."""
        if owner not in self._blankers:
            clubs = scope.clubs_of(owner)
            known = [one for one in self.hidden if any(club in one.clubs for club in clubs)]
            self._blankers[owner] = NameBlanker.over(known) if clubs else self.everyone
        return self._blankers[owner]

    def blank_row(self, row: Model) -> dict[str, str]:
        """Returns what the columns that it changed had held."""
        if not self.hidden:
            return {}
        typed, values = {}, row.__dict__
        for column in text_columns(type(row)):
            text = values.get(column)
            if isinstance(text, str) and _shown(self.everyone, row, column, text) != text:
                shown = _shown(self.blanker(scope.of_row(row)), row, column, text)
                if shown != text:
                    typed[column], values[column] = text, shown
        return typed

    def history(self, stored: Any) -> Any:
        if not self.hidden or stored.kind is DUELLIST:
            return stored
        if not (blanker := self.blanker(scope.of_history(stored))):
            return stored
        return blanked_history(stored, blanker)

    def message(self, text: str, streams: Iterable[str]) -> str:
        if not self.everyone.finds(text):
            return text
        quotable: list[tuple[str, str]] = []
        for kind, _, id in (stream.partition(":") for stream in streams):
            with showing.as_stored():
                found = store.load_many(KINDS[kind], [id]).get(id)
            if found and found.kind is not DUELLIST:
                events = [msgspec.json.decode(codec.encode(one.event)) for one in found.entries]
                quotable += self.blanker(scope.of_history(found)).blanks(events).values()
        quotable += [(id_of(typed), id_of(shown)) for typed, shown in quotable]
        for typed, shown in sorted(quotable, key=lambda pair: -len(pair[0])):
            text = text.replace(typed, shown)
        return text


def _shown(blanker: NameBlanker, row: Model, column: str, text: str) -> str:
    if column == "former_identities_json" and text:
        return _shown_identities(blanker, text)
    if column.endswith("_json"):
        return blanker.json(text)
    if column == "slug" and isinstance(row, Named):
        return stand_in_slug(row.id) if blanker.finds_in_slug(text) else text
    return blanker.field(column, text)


def _shown_identities(blanker: NameBlanker, text: str) -> str:
    """Each is a duel's round and its name, which must read as they do in the draw."""
    shown = [
        "\n".join(blanker.field("name", label) for label in identity.split("\n"))
        for identity in msgspec.json.decode(text)
    ]
    return msgspec.json.encode(shown).decode()


def screen_row(instance: Model, **signal: Any) -> None:
    if isinstance(screen := showing.screen(), NameScreen) and (typed := screen.blank_row(instance)):
        instance.__dict__["as_typed"] = typed


def screen_duellist(instance: Duellist, **signal: Any) -> None:
    if instance.__dict__.get("merged_into") and isinstance(screen := showing.screen(), NameScreen):
        screen.survivors.rename(instance)


def unscreen_row(instance: Model, **signal: Any) -> None:
    """A row that is saved must not store its blanks."""
    for column, typed in instance.__dict__.pop("as_typed", {}).items():
        if BLANK in getattr(instance, column):
            setattr(instance, column, typed)


def screen_proxy(sender: type[Model], **signal: Any) -> None:
    """A proxy sends signals as itself, and may be declared after the apps are ready."""
    if sender._meta.proxy and sender._meta.concrete_model in screened_models():
        post_init.connect(screen_row, sender)
        pre_save.connect(unscreen_row, sender)


def restore_event(history: History[Any], event: Event) -> Event:
    """A form that was drawn with a blank sends it back, and that must not overwrite the name."""
    if not history.entries or history.kind is DUELLIST or BLANK not in codec.encode(event):
        return event
    return blanker_of(history).restored(
        event, *(entry.event for entry in reversed(history.entries))
    )


def blanker_of(history: History[Any]) -> NameBlanker:
    return NameScreen().blanker(scope.of_history(history))
