"""These take the place of `column=text`, so that every route and filter follows suit."""

from typing import Any

from django.db.models.lookups import Exact

from duellists.models.former_slugs import FormerSlug
from duellists.models.naming import stand_in_id
from eventlog import showing
from tournaments.careers.identity import scope
from tournaments.careers.identity.screen import NameScreen

# No stored text holds this.
_NOTHING = "\x1f"
# Written out, since the ORM takes longer to build this than the database to answer it.
_CURRENT = (
    'COALESCE((SELECT MIN(f."current") FROM {former} f WHERE f.kind = %s AND f.former = %s '
    "AND NOT EXISTS (SELECT 1 FROM {table} t WHERE t.slug = f.former)), %s)"
)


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
    """An address that spells a hidden name gives way to a stand-in, and itself answers 404.

    Any other former address finds its row in the same query, unless another row now has it.
    """

    def get_prep_lookup(self) -> Any:
        if isinstance(self.rhs, str) and (id := stand_in_id(self.rhs)):
            rows = self.lhs.target.model._default_manager.filter(id=id)
            return rows.values_list("slug", flat=True).first() or self.rhs
        found = super().get_prep_lookup()
        return self.rhs if found == _NOTHING and self._is_former_and_shown() else found

    def _is_former_and_shown(self) -> bool:
        """A name is blanked only in the clubs that knew it."""
        owners = FormerSlug.objects.filter(former=self.rhs).values("owner")
        row = self.lhs.target.model._base_manager.filter(id__in=owners).first()
        screen = showing.screen()
        if not (row and isinstance(screen, NameScreen)):
            return False
        return not screen.blanker(scope.of_row(row)).finds_in_slug(self.rhs)

    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        sql, params = super().process_rhs(compiler, connection)
        model = self.lhs.target.model
        if not (model.is_readdressable and isinstance(self.rhs, str)):
            return sql, params
        current = _CURRENT.format(former=FormerSlug._meta.db_table, table=model._meta.db_table)
        return current, (model._meta.model_name, *params, *params)
