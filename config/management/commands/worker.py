from config.management.celery import CeleryCommand


class Command(CeleryCommand):
    help = "Run a Celery worker, which produces standings and careers and carries out imports."
    celery_arguments = ("worker", "--concurrency=2", "--without-gossip", "--without-mingle")
