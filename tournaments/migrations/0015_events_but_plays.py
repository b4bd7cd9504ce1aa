from django.db import migrations

# A play adds nothing to this index, and a club's changes are listed from it alone.
CREATE = """
    CREATE INDEX IF NOT EXISTS events_but_plays ON eventlog_event (stream, position, type, command)
    WHERE NOT (type IN ('duel.play_recorded', 'duel.play_undone', 'duel.clock_set',
                        'duel.action_pending', 'duel.action_taken'))
"""


class Migration(migrations.Migration):
    dependencies = [
        ("eventlog", "0002_changes_in_marks"),
        ("tournaments", "0014_past_imports"),
    ]

    operations = [migrations.RunSQL(CREATE, "DROP INDEX events_but_plays")]
