import gc

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

# By default Python looks for cycles after every few hundred new objects, and soon walks all that
# there are. An import or a replay makes millions, and most of them stay in use.
_OBJECTS_PER_COLLECTION = 20_000


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from eventlog.backups.making import before_upgrade

        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        # The signal is sent once for each app that has models, and this one has none.
        pre_migrate.connect(before_upgrade, sender=apps.get_app_config("eventlog"))
