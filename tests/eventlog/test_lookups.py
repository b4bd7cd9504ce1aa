import pytest

from duellists.careers.models import ResultLine
from eventlog.lookups import row_where, rows_where
from tournaments.models import Duel


@pytest.mark.parametrize(("model", "key"), [(Duel, "id"), (ResultLine, "duellist_id")])
def test_rows_by_key_are_the_orms_own(season, model, key):
    def fields(rows):
        names = [field.attname for field in model._meta.concrete_fields]
        return sorted(repr([getattr(row, name) for name in names]) for row in rows)

    keys = {*model.objects.values_list(key, flat=True), *map(str, range(2_000))}
    assert fields(rows_where(model, key, keys)) == fields(model.objects.all()) != []
    assert (rows_where(model, key, []), row_where(model, key, "absent")) == ([], None)
