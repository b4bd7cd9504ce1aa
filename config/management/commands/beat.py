from config.management.celery import CeleryCommand


class Command(CeleryCommand):
    help = "Run Celery beat, which has workers sweep up whatever the broker lost. Run one only."
    celery_arguments = ("beat",)
