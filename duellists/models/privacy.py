"""The default manager of whatever belongs to a club. It leaves out clubs that are not visible."""

from typing import Any, TypeVar

from django.core.exceptions import FullResultSet
from django.db import models

from eventlog import visibility
from eventlog.database import placeholders

M = TypeVar("M", bound=models.Model)


class VisibleManager(models.Manager[M]):
    """The model's `club_link` names the field that leads to its club.

    That field holds the club's id, or is a foreign key to a row that has a `club`.
    """

    def get_queryset(self) -> models.QuerySet[M]:
        model: Any = self.model
        return super().get_queryset().filter(_Seen(model.club_link))


class _Seen(models.Func):
    """Decided as the query runs, since an API route builds its queryset once, for all readers."""

    output_field = models.BooleanField()

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **options: Any) -> Any:
        if not (hidden := sorted(visibility.hidden_owners())):
            raise FullResultSet
        link: Any = self.source_expressions[0]
        column, parameters = compiler.compile(link)
        among = placeholders(len(hidden))
        parent = link.target.related_model
        if parent and parent.club_link != "id":
            among = f'SELECT id FROM "{parent._meta.db_table}" WHERE club_id IN ({among})'
        return f"{column} NOT IN ({among})", [*parameters, *hidden]
