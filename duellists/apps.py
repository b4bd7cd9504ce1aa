from django.apps import AppConfig


class DuellistsConfig(AppConfig):
    name = "duellists"
    verbose_name = "People"

    def ready(self) -> None:
        from duellists.careers.summary import CAREERS
        from duellists.clubs.projection import CLUB
        from duellists.roster.projection import DUELLIST
        from eventlog import streams, summaries

        streams.register(CLUB, DUELLIST)
        summaries.register(CAREERS)
