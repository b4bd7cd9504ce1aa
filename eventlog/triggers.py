"""The database itself refuses to change or remove an event.

These are installed after every migration, because SQLite drops a table's triggers whenever a
migration remakes it.
"""

from django.db import connection

from eventlog.database import execute, is_postgresql

_REFUSAL = "the event log is append-only"

_POSTGRESQL_FUNCTION = f"""
    CREATE OR REPLACE FUNCTION eventlog_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE EXCEPTION '{_REFUSAL}' USING ERRCODE = 'integrity_constraint_violation'; END $$
"""
_POSTGRESQL = {
    "eventlog_append_only": "BEFORE UPDATE OR DELETE OR TRUNCATE ON eventlog_event "
    "FOR EACH STATEMENT EXECUTE FUNCTION eventlog_refuse()"
}
_ABORT = f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
_SQLITE = {
    "eventlog_no_update": f"BEFORE UPDATE ON eventlog_event {_ABORT}",
    # With recursive_triggers on, as in the settings, this stops REPLACE too.
    "eventlog_no_delete": f"BEFORE DELETE ON eventlog_event {_ABORT}",
}


def log_exists() -> bool:
    return "eventlog_event" in connection.introspection.table_names()


def expected() -> dict[str, str]:
    return _POSTGRESQL if is_postgresql() else _SQLITE


def missing() -> list[str]:
    if is_postgresql():
        sql = "SELECT tgname FROM pg_trigger WHERE tgrelid = 'eventlog_event'::regclass"
        sql += " AND tgenabled <> 'D'"
    else:
        sql = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    return sorted(set(expected()) - {name for (name,) in execute(sql)})


def install() -> None:
    for name in missing():
        if is_postgresql():
            execute(_POSTGRESQL_FUNCTION)
            execute(f"CREATE OR REPLACE TRIGGER {name} {expected()[name]}")
        else:
            execute(f"CREATE TRIGGER IF NOT EXISTS {name} {expected()[name]}")
