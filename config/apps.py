from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from eventlog.backups.making import before_upgrade

        # The signal is sent once for each app that has models, and this one has none.
        pre_migrate.connect(before_upgrade, sender=apps.get_app_config("eventlog"))
