import threading

import psycopg
import pytest
from django.db import close_old_connections, connection
from django.db.backends.signals import connection_created

from config.connections import close_with_thread
from duellists.careers.models import ResultLine
from eventlog import counters
from eventlog.lookups import row_where, rows_where
from tests.processes import eventually
from tournaments.models import Duel


@pytest.mark.parametrize(("model", "key"), [(Duel, "id"), (ResultLine, "duellist_id")])
def test_rows_by_key_are_the_orms_own(season, model, key):
    def fields(rows):
        names = [field.attname for field in model._meta.concrete_fields]
        return sorted(repr([getattr(row, name) for name in names]) for row in rows)

    keys = {*model.objects.values_list(key, flat=True), *map(str, range(2_000))}
    assert fields(rows_where(model, key, keys)) == fields(model.objects.all()) != []
    assert (rows_where(model, key, []), row_where(model, key, "absent")) == ([], None)


@pytest.mark.postgresql
def test_a_request_outlives_the_loss_of_its_threads_connection(committing):
    epoch, lost = counters.read(counters.EPOCH), connection.connection.info.backend_pid
    with psycopg.connect(**connection.get_connection_params()) as other:
        other.execute("SELECT pg_terminate_backend(%s, 10000)", [lost])
    close_old_connections()  # As each request begins.
    assert counters.read(counters.EPOCH) == epoch
    assert connection.connection.info.backend_pid != lost


@pytest.mark.postgresql
def test_a_threads_connection_ends_with_it(committing):
    opened = []

    def ask():
        counters.read(counters.EPOCH)
        opened.append(connection.connection)

    connection_created.connect(close_with_thread, dispatch_uid="test")
    try:
        thread = threading.Thread(target=ask)
        thread.start()
        thread.join()
    finally:
        connection_created.disconnect(dispatch_uid="test")
    assert eventually(lambda: opened[0].closed, 10)
