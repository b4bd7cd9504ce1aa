from tournaments.desk import admin  # noqa: F401 (it registers the desk)
