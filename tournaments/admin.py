import tournaments.desk.admin
import tournaments.identity.admin  # noqa: F401 (each registers its pages)
