"""These take the place of `column=text`, so that every route and filter follows suit."""

from typing import Any

from django.db.models.lookups import Exact

from duellists.models.naming import stand_in_id
from eventlog import showing

# No stored text holds this.
_NOTHING = "\x1f"


class AsShown(Exact):
    """Finding a row by the text behind its blank would confirm a guess at the name."""

    def get_prep_lookup(self) -> Any:
        asked, screen = super().get_prep_lookup(), showing.screen()
        if not (isinstance(asked, str) and screen and screen.may_change(asked)):
            return asked
        column = self.lhs.target.attname
        rows = self.lhs.target.model._default_manager.filter(**{f"{column}__in": [asked]})
        is_shown = any(getattr(row, column) == asked for row in rows)
        return asked if is_shown or screen.for_operator else _NOTHING


class BySlug(AsShown):
    """An address that spells a hidden name gives way to a stand-in, and itself answers 404."""

    def get_prep_lookup(self) -> Any:
        if isinstance(self.rhs, str) and (id := stand_in_id(self.rhs)):
            rows = self.lhs.target.model._default_manager.filter(id=id)
            return rows.values_list("slug", flat=True).first() or self.rhs
        return super().get_prep_lookup()
